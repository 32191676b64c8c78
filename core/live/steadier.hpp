#pragma once

#include <utility>

#include "core/model/decider.hpp"

namespace discern {

// Keeps a stream of answers from flickering, by `hold` and `onchange`.
class Steadier {
 public:
  // The answer that stands after this one. Its confidence is stale if it is not this one.
  Answer hold(const Answer& answer, std::size_t lists) {
    // "untrained" is no opinion, so it neither holds out nor is held off.
    if (same(answer, standing_) || answer.kind == Answer::Kind::untrained ||
        standing_.kind == Answer::Kind::untrained) {
      run_ = lists;
    } else {
      run_ = same(answer, challenger_) ? run_ + 1 : 1;
    }
    challenger_ = answer;
    if (run_ >= lists) {
      changed_ = changed_ || !same(answer, standing_);
      standing_ = answer;
    }
    return standing_;
  }

  // Whether the standing answer is another than when this was last asked.
  bool take_change() { return std::exchange(changed_, false); }

  // Follows an edit of the classes.
  void renumber(const Classes& before, const Classes& after) {
    challenger_ = {};
    if (standing_.kind != Answer::Kind::label) return;
    const Class& old = before[standing_.class_index];
    const std::optional<std::size_t> index = after.find_key(old.key);
    changed_ = changed_ || !index || after[*index].label != old.label;
    standing_ = index ? Answer{Answer::Kind::label, *index, 0} : Answer{};
  }

 private:
  static bool same(const Answer& a, const Answer& b) {
    return a.kind == b.kind && (a.kind != Answer::Kind::label || a.class_index == b.class_index);
  }

  Answer standing_;
  Answer challenger_;
  std::size_t run_ = 0;
  bool changed_ = true;
};

}  // namespace discern
