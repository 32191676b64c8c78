#include "core/methods/answering/novelty_detector.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

namespace discern {

bool NoveltyDetector::is_far(const float* x, float fraction, float* scratch) const noexcept {
  const auto width = static_cast<Eigen::Index>(blank.size());
  using Vector = Eigen::Map<const Eigen::VectorXf>;
  if ((Vector(x, width) - Vector(blank.data(), width)).squaredNorm() < blank_radius) return true;
  const Nearest nearest = nearest_to(x, scratch);
  if (const float radius = lone_radii[nearest.class_index]; radius > 0)
    return !(nearest.distance <= radius * std::sqrt(0.05F / fraction));
  return !(novelty(nearest) <= threshold(fraction));
}

NoveltyDetector::Nearest NoveltyDetector::nearest_to(const float* x,
                                                     float* scratch) const noexcept {
  space.apply(x, scratch);
  simd::Neighbour nearest{HUGE_VALF, 0, 0};
  simd::Search search{scratch, 1, &nearest, 0, {}, 0};
  examples.find(search);
  return {nearest.distance, static_cast<std::size_t>(nearest.class_index), search.rival.distance};
}

// The distance, eased a little for a class that is spread wide, and more where no other class is
// anywhere as near. The powers were chosen on held-out training examples.
float NoveltyDetector::novelty(const Nearest& nearest) const noexcept {
  const float contest = nearest.rival_distance > nearest.distance
                            ? std::max(0.25F, nearest.distance / nearest.rival_distance)
                            : 1;
  return nearest.distance * std::sqrt(contest / std::sqrt(reaches[nearest.class_index]));
}

float NoveltyDetector::threshold(float fraction) const noexcept {
  // A new input is equally likely to fall in each of the n + 1 gaps between n held-out ones.
  const auto count = static_cast<float>(genuine.size());
  const float beyond = fraction * (count + 1);
  if (beyond < 1) return genuine.back() * (1 - std::log(beyond) / 2);
  return genuine[static_cast<std::size_t>(std::max(0.0F, std::round(count - beyond)))];
}

}  // namespace discern
