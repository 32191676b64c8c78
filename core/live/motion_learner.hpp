#pragma once

#include "core/live/learner.hpp"
#include "core/live/predictors/motion_predictor.hpp"
#include "core/training/motion_task.hpp"

namespace discern {

// A learner of gestures, which finds them in a stream of frames.
class MotionLearner final : public Learner {
 public:
  MotionLearner() : Learner(motion_task()) { predictor_.follow(model(), examples(), settings()); }

  [[nodiscard]] MotionPredictor& predictor() { return predictor_; }

 private:
  void on_change(bool starts_over) override {
    if (starts_over) predictor_.reset();
    predictor_.follow(model(), examples(), settings());
  }

  MotionPredictor predictor_;
};

}  // namespace discern
