#include "core/methods/answering/decider.hpp"

#include <cmath>
#include <utility>

#include "core/methods/answering/blender.hpp"
#include "core/methods/answering/novelty_detector.hpp"
#include "core/simd/kernels.hpp"

namespace discern {

Decider::Decider(TrainedModelPtr trained, const Classes& classes) {
  if (!trained) return;
  class_now_ = class_indices(trained->keys, classes);
  if (std::all_of(class_now_.begin(), class_now_.end(), [](std::int32_t c) { return c < 0; }))
    return;
  trained_ = std::move(trained);
  workspace_ = Workspace(*trained_->calibrated.model, trained_->calibrated.sharpness);
  width_ = trained_->centre.size();
  unlimited_input_.resize(simd::room_for(width_));
  class_count_ = classes.size();
  probabilities_.resize(simd::room_for(class_count_));
  if (trained_->novelty_detector)
    post_processing_scratch_.resize(trained_->novelty_detector->scratch_size());
  if (const Blender* blender = trained_->blender.get()) {
    post_processing_scratch_.resize(
        std::max(post_processing_scratch_.size(), blender->scratch_size()));
    blend_places_ = class_indices(blender->keys(), classes);
    blend_.resize(class_count_);
  }
  same_classes_ = trained_->knows_all_of(classes);
}

// For a model that is behind the classes.
void Decider::gather_probabilities(Decision& decision) noexcept {
  const simd::Kernels& kernels = simd::kernels();
  float* evidence = workspace_.evidence();
  for (std::size_t c = 0; c < class_now_.size(); ++c) {
    if (class_now_[c] < 0) evidence[c] = -HUGE_VALF;
  }
  kernels.softmax(evidence, class_now_.size(), trained_->calibrated.sharpness, evidence);
  std::fill(probabilities_.begin(), probabilities_.end(), 0.0F);
  for (std::size_t c = 0; c < class_now_.size(); ++c) {
    if (class_now_[c] >= 0) probabilities_[class_now_[c]] += evidence[c];
  }
  const std::int32_t winner = class_now_[decision.winner];
  decision.decided = decision.decided && winner >= 0;
  decision.winner = winner >= 0 ? winner : kernels.best(probabilities_.data(), class_count_).index;
  decision.confidence = std::min(1.0F, probabilities_[decision.winner]);
  probabilities_due_ = false;
}

Answer Decider::decide_beyond_limits(const Abstention& abstention) noexcept {
  std::copy_n(workspace_.input(), width_, unlimited_input_.begin());
  familiarity_ = trained_->limits.bring_within(workspace_.input());
  probabilities_due_ = true;
  return weigh(workspace_.decide(abstention.strict), abstention, unlimited_input_.data());
}

Answer Decider::weigh(const Decision& found, const Abstention& abstention,
                      const float* input) noexcept {
  Decision decision = found;
  // So far from every example that single precision overflowed.
  if (!(decision.confidence > 0)) {
    probabilities_due_ = false;
    std::fill_n(probabilities_.begin(), class_count_, 1 / static_cast<float>(class_count_));
    return {Answer::Kind::far, 0, 0};
  }
  if (!same_classes_) gather_probabilities(decision);
  decision.confidence = faded(decision.confidence);
  Answer answer{Answer::Kind::label, decision.winner, decision.confidence};
  if ((abstention.strict && !decision.decided) || decision.confidence < abstention.least_confidence)
    answer.kind = Answer::Kind::ambiguous;
  if (const NoveltyDetector* detector = trained_->novelty_detector.get();
      abstention.reject > 0 && detector != nullptr &&
      detector->is_far(input, abstention.reject, post_processing_scratch_.data())) {
    answer.kind = Answer::Kind::far;
  }
  return answer;
}

std::span<const float> Decider::blend() noexcept {
  std::fill(blend_.begin(), blend_.end(), 0.0F);
  const bool blended =
      !blend_.empty() && trained_->blender->blend(workspace_.input(), blend_places_,
                                                  post_processing_scratch_.data(), blend_.data());
  return blended ? blend_ : probabilities();
}

std::span<const float> Decider::probabilities() noexcept {
  if (std::exchange(probabilities_due_, false)) {
    simd::kernels().softmax(workspace_.evidence(), class_count_, trained_->calibrated.sharpness,
                            probabilities_.data());
  }
  if (familiarity_ < 1) {
    for (std::size_t c = 0; c < class_count_; ++c) probabilities_[c] = faded(probabilities_[c]);
    familiarity_ = 1;
  }
  return {probabilities_.data(), class_count_};
}

}  // namespace discern
