#pragma once

#include "core/base/stop.hpp"
#include "core/methods/sound/hits/hit_inputs.hpp"
#include "core/methods/sound/hits/hit_network.hpp"
#include "core/methods/sound/hits/hit_novelty.hpp"
#include "core/signal/sound/onset_detector.hpp"
#include "core/signal/sound/sound_set.hpp"

namespace discern {

// Names a hit from a HitAnalyser's features, taken at any rate with the same window. It learns from
// an imagined performance of the lesson's hits.
class HitModel {
 public:
  struct Options {
    double window_ms = 24;
    bool together = false;
    OnsetDetector::Options onsets = {};
    unsigned seed = 0;
  };

  struct Decision {
    bool nothing = false;    // a false onset, or ignored sound
    std::size_t winner = 0;  // the likeliest class
    float novelty = 0;       // the share of genuine hits that are more like the lesson
  };

  // The same set and options give the same model. The set has at least one sound.
  HitModel(const SoundSet& set, const Options& options, const Stop& stop);

  [[nodiscard]] std::size_t scratch_size() const;
  // Fills in each class's probability. With `together` it is that of the class's being present, and
  // the hit is the winner and every other class above one half.
  Decision decide(std::span<const float> features, float* scratch,
                  std::span<float> probabilities) const noexcept;

 private:
  bool together_;
  HitInputs inputs_;
  HitNetwork network_;
  HitNovelty novelty_;
};

}  // namespace discern
