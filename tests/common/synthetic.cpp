#include "tests/common/synthetic.hpp"

#include <random>
#include <vector>

namespace discern::testing {

Table draw(const Clouds& clouds) {
  std::mt19937 random(clouds.seed);
  std::normal_distribution<Real> noise;
  Table table;
  std::vector<Real> features(clouds.features);
  for (std::size_t row = 0; row < clouds.classes * clouds.per_class; ++row) {
    const std::size_t cloud = row % clouds.classes;
    const std::size_t steps_out = 1 + cloud / clouds.features;
    for (Real& feature : features) feature = noise(random);
    features[cloud % clouds.features] +=
        static_cast<Real>(clouds.spacing * static_cast<double>(steps_out));
    table.add(static_cast<Real>(cloud), features);
  }
  return table;
}

}  // namespace discern::testing
