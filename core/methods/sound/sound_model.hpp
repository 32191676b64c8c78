#pragma once

#include <optional>

#include "core/methods/answering/decider.hpp"
#include "core/methods/sound/held_model.hpp"
#include "core/methods/sound/hit_model.hpp"

namespace discern {

// What was learnt from sounds, in one of the two modes.
struct SoundModel final : Analysis {
  HitModel::Options options;
  std::optional<HitModel> hits;
  std::optional<HeldModel> held;
};

// The answer for a sound with these probabilities and this novelty. `indices` has the present class
// of each probability, or -1.
inline Answer sound_answer(std::span<const float> probabilities, float novelty,
                           std::span<const std::int32_t> indices, const Abstention& abstention) {
  Answer answer = likeliest_answer(probabilities, indices, abstention.least_confidence);
  const bool is_far = abstention.reject > 0 && novelty > 1 - abstention.reject;
  if (is_far && answer.kind != Answer::Kind::untrained) answer.kind = Answer::Kind::far;
  return answer;
}

}  // namespace discern
