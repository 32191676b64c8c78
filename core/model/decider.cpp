#include "core/model/decider.hpp"

#include <cmath>
#include <utility>

#include "core/model/blender.hpp"
#include "core/model/guard.hpp"
#include "core/simd/kernels.hpp"

namespace discern {

Decider::Decider(MachinePtr machine, const Classes& classes) {
  if (!machine) return;
  class_now_ = class_indices(machine->keys, classes);
  if (std::all_of(class_now_.begin(), class_now_.end(), [](std::int32_t c) { return c < 0; }))
    return;
  machine_ = std::move(machine);
  workspace_ = Workspace(*machine_->fit.model, machine_->fit.sharpness);
  width_ = machine_->centre.size();
  class_count_ = classes.size();
  probabilities_.resize(simd::room_for(class_count_));
  if (machine_->guard) companion_scratch_.resize(machine_->guard->scratch_size());
  if (const Blender* blender = machine_->blender.get()) {
    companion_scratch_.resize(std::max(companion_scratch_.size(), blender->scratch_size()));
    blend_places_ = class_indices(blender->keys(), classes);
    blend_.resize(class_count_);
  }
  same_classes_ = class_now_.size() == class_count_;
  for (std::size_t c = 0; c < class_now_.size(); ++c) {
    same_classes_ = same_classes_ && class_now_[c] == static_cast<std::int32_t>(c);
  }
}

// For a machine that is behind the classes.
void Decider::gather_probabilities(Verdict& verdict) noexcept {
  const simd::Kernels& kernels = simd::kernels();
  float* evidence = workspace_.evidence();
  for (std::size_t c = 0; c < class_now_.size(); ++c) {
    if (class_now_[c] < 0) evidence[c] = -HUGE_VALF;
  }
  kernels.softmax(evidence, class_now_.size(), machine_->fit.sharpness, evidence);
  std::fill(probabilities_.begin(), probabilities_.end(), 0.0F);
  for (std::size_t c = 0; c < class_now_.size(); ++c) {
    if (class_now_[c] >= 0) probabilities_[class_now_[c]] += evidence[c];
  }
  const std::int32_t winner = class_now_[verdict.winner];
  verdict.decided = verdict.decided && winner >= 0;
  verdict.winner = winner >= 0 ? winner : kernels.best(probabilities_.data(), class_count_).index;
  verdict.confidence = std::min(1.0F, probabilities_[verdict.winner]);
  probabilities_due_ = false;
}

Answer Decider::weigh(const Verdict& found, const Caution& caution) noexcept {
  Verdict verdict = found;
  // So far from every example that single precision overflowed.
  if (!(verdict.confidence > 0)) {
    probabilities_due_ = false;
    std::fill_n(probabilities_.begin(), class_count_, 1 / static_cast<float>(class_count_));
    return {Answer::Kind::far, 0, 0};
  }
  if (!same_classes_) gather_probabilities(verdict);
  Answer answer{Answer::Kind::label, verdict.winner, verdict.confidence};
  if ((caution.strict && !verdict.decided) || verdict.confidence < caution.least_confidence)
    answer.kind = Answer::Kind::ambiguous;
  if (const Guard* guard = machine_->guard.get(); caution.reject > 0 && guard != nullptr) {
    const float strangeness =
        guard->strangeness(guard->sight(workspace_.input(), companion_scratch_.data()));
    if (!(strangeness <= guard->threshold(caution.reject))) answer.kind = Answer::Kind::far;
  }
  return answer;
}

std::span<const float> Decider::blend() noexcept {
  std::fill(blend_.begin(), blend_.end(), 0.0F);
  const bool blended =
      !blend_.empty() && machine_->blender->blend(workspace_.input(), blend_places_,
                                                  companion_scratch_.data(), blend_.data());
  return blended ? blend_ : probabilities();
}

std::span<const float> Decider::probabilities() noexcept {
  if (std::exchange(probabilities_due_, false)) {
    simd::kernels().softmax(workspace_.evidence(), class_count_, machine_->fit.sharpness,
                            probabilities_.data());
  }
  return {probabilities_.data(), class_count_};
}

}  // namespace discern
