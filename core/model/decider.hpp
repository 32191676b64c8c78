#pragma once

#include <span>

#include "core/model/machine.hpp"
#include "core/model/workspace.hpp"

namespace discern {

struct Answer {
  enum class Kind : std::uint8_t { label, ambiguous, far, untrained };

  Kind kind = Kind::untrained;
  std::uint32_t class_index = 0;  // of the likeliest class, unless untrained
  float confidence = 0;
};

// When to give no label.
struct Caution {
  bool strict = false;
  float reject = 0;
  float least_confidence = 0;

  bool operator==(const Caution&) const = default;
};

// Asks a machine on behalf of the classes as they are now, which may have been renamed, merged or
// removed since it was trained. One thread uses it at a time.
class Decider {
 public:
  Decider() = default;
  Decider(MachinePtr machine, const Classes& classes);

  // Null if there is no machine, or if all of its classes are gone.
  [[nodiscard]] const MachinePtr& machine() const { return machine_; }
  [[nodiscard]] std::size_t width() const { return width_; }
  // Whether the machine has learnt exactly the present classes.
  [[nodiscard]] bool knows_all_classes() const { return machine_ && same_classes_; }

  // Takes width() features. Neither allocates, locks nor waits.
  [[gnu::always_inline]] Answer decide(std::span<const Real> features,
                                       const Caution& caution) noexcept {
    if (!machine_) return {};
    machine_->centre_into(features, workspace_.input());
    const Verdict verdict = workspace_.decide(caution.strict);
    probabilities_due_ = true;
    const bool plain = same_classes_ && !caution.strict && caution.reject == 0 &&
                       verdict.confidence > caution.least_confidence;
    if (!plain) return weigh(verdict, caution);
    return {Answer::Kind::label, verdict.winner, verdict.confidence};
  }
  // For each present class, after decide().
  [[nodiscard]] std::span<const float> probabilities() noexcept;
  // Likewise. A machine without a blender gives its probabilities.
  [[nodiscard]] std::span<const float> blend() noexcept;

 private:
  Answer weigh(const Verdict& found, const Caution& caution) noexcept;
  void gather_probabilities(Verdict& verdict) noexcept;

  MachinePtr machine_;
  Workspace workspace_;
  std::size_t width_ = 0;
  std::vector<std::int32_t> class_now_;  // for each of the model's classes; -1 if it is gone
  bool same_classes_ = false;
  bool probabilities_due_ = false;  // they are worked out only when asked for
  std::size_t class_count_ = 0;
  simd::Buffer probabilities_;
  simd::Buffer companion_scratch_;
  std::vector<std::int32_t> blend_places_;
  std::vector<float> blend_;
};

}  // namespace discern
