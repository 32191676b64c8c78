#pragma once

#include "core/live/scheduling/scheduler.hpp"
#include "core/methods/regress/parameters.hpp"
#include "core/methods/regress/regression_model.hpp"
#include "core/methods/trained_model.hpp"
#include "core/simd/buffer.hpp"

namespace discern {

// Asks a regression model for outputs. Answering neither allocates, locks nor waits.
class OutputPredictor {
 public:
  struct Prediction {
    std::span<const Real> outputs;  // until the next call
    float familiarity;
  };

  OutputPredictor() = default;
  OutputPredictor(const OutputPredictor&) = delete;
  OutputPredictor& operator=(const OutputPredictor&) = delete;
  ~OutputPredictor() { dispose(std::move(trained_)); }

  // Call after a change to either.
  void follow(const TrainedModelPtr& trained, const Settings& settings) {
    clips_ = settings[param::clip] != 0;
    if (trained == trained_) return;
    if (trained) {
      scratch_ = simd::Buffer(trained->regression->scratch_size());
      outputs_.resize(trained->regression->outputs());
    }
    if (TrainedModelPtr old = std::exchange(trained_, trained)) dispose(std::move(old));
  }

  // Takes as many inputs as the model. Gives nothing while there is no model.
  [[gnu::always_inline]] std::optional<Prediction> predict(std::span<const Real> inputs) noexcept {
    if (!trained_) return std::nullopt;
    return Prediction{outputs_,
                      trained_->regression->predict(inputs, clips_, scratch_.data(), outputs_)};
  }

 private:
  TrainedModelPtr trained_;
  simd::Buffer scratch_;
  std::vector<Real> outputs_;
  bool clips_ = true;
};

}  // namespace discern
