#pragma once

#include <algorithm>
#include <span>

#include "core/methods/model.hpp"
#include "core/simd/buffer.hpp"

namespace discern {

// The memory that one thread needs to ask one model.
class Workspace {
 public:
  Workspace() = default;
  explicit Workspace(const Model& model, float sharpness = 1) : model_(&model) {
    const std::size_t evidence_at = simd::room_for(model.width());
    const std::size_t scratch_at = evidence_at + simd::room_for(model.class_count());
    memory_.resize(scratch_at + model.scratch_size());
    query_ = {input(), input() + evidence_at, input() + scratch_at, sharpness, false};
  }
  Workspace(Workspace&&) = default;
  Workspace& operator=(Workspace&&) = default;

  // Where the centred features go.
  [[nodiscard]] float* input() { return memory_.data(); }
  [[nodiscard]] float* evidence() const { return query_.evidence; }

  Decision decide(bool strict = false) noexcept {
    query_.strict = strict;
    return model_->decide(query_);
  }
  Decision decide(std::span<const float> centred, bool strict = false) noexcept {
    std::copy(centred.begin(), centred.end(), input());
    return decide(strict);
  }

 private:
  const Model* model_ = nullptr;
  simd::Buffer memory_;
  Query query_{};
};

}  // namespace discern
