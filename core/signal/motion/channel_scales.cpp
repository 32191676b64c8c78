#include "core/signal/motion/channel_scales.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace discern {

std::vector<float> balancing_scales(const MovementSet& set, const Stop& stop) {
  // Within takes, since where a take lies says nothing of how much it moves.
  std::vector<double> variances(set.channels());
  for (const Movement& take : set.takes) {
    stop.check();
    const auto frames = static_cast<double>(take.frames.rows());
    std::vector<double> means(variances.size());
    for (std::size_t i = 0; i < take.frames.rows(); ++i) {
      for (std::size_t c = 0; c < means.size(); ++c) means[c] += take.frames.row(i)[c];
    }
    for (std::size_t i = 0; i < take.frames.rows(); ++i) {
      for (std::size_t c = 0; c < means.size(); ++c)
        variances[c] += std::pow(take.frames.row(i)[c] - means[c] / frames, 2) / frames;
    }
  }
  const auto takes = static_cast<double>(set.takes.size());
  const double all = std::accumulate(variances.begin(), variances.end(), 0.0) /
                     static_cast<double>(variances.size()) / takes;
  std::vector<float> scales;
  for (const double variance : variances) {
    const double own = variance > 0 ? variance / takes : all;
    scales.push_back(all > 1e-40 ? static_cast<float>(std::pow(own * all, -0.25)) : 1);
  }
  return scales;
}

}  // namespace discern
