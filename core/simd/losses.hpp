// Kernels for the losses that training descends.
#pragma once

#include <cstddef>
#include <cstdint>

namespace discern::simd {

// For fitting planes, rows are stored in panels of this many, transposed: their classes, their
// weights, then each feature. Spare rows weigh 0.
inline constexpr std::size_t rows_per_panel = 64;

enum class Loss { logistic, squared_hinge, squared_error };

// Functions of `width` features each. A single one stands for two classes, and is positive for
// class 0.
struct LinearFit {
  const float* planes;
  std::size_t functions;
  std::size_t width;
  Loss loss;
  float* gradient;  // shaped as the planes are
  float* scratch;   // rows_per_panel for each function
};

// Prototypes, and the sums from which their gradient follows. Their rows are `stride` floats apart,
// a multiple of the granule.
struct PrototypeFit {
  const float* points;
  std::size_t count;
  std::size_t stride;
  float* slopes;           // with g the loss's derivative by a score: each prototype's sum of g,
  float* pulls;            // and of g times the example
  std::uint32_t* indices;  // scratch, as the next is; each has twice the room_for() the count
  float* shares;
};

struct PrototypeExample {
  const float* scores;
  std::uint32_t own_first;  // its class's prototypes
  std::uint32_t own_end;
  const float* point;
  float* push;  // out: the sum of g times the prototype
};

// For training. Each returns a loss, and adds to its gradient.
struct LossKernels {
  float (*panel_loss)(const float* panel, const LinearFit& fit);
  // Minus the logarithm of the own class's share in the softmax of all scores.
  float (*prototype_loss)(const PrototypeExample& example, const PrototypeFit& fit);
};

}  // namespace discern::simd
