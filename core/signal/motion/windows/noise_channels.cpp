#include "core/signal/motion/windows/noise_channels.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace discern {
namespace {

// A shake at a quarter of the frame rate is uncorrelated with the frame before, but not with more.
constexpr std::size_t whiteness_lags = 3;
constexpr double most_noise_correlation = 0.35;
// Knocks are uncorrelated too, but they stand out. Gaussian noise has 3.
constexpr double most_noise_kurtosis = 4.5;
// Between takes. A tremor that comes with one gesture is no noise.
constexpr double widest_noise_variance_ratio = 4;

// Sums over one channel of the takes, each about its own mean.
struct ChannelMoments {
  double frames = 0;
  double squares = 0;
  double fourth_powers = 0;
  std::array<double, whiteness_lags> lagged_products{};
  double least_variance = HUGE_VAL;
  double greatest_variance = 0;

  void add(const Grid<float>& take, std::size_t channel) {
    const auto count = static_cast<double>(take.rows());
    double mean = 0;
    for (std::size_t i = 0; i < take.rows(); ++i) mean += take.row(i)[channel];
    mean /= count;
    double own_squares = 0;
    std::array<double, whiteness_lags> before{};
    for (std::size_t i = 0; i < take.rows(); ++i) {
      const double value = take.row(i)[channel] - mean;
      own_squares += value * value;
      fourth_powers += value * value * value * value;
      for (std::size_t lag = 0; lag < whiteness_lags; ++lag)
        lagged_products[lag] += value * before[lag];
      std::shift_right(before.begin(), before.end(), 1);
      before[0] = value;
    }
    frames += count;
    squares += own_squares;
    least_variance = std::min(least_variance, own_squares / count);
    greatest_variance = std::max(greatest_variance, own_squares / count);
  }

  [[nodiscard]] bool is_noise() const {
    const auto is_slight = [this](double product) {
      return std::abs(product) < most_noise_correlation * squares;
    };
    return std::ranges::all_of(lagged_products, is_slight) &&
           fourth_powers * frames < most_noise_kurtosis * squares * squares &&
           greatest_variance < widest_noise_variance_ratio * least_variance;
  }
};

}  // namespace

std::vector<std::size_t> noise_channels(const MovementSet& set, const Stop& stop) {
  std::vector<std::size_t> noisy;
  bool has_movement = false;
  for (std::size_t c = 0; c < set.channels(); ++c) {
    stop.check();
    ChannelMoments moments;
    for (const Movement& take : set.takes) moments.add(take.frames, c);
    if (moments.is_noise()) {
      noisy.push_back(c);
    } else if (moments.squares > 0) {
      has_movement = true;
    }
  }
  if (!has_movement) noisy.clear();
  return noisy;
}

}  // namespace discern
