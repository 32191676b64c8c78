// Seeded data for the tests of the core.
#pragma once

#include <random>
#include <vector>

#include "core/data/dataset.hpp"
#include "core/simd/buffer.hpp"

namespace discern::test {

// With room for the kernels, which is left at zero.
inline simd::Buffer random_floats(std::mt19937& random, std::size_t count) {
  simd::Buffer values(simd::room_for(count));
  std::normal_distribution<float> normal;
  for (std::size_t i = 0; i < count; ++i) values[i] = normal(random);
  return values;
}

// Round Gaussian classes labelled 0, 1, …, whose centres are the same for every seed.
inline Dataset blobs(std::size_t classes, std::size_t each, std::size_t width, float spread,
                     unsigned seed) {
  std::mt19937 centres(99);
  std::mt19937 random(seed);
  Dataset examples;
  for (std::size_t c = 0; c < classes; ++c) {
    const simd::Buffer centre = random_floats(centres, width);
    for (std::size_t i = 0; i < each; ++i) {
      const simd::Buffer noise = random_floats(random, width);
      std::vector<Real> features;
      for (std::size_t f = 0; f < width; ++f) features.push_back(centre[f] + spread * noise[f]);
      examples.add(static_cast<Real>(c), features);
    }
  }
  return examples;
}

}  // namespace discern::test
