#include <cmath>

#include "core/simd/tuned/loops.hpp"

namespace discern::simd::DISCERN_ISA {
namespace {

float dot(const float* a, const float* b, std::size_t count) {
  Vec sums[4] = {hn::Zero(floats), hn::Zero(floats), hn::Zero(floats), hn::Zero(floats)};
  std::size_t i = 0;
  for (; i + 4 * lanes <= count; i += 4 * lanes) {
    for (std::size_t v = 0; v < 4; ++v) {
      sums[v] = hn::MulAdd(load(a + i + v * lanes), load(b + i + v * lanes), sums[v]);
    }
  }
  Vec sum = hn::Add(hn::Add(sums[0], sums[1]), hn::Add(sums[2], sums[3]));
  for (; i + lanes <= count; i += lanes) sum = hn::MulAdd(load(a + i), load(b + i), sum);
  float total = sum_of(sum);
  for (std::size_t tail = 0; tail < count % lanes; ++tail) total += a[i + tail] * b[i + tail];
  return total;
}

// `Stride` is 0 where it is not known until run time.
template <std::size_t Stride>
HWY_INLINE void walk_with(const PlaneTree& tree, const float* HWY_RESTRICT x, Walk& result) {
  const std::size_t stride = Stride == 0 ? tree.stride : Stride;
  std::size_t node = result.end;
  std::size_t steps = 0;
  float closest = HUGE_VALF;
  for (; node < tree.nodes; ++steps) {
    const float* own = tree.weights + node * stride;
    const Fork& fork = tree.forks[node];
    Vec sum = hn::Mul(load(own), load(x));
    for (std::size_t i = lanes; i < Stride; i += lanes)
      sum = hn::MulAdd(load(own + i), load(x + i), sum);
    const float value = Stride == 0 ? dot(own, x, stride) : sum_of(sum);
    // A true branch lets the processor start on its guess before the sum is done. Even when half of
    // the guesses are wrong, that beats waiting.
    if (value < fork.threshold) {
      asm volatile("");  // keeps the compiler from making it a conditional move
      node = fork.negative;
    } else {
      node = fork.positive;
    }
    const float distance = fabsf(value - fork.threshold);
    closest = distance < closest ? distance : closest;
  }
  result = {node, steps, closest};
}

void walk(const PlaneTree& tree, const float* x, Walk& result) {
  if (tree.stride == granule) {
    walk_with<granule>(tree, x, result);
  } else {
    walk_with<0>(tree, x, result);
  }
}

void set_scaled(float* out, const float* values, float factor, std::size_t count) {
  for (std::size_t i = 0; i < count; i += lanes)
    store(hn::Mul(splat(factor), load(values + i)), out + i);
}

void add_scaled(float* sum, const float* values, float factor, std::size_t count) {
  for (std::size_t i = 0; i < count; i += lanes) {
    store(hn::MulAdd(splat(factor), load(values + i), load(sum + i)), sum + i);
  }
}

Best best(const float* values, std::size_t count) {
  return find(along(values, count), largest(along(values, count)));
}

void group_max(const float* values, const std::uint32_t* starts, std::size_t groups, float* out) {
  for (std::size_t g = 0; g < groups; ++g) {
    out[g] = hn::GetLane(largest(along(values + starts[g], starts[g + 1] - starts[g])));
  }
}

void group_sum(const float* values, const std::uint32_t* starts, std::size_t groups, float* out) {
  for (std::size_t g = 0; g < groups; ++g) {
    Vec sum = hn::Zero(floats);
    for_vectors(values + starts[g], starts[g + 1] - starts[g], 0,
                [&](std::size_t, Vec v) { sum = hn::Add(sum, v); });
    out[g] = sum_of(sum);
  }
}

float softmax(const float* values, std::size_t count, float sharpness, float* out) {
  const Vec most = largest(along(values, count));
  Vec sum = hn::Zero(floats);
  for_vectors(values, count, -HUGE_VALF, [&](std::size_t i, Vec v) {
    const Vec term = exp_or_zero(hn::Mul(hn::Sub(v, most), splat(sharpness)));
    sum = hn::Add(sum, term);
    store(term, out + i);
  });
  sum = hn::SumOfLanes(floats, sum);
  const Vec share = hn::Div(splat(1), sum);
  for (std::size_t i = 0; i < count; i += lanes) store(hn::Mul(load(out + i), share), out + i);
  return hn::GetLane(most) * sharpness + logf(hn::GetLane(sum));
}

void fade(float* values, std::size_t count, float shift) {
  for_vectors(values, count, absent, [&](std::size_t i, Vec v) {
    store(exp_or_zero(hn::Min(hn::Add(v, splat(shift)), hn::Zero(floats))), values + i);
  });
}

void logarithm(float* values, std::size_t count) {
  for_vectors(values, count, 1, [&](std::size_t i, Vec v) { store(log_of(v), values + i); });
}

void product_tile(const float* a, const float* b, std::size_t stride, std::size_t count,
                  ProductTile& tile) {
  constexpr std::size_t vectors = lanes < 8 ? 8 / lanes : ProductTile::columns / lanes;
  for (std::size_t j = 0; j < ProductTile::columns; j += vectors * lanes) {
    Vec sums[ProductTile::rows][vectors];
    for (auto& row : sums) {
      for (Vec& sum : row) sum = hn::Zero(floats);
    }
    for (std::size_t k = 0; k < count * stride; k += stride) {
      for (std::size_t v = 0; v < vectors; ++v) {
        const Vec columns = load(b + k + j + v * lanes);
        for (std::size_t i = 0; i < ProductTile::rows; ++i)
          sums[i][v] = hn::MulAdd(splat(a[k + i]), columns, sums[i][v]);
      }
    }
    for (std::size_t i = 0; i < ProductTile::rows; ++i) {
      for (std::size_t v = 0; v < vectors; ++v) store(sums[i][v], &tile.values[i][j + v * lanes]);
    }
  }
}

}  // namespace

extern const ArrayKernels array_kernels{dot,  walk,      set_scaled,  add_scaled,
                                        best, group_max, group_sum,   softmax,
                                        fade, logarithm, product_tile};

}  // namespace discern::simd::DISCERN_ISA
