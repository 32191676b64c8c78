#pragma once

#include "core/live/learner.hpp"
#include "core/live/predictors/sound_predictor.hpp"
#include "core/training/sound_task.hpp"

namespace discern {

// A learner of hits or held sounds, which names them in a signal.
class SoundLearner final : public Learner {
 public:
  SoundLearner() : Learner(sound_task()) { predictor_.follow(model(), examples(), settings()); }

  [[nodiscard]] SoundPredictor& predictor() { return predictor_; }

 private:
  void on_change(bool /*starts_over*/) override {
    predictor_.follow(model(), examples(), settings());
  }

  SoundPredictor predictor_;
};

}  // namespace discern
