// With D_i the squared distance from the input x to centre z_i, the weights w minimise
//
//   |Σ w_i z_i - x|²  +  blend_closeness Σ w_i D_i  +  blend_ridge Σ w_i² D_i
//
// over w ≥ 0 with Σ w = 1. There that equals wᵀ A w, for the A of Mix::entry(). All three terms
// grow alike with the distances, so the result does not depend on how far apart the classes are.
#include "core/methods/answering/blender.hpp"

#include <Eigen/Cholesky>
#include <array>
#include <cmath>

namespace discern {
namespace {

constexpr double blend_closeness = 0.05;
constexpr double blend_ridge = 0.02;
constexpr Eigen::Index most_mixed = 32;

float squared_distance(std::span<const float> a, const float* b) {
  const auto size = static_cast<Eigen::Index>(a.size());
  return (Eigen::Map<const Eigen::VectorXf>(a.data(), size) -
          Eigen::Map<const Eigen::VectorXf>(b, size))
      .squaredNorm();
}

// An active-set method: centres join the mix while that helps, and leave when their weight is
// spent.
class Mix {
 public:
  Mix(const Grid<float>& gaps, const float* distances, std::span<const std::int32_t> places,
      std::size_t nearest)
      : gaps_(gaps), distances_(distances), places_(places) {
    members_[0] = nearest;
    weights_[0] = 1;
    for (int round = 0; round < 2 * most_mixed && size_ < most_mixed && admit(); ++round) {
      while (!settle()) {
      }
    }
  }

  void add_to(float* weights) const {
    for (Eigen::Index m = 0; m < size_; ++m)
      weights[places_[members_[m]]] += static_cast<float>(weights_[m]);
  }

 private:
  using Vector = Eigen::Matrix<double, most_mixed, 1>;

  [[nodiscard]] double entry(std::size_t i, std::size_t j) const {
    const double own = i == j ? blend_ridge * distances_[i] : 0;
    return (1 + blend_closeness) / 2 * (double{distances_[i]} + distances_[j]) -
           gaps_.row(i)[j] / 2.0 + own;
  }

  [[nodiscard]] double slope(std::size_t centre) const {
    double sum = 0;
    for (Eigen::Index m = 0; m < size_; ++m) sum += weights_[m] * entry(centre, members_[m]);
    return sum;
  }

  // All members have the same slope. Takes in the centre whose slope is furthest below that.
  bool admit() {
    const double level = slope(members_[0]);
    double least = level - 1e-6 * std::abs(level);
    bool found = false;
    for (std::size_t centre = 0; centre < places_.size(); ++centre) {
      if (places_[centre] < 0) continue;
      if (const double own = slope(centre); own < least) {
        least = own;
        members_[size_] = centre;
        found = true;
      }
    }
    if (found) weights_[size_++] = 0;
    return found;
  }

  // The best weights for the members if negative ones were allowed. The first member's is what the
  // others leave, and they solve a small positive definite system.
  [[nodiscard]] Vector unconstrained() const {
    const Eigen::Index count = size_ - 1;
    const std::size_t first = members_[0];
    const double corner = entry(first, first);
    Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, 0, most_mixed, most_mixed> system(count,
                                                                                            count);
    Eigen::Matrix<double, Eigen::Dynamic, 1, 0, most_mixed> others(count);
    for (Eigen::Index i = 0; i < count; ++i) {
      others[i] = corner - entry(members_[i + 1], first);
      for (Eigen::Index j = 0; j <= i; ++j) {
        system(i, j) = entry(members_[i + 1], members_[j + 1]) + others[i] + others[j] - corner;
      }
    }
    Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>>(system).solveInPlace(others);
    Vector all;
    all[0] = 1 - others.sum();
    all.segment(1, count) = others;
    return all;
  }

  // Moves towards those. If a weight reaches 0 on the way, its centre leaves, and this returns
  // false.
  bool settle() {
    const Vector goal = unconstrained();
    if (!goal.head(size_).allFinite()) return true;
    double share = 1;
    Eigen::Index leaving = -1;
    for (Eigen::Index m = 0; m < size_; ++m) {
      if (goal[m] < 0 && weights_[m] / (weights_[m] - goal[m]) <= share) {
        share = weights_[m] / (weights_[m] - goal[m]);
        leaving = m;
      }
    }
    weights_.head(size_) =
        ((1 - share) * weights_.head(size_) + share * goal.head(size_)).cwiseMax(0);
    if (leaving < 0) return true;
    --size_;
    members_[leaving] = members_[size_];
    weights_[leaving] = weights_[size_];
    return false;
  }

  const Grid<float>& gaps_;
  const float* distances_;
  std::span<const std::int32_t> places_;
  std::array<std::size_t, most_mixed> members_{};
  Vector weights_;
  Eigen::Index size_ = 1;
};

}  // namespace

Blender::Blender(Transform space, Grid<float> centres, std::vector<ClassKey> keys)
    : space_(std::move(space)),
      centres_(std::move(centres)),
      gaps_(keys.size(), keys.size()),
      keys_(std::move(keys)) {
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      gaps_.row(i)[j] = gaps_.row(j)[i] = squared_distance(centres_.row(i), centres_.row(j).data());
    }
  }
}

bool Blender::blend(const float* x, std::span<const std::int32_t> places, float* scratch,
                    float* weights) const noexcept {
  float* distances = scratch + simd::room_for(space_.outputs());
  space_.apply(x, scratch);
  std::size_t nearest = places.size();
  for (std::size_t c = 0; c < places.size(); ++c) {
    distances[c] = squared_distance(centres_.row(c), scratch);
    if (!std::isfinite(distances[c])) return false;
    if (places[c] >= 0 && (nearest == places.size() || distances[c] < distances[nearest]))
      nearest = c;
  }
  if (nearest == places.size()) return false;
  Mix(gaps_, distances, places, nearest).add_to(weights);
  return true;
}

}  // namespace discern
