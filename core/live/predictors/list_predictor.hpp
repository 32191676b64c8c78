#pragma once

#include "core/live/predictors/debouncer.hpp"
#include "core/live/scheduling/scheduler.hpp"
#include "core/methods/answering/decider.hpp"
#include "core/methods/answering/parameters.hpp"

namespace discern {

// One stream of lists around a model. Answering neither allocates, locks nor waits.
class ListPredictor {
 public:
  ListPredictor() = default;
  ListPredictor(const ListPredictor&) = delete;
  ListPredictor& operator=(const ListPredictor&) = delete;
  ~ListPredictor() { dispose(std::move(decider_)); }

  // Call after a change to any of these.
  void follow(const TrainedModelPtr& model, const Dataset& dataset, const Settings& settings) {
    const bool same_classes = dataset.shared_classes() == classes_;
    if (!same_classes || model != decider_.model()) {
      Decider old = std::exchange(decider_, Decider(model, dataset.classes()));
      if (old.model() && old.model() != model) dispose(std::move(old));
    }
    if (!same_classes && classes_) debouncer_.renumber(*classes_, dataset.classes());
    classes_ = dataset.shared_classes();
    abstention_ = Abstention::of(settings);
    hold_ = settings.as<std::size_t>(param::hold);
    onchange_ = settings[param::onchange] != 0;
  }

  // Forgets the stream so far.
  void reset() { debouncer_ = {}; }

  // 0 while there is no model.
  [[nodiscard]] std::size_t width() const { return decider_.width(); }

  // Leaves the stream alone. Takes width() features, unless there is no model.
  [[gnu::always_inline]] Answer probe(std::span<const Real> features) {
    return decider_.decide(features, abstention_);
  }

  // The same for the stream, after `hold`.
  [[gnu::always_inline]] Answer classify(std::span<const Real> features) {
    Answer answer = probe(features);
    if (debouncer_.holds_off(answer, hold_)) {
      answer = debouncer_.standing();
      answer.confidence = probabilities()[answer.class_index];
    }
    return answer;
  }

  // Asked once after each classify(): whether `onchange` lets its answer out.
  bool announces() { return debouncer_.take_change() || !onchange_; }
  // For each class, after either.
  [[nodiscard]] std::span<const float> probabilities() { return decider_.probabilities(); }
  [[nodiscard]] std::span<const float> blend() { return decider_.blend(); }

 private:
  Decider decider_;
  Debouncer debouncer_;
  Abstention abstention_;
  std::size_t hold_ = 1;
  bool onchange_ = false;
  std::shared_ptr<const Classes> classes_;
};

}  // namespace discern
