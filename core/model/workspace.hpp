#pragma once

#include <algorithm>
#include <span>

#include "core/model/model.hpp"
#include "core/simd/buffer.hpp"

namespace discern {

// The memory that one thread needs to ask one model.
class Workspace {
 public:
  Workspace() = default;
  explicit Workspace(const Model& model)
      : model_(&model),
        evidence_at_(simd::room_for(model.width())),
        scratch_at_(evidence_at_ + simd::room_for(model.class_count())),
        memory_(scratch_at_ + model.scratch_size()) {}

  // Where the centred features go.
  [[nodiscard]] float* input() { return memory_.data(); }
  [[nodiscard]] float* evidence() { return memory_.data() + evidence_at_; }

  Verdict decide(bool strict = false) noexcept {
    return model_->decide({input(), evidence(), memory_.data() + scratch_at_, strict});
  }
  Verdict decide(std::span<const float> centred, bool strict = false) noexcept {
    std::copy(centred.begin(), centred.end(), input());
    return decide(strict);
  }

 private:
  const Model* model_ = nullptr;
  std::size_t evidence_at_ = 0;
  std::size_t scratch_at_ = 0;
  simd::Buffer memory_;
};

}  // namespace discern
