#include "tests/bench/peer_dtw.hpp"

#include <algorithm>
#include <limits>

namespace discern::testing {
namespace {

constexpr float unreached = std::numeric_limits<float>::infinity();

// Moves the costs of the take's prefixes on by one frame. `start` is the cost of beginning here.
void warp_one_frame(const Grid<float>& take, std::span<const float> frame, float start,
                    std::vector<float>& costs) {
  float diagonal = start;
  float below = start;
  for (std::size_t i = 0; i < costs.size(); ++i) {
    const std::span<const float> taught = take.row(i);
    float distance = 0;
    for (std::size_t c = 0; c < frame.size(); ++c) {
      distance += (frame[c] - taught[c]) * (frame[c] - taught[c]);
    }
    below = distance + std::min(below, std::min(diagonal, costs[i]));
    diagonal = costs[i];
    costs[i] = below;
  }
}

}  // namespace

std::size_t nearest_by_dtw(const std::vector<Grid<float>>& takes, const Grid<float>& movement) {
  std::vector<float> totals;
  std::vector<float> costs;
  for (const Grid<float>& take : takes) {
    costs.assign(take.rows(), unreached);
    for (std::size_t i = 0; i < movement.rows(); ++i) {
      warp_one_frame(take, movement.row(i), i == 0 ? 0 : unreached, costs);
    }
    totals.push_back(costs.back());
  }
  return std::ranges::min_element(totals) - totals.begin();
}

SubsequenceDtw::SubsequenceDtw(std::vector<Grid<float>> takes) : takes_(std::move(takes)) {
  for (const Grid<float>& take : takes_) costs_.emplace_back(take.rows(), unreached);
}

float SubsequenceDtw::frame(std::span<const float> values) {
  float least = unreached;
  for (std::size_t t = 0; t < takes_.size(); ++t) {
    warp_one_frame(takes_[t], values, 0, costs_[t]);
    least = std::min(least, costs_[t].back() / static_cast<float>(costs_[t].size()));
  }
  return least;
}

}  // namespace discern::testing
