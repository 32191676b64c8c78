#pragma once

#include "core/live/learner.hpp"
#include "core/live/predictors/output_predictor.hpp"
#include "core/training/regression_task.hpp"

namespace discern {

// A learner of continuous outputs. `now_ms` is the host's clock.
class Regressor final : public Learner {
 public:
  Regressor() : Learner(regression_task()) {}

  // Adds that follow closely form one take. But several targets in one instant are a table that is
  // being spelt out, so there each begins a take.
  ExampleId add(std::span<const Real> inputs, std::span<const Real> target, double now_ms);
  // As Takes::add_to_recording().
  Takes::Open add_to_recording(std::span<const Real> inputs, std::span<const Real> target,
                               double now_ms);

  // Once trained, it neither allocates, locks nor waits. The inputs must be such as
  // check_features() accepts.
  [[gnu::always_inline]] std::optional<OutputPredictor::Prediction> predict(
      std::span<const Real> inputs) {
    const std::size_t expected = examples().inputs();
    if (inputs.size() != expected && expected > 0) fail_inputs(inputs.size(), expected);
    return predictor_.predict(inputs);
  }

 private:
  void on_change(bool /*starts_over*/) override { predictor_.follow(model(), settings()); }

  OutputPredictor predictor_;
  std::vector<Real> last_added_target_;
  double last_added_ms_ = 0;
};

}  // namespace discern
