#pragma once

#include <utility>

#include "core/methods/answering/decider.hpp"

namespace discern {

// Keeps a stream of answers from flickering, by `hold` and `onchange`.
class Debouncer {
 public:
  // Whether this answer is held off, so that standing() goes out in its place.
  bool holds_off(const Answer& answer, std::size_t lists) {
    const Name name = name_of(answer.kind, answer.class_index);
    // "untrained" is no opinion, so it neither holds out nor is held off.
    if (lists == 1 || name == standing_ || name == untrained || standing_ == untrained) {
      run_ = lists;
    } else {
      run_ = name == challenger_ ? run_ + 1 : 1;
    }
    challenger_ = name;
    if (run_ < lists) return true;
    changed_ |= name != standing_;
    standing_ = name;
    return false;
  }

  // It has no confidence.
  [[nodiscard]] Answer standing() const {
    return standing_ < 0 ? Answer{static_cast<Answer::Kind>(-standing_), 0, 0}
                         : Answer{Answer::Kind::label, static_cast<std::uint32_t>(standing_), 0};
  }

  // Whether the standing answer is another than when this was last asked.
  bool take_change() { return std::exchange(changed_, false); }

  // Follows an edit of the classes.
  void renumber(const Classes& before, const Classes& after) {
    challenger_ = untrained;
    if (standing_ < 0) return;
    const Class& old = before[standing().class_index];
    const std::optional<std::size_t> index = after.find_key(old.key);
    changed_ = changed_ || !index || after[*index].label != old.label;
    standing_ = index ? name_of(Answer::Kind::label, *index) : untrained;
  }

 private:
  // A class's index, or a refusal's kind negated. Copying a whole Answer that has only just been
  // written would stall the processor.
  using Name = std::ptrdiff_t;
  static constexpr Name untrained = -static_cast<Name>(Answer::Kind::untrained);

  static Name name_of(Answer::Kind kind, std::size_t class_index) {
    return kind == Answer::Kind::label ? static_cast<Name>(class_index) : -static_cast<Name>(kind);
  }

  Name standing_ = untrained;
  Name challenger_ = untrained;
  std::size_t run_ = 0;
  bool changed_ = true;
};

}  // namespace discern
