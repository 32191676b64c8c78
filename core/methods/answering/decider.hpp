#pragma once

#include <span>

#include "core/methods/answering/parameters.hpp"
#include "core/methods/trained_model.hpp"
#include "core/methods/workspace.hpp"

namespace discern {

struct Answer {
  enum class Kind : std::uint8_t { label, ambiguous, far, untrained };

  Kind kind = Kind::untrained;
  std::uint32_t class_index = 0;  // of the likeliest class, unless untrained
  float confidence = 0;
};

// The answer that some probabilities give. `indices` has the present class of each, or -1.
inline Answer likeliest_answer(std::span<const float> probabilities,
                               std::span<const std::int32_t> indices, float least_confidence) {
  Answer answer;
  for (std::size_t c = 0; c < indices.size(); ++c) {
    if (indices[c] < 0 ||
        (answer.kind != Answer::Kind::untrained && probabilities[c] <= answer.confidence))
      continue;
    answer = {probabilities[c] < least_confidence ? Answer::Kind::ambiguous : Answer::Kind::label,
              static_cast<std::uint32_t>(indices[c]), probabilities[c]};
  }
  return answer;
}

// When to give no label.
struct Abstention {
  bool strict = false;
  float reject = 0;
  float least_confidence = 0;

  static Abstention of(const Settings& settings) {
    return {settings[param::strict] != 0, static_cast<float>(settings[param::reject]),
            static_cast<float>(settings[param::minconfidence])};
  }

  bool operator==(const Abstention&) const = default;
};

// Asks a model on behalf of the classes as they are now, which may have been renamed, merged or
// removed since it was trained. One thread uses it at a time.
class Decider {
 public:
  Decider() = default;
  Decider(TrainedModelPtr trained, const Classes& classes);

  // Null if there is no model, or if all of its classes are gone.
  [[nodiscard]] const TrainedModelPtr& model() const { return trained_; }
  [[nodiscard]] std::size_t width() const { return width_; }

  // Takes width() features. Neither allocates, locks nor waits.
  [[gnu::always_inline]] Answer decide(std::span<const Real> features,
                                       const Abstention& abstention) noexcept {
    if (!trained_) return {};
    if (trained_->centre_and_check(features, workspace_.input())) [[unlikely]] {
      return decide_beyond_limits(abstention);
    }
    familiarity_ = 1;
    const Decision decision = workspace_.decide(abstention.strict);
    probabilities_due_ = true;
    const bool plain = same_classes_ && !abstention.strict && abstention.reject == 0 &&
                       decision.confidence > abstention.least_confidence;
    if (!plain) return weigh(decision, abstention, workspace_.input());
    return {Answer::Kind::label, decision.winner, decision.confidence};
  }
  // For each present class, after decide().
  [[nodiscard]] std::span<const float> probabilities() noexcept;
  // Likewise. A model without a blender gives its probabilities.
  [[nodiscard]] std::span<const float> blend() noexcept;

 private:
  Answer decide_beyond_limits(const Abstention& abstention) noexcept;
  // `input` is centred, and not yet limited.
  Answer weigh(const Decision& found, const Abstention& abstention, const float* input) noexcept;
  [[nodiscard]] float faded(float probability) const noexcept {
    return familiarity_ * probability + (1 - familiarity_) / static_cast<float>(class_count_);
  }
  void gather_probabilities(Decision& decision) noexcept;

  TrainedModelPtr trained_;
  Workspace workspace_;
  std::size_t width_ = 0;
  std::vector<std::int32_t> class_now_;  // for each of the model's classes; -1 if it is gone
  bool same_classes_ = false;
  bool probabilities_due_ = false;  // they are worked out only when asked for
  float familiarity_ = 1;           // the share of the probabilities that is not spread evenly
  simd::Buffer unlimited_input_;
  std::size_t class_count_ = 0;
  simd::Buffer probabilities_;
  simd::Buffer post_processing_scratch_;
  std::vector<std::int32_t> blend_places_;
  std::vector<float> blend_;
};

}  // namespace discern
