#include "core/signal/motion/windows/shape.hpp"

#include "core/simd/four.hpp"
#include "core/simd/kernels.hpp"

namespace discern {
namespace {

using Quad = simd::Four<float>;

constexpr float direction_weight = 0.7F;
constexpr float spread_weight = 2;
// Below this share of the window's usual step, a step has no clear direction.
constexpr float slow_share = 0.15F;
// Nor has any step of a shake that is quicker than the steps, whose means are aliased. That is so
// where the squared spreads are this many times the squared steps; the excess counts by its weight.
constexpr float blurred_ratio = 24;
constexpr float blurring_weight = 16;
// For each point of one shape that holds or skips a point of the other.
constexpr float warping_cost = 0.02F;
constexpr float unreachable = 1e20F;
// Warping gives up when this share of the limit, beyond an even share for the points so far, is
// used.
constexpr float early_allowance = 0.3F;

float sum_of(Quad four) { return four[0] + four[1] + four[2] + four[3]; }
Quad lesser(Quad a, Quad b) { return a < b ? a : b; }

}  // namespace

WindowShape::WindowShape(std::size_t axes) : features_(3 * axes * row_length) {
  half_squares_.fill(unreachable);
}

void WindowShape::measure(const Window& window) noexcept {
  Quad squares{};
  for (std::size_t a = 0; a < window.axes(); ++a) {
    const float* means = window.means(a).data();
    Quad sum{};
    for (std::size_t i = 0; i < window_points; i += 4) sum += simd::load_four(means + i);
    centre_[a] = sum_of(sum) / window_points;
    Quad own{};
    for (std::size_t i = 0; i < window_points; i += 4) {
      const Quad away = simd::load_four(means + i) - centre_[a];
      const Quad spread = simd::load_four(&window.spreads(a)[i]);
      own += away * away + spread * spread;
    }
    squares += own;
  }
  size_ = std::sqrt(sum_of(squares) / window_points);
}

void WindowShape::describe(const Window& window) noexcept {
  using simd::load_four, simd::store_four;
  constexpr std::size_t quads = window_points / 4;
  const float scale = 1 / size_;
  std::array<Quad, quads> squares{};
  std::array<Quad, quads> step_squares{};
  Quad spread_squares{};
  for (std::size_t a = 0; a < window.axes(); ++a) {
    const float* means = window.means(a).data();
#pragma GCC unroll 16
    for (std::size_t q = 0; q < quads; ++q) {
      const Quad mean = load_four(means + 4 * q);
      const Quad before =
          q > 0 ? load_four(means + 4 * q - 1) : __builtin_shufflevector(mean, mean, 0, 0, 1, 2);
      const Quad after = q + 1 < quads ? load_four(means + 4 * q + 1)
                                       : __builtin_shufflevector(mean, mean, 1, 2, 3, 3);
      const Quad place = (mean - centre_[a]) * scale;
      const Quad spread = load_four(&window.spreads(a)[4 * q]) * (spread_weight * scale);
      const Quad step = (after - before) * scale;
      store_four(place, feature(3 * a) + 4 * q);
      store_four(spread, feature(3 * a + 1) + 4 * q);
      store_four(step, feature(3 * a + 2) + 4 * q);
      squares[q] += place * place + spread * spread;
      step_squares[q] += step * step;
      spread_squares += spread * spread;
    }
  }
  Quad total{};
  for (const Quad each : step_squares) total += each;
  const float blur =
      blurring_weight * std::max(0.0F, sum_of(spread_squares - blurred_ratio * total));
  const float slow = (slow_share * slow_share * sum_of(total) + blur) / window_points + 1e-12F;
  for (std::size_t q = 0; q < quads; ++q) {
    Quad length = step_squares[q] + slow;
    length = Quad{std::sqrt(length[0]), std::sqrt(length[1]), std::sqrt(length[2]),
                  std::sqrt(length[3])};
    const Quad factor = direction_weight / length;
    for (std::size_t a = 0; a < window.axes(); ++a) {
      float* step = feature(3 * a + 2) + 4 * q;
      store_four(load_four(step) * factor, step);
    }
    store_four((squares[q] + step_squares[q] * factor * factor) / 2,
               &half_squares_[margin + 4 * q]);
  }
}

// Point i here meets one of the twelve points of `other` from i - 6 to i + 5, which is 0, 1 or 2
// after the one that point i - 1 met. So a row of costs needs only the row before it.
float WindowShape::distance(const WindowShape& other, float limit) const noexcept {
  using simd::load_four;
  constexpr Quad closed{unreachable, unreachable, unreachable, unreachable};
  const float half_limit = limit * window_points / 2;
  Quad low = closed;
  Quad middle{unreachable, unreachable, 0, unreachable};
  Quad high = closed;
  const auto reach = [](Quad before, Quad here, Quad after) {
    const Quad next_down = __builtin_shufflevector(before, here, 3, 4, 5, 6);
    const Quad next_up = __builtin_shufflevector(here, after, 1, 2, 3, 4);
    return lesser(here, lesser(next_down, next_up) + warping_cost / 2);
  };
  simd::ProductTile products;
  for (std::size_t done = 0; done < window_points; done += simd::ProductTile::rows) {
    const std::size_t first = margin + done - 6;
    simd::kernels().product_tile(&features_[margin + done], &other.features_[first], row_length,
                                 features_.size() / row_length, products);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < simd::ProductTile::rows; ++i) {
      const auto cost = [&](std::size_t j) {
        return load_four(&other.half_squares_[first + i + j]) + half_squares_[margin + done + i] -
               load_four(&products.values[i][i + j]);
      };
      const Quad next_low = cost(0) + reach(closed, low, middle);
      const Quad next_middle = cost(4) + reach(low, middle, high);
      high = cost(8) + reach(middle, high, closed);
      low = next_low;
      middle = next_middle;
    }
    const Quad least = lesser(lesser(low, middle), high);
    const float share =
        early_allowance + static_cast<float>(done + simd::ProductTile::rows) / window_points;
    if (std::min({least[0], least[1], least[2], least[3]}) > share * half_limit) return HUGE_VALF;
  }
  return std::max(0.0F, 2 * middle[2] / window_points);
}

}  // namespace discern
