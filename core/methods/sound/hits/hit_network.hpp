#pragma once

#include <functional>
#include <span>

#include "core/base/stop.hpp"
#include "core/numeric/plane_bank.hpp"

namespace discern {

// A perceptron with one hidden layer of rectified units, fitted by minimising cross-entropy.
class HitNetwork {
 public:
  struct Shape {
    std::size_t inputs;
    std::size_t outputs;
    bool exclusive;  // the outputs sum to 1; otherwise each is a probability of its own
  };

  // Fills in a fresh example's inputs, which have simd::room_for() them, and its zeroed targets.
  using Draw = std::function<void(float* inputs, std::span<float> targets)>;

  HitNetwork() = default;
  HitNetwork(const Shape& shape, const Draw& draw, std::size_t examples, unsigned seed,
             const Stop& stop);

  [[nodiscard]] std::size_t scratch_size() const;
  // The probabilities, which lie in the scratch.
  std::span<const float> evaluate(const float* inputs, float* scratch) const noexcept;

 private:
  bool exclusive_ = true;
  PlaneBank hidden_;
  PlaneBank output_;
};

}  // namespace discern
