#include "core/methods/regress/regression_model.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace discern {
namespace {

// -s |u - z|² is the plane 2s z·u - s |u|² - s z·z.
Grid<double> exponent_planes(const Grid<float>& potentials) {
  const std::size_t width = potentials.columns - 1;
  Grid<double> planes(potentials.rows(), width + 2);
  for (std::size_t i = 0; i < planes.rows(); ++i) {
    const std::span<const float> z = potentials.row(i);
    const std::span<double> plane = planes.row(i);
    const double sharpness = z.back();
    for (std::size_t f = 0; f < width; ++f) {
      plane[f] = 2 * sharpness * z[f];
      plane.back() -= sharpness * z[f] * z[f];
    }
    plane[width] = -sharpness;
  }
  return planes;
}

// Moves the weights that follow the first `width` on to `place`, with zeros between.
Grid<double> with_gap(const Grid<float>& weights, std::size_t width, std::size_t place) {
  Grid<double> planes(weights.rows(), weights.columns + place - width);
  for (std::size_t i = 0; i < planes.rows(); ++i) {
    std::ranges::copy(weights.row(i).first(width), planes.row(i).begin());
    std::ranges::copy(weights.row(i).subspan(width), planes.row(i).subspan(place).begin());
  }
  return planes;
}

}  // namespace

RegressionModel::RegressionModel(Spec spec)
    : spec_(std::move(spec)),
      first_potential_(simd::round_up(inputs() + 1)),
      exponents_(exponent_planes(spec_.potentials)),
      functions_(with_gap(spec_.weights, inputs(), first_potential_)) {}

// Plateaus do not overlap, and the pull ends smoothly at each one's rim.
void RegressionModel::draw_to_plateau(float* u) const noexcept {
  for (std::size_t i = 0, count = spec_.plateaus.rows(); i < count; ++i) {
    const std::span<const float> z = spec_.plateaus.row(i);
    const float rim = z.back() * z.back();
    float squares = 0;
    for (std::size_t f = 0; f < inputs() && squares < rim; ++f)
      squares += (u[f] - z[f]) * (u[f] - z[f]);
    if (squares >= rim) continue;
    constexpr float level = 0.2F;  // the share of the radius that is quite flat
    const float way = std::max(0.0F, std::sqrt(squares / rim) - level) / (1 - level);
    const float kept = way * way * (3 - 2 * way);
    for (std::size_t f = 0; f < inputs(); ++f) u[f] = z[f] + kept * (u[f] - z[f]);
    return;
  }
}

float RegressionModel::predict(std::span<const Real> input, bool clip, float* scratch,
                               std::span<Real> output) const noexcept {
  const simd::Kernels& kernels = simd::kernels();
  const std::size_t width = inputs();
  float* u = scratch;
  float* potentials = scratch + first_potential_;
  std::fill_n(potentials - simd::granule, simd::granule, 0.0F);

  double excess = 0;  // the squared distance by which the input was brought back
  float length = 0;
  for (std::size_t f = 0; f < width; ++f) {
    const InputScale& scale = spec_.inputs[f];
    const double offset = input[f] - scale.centre;
    const double within = std::min(scale.high, std::max(scale.low, offset));
    if (within != offset) [[unlikely]]
      excess += std::pow((offset - within) * scale.factor, 2);
    u[f] = static_cast<float>(within * scale.factor);
    length += u[f] * u[f];
  }
  if (!spec_.plateaus.values.empty()) {
    draw_to_plateau(u);
    length = kernels.dot(u, u, width);
  }
  u[width] = length;

  exponents_.evaluate(u, potentials);
  const std::array<std::uint32_t, 2> centres{0, static_cast<std::uint32_t>(spec_.centres)};
  float nearest = 0;  // minus the squared distance
  kernels.group_max(potentials, centres.data(), 1, &nearest);
  kernels.fade(potentials, exponents_.size(), 0);

  for (std::size_t j = 0; j < outputs(); ++j) {
    const OutputScale& scale = spec_.outputs[j];
    const double value = scale.mean + scale.unit * functions_.evaluate(j, scratch);
    output[j] = static_cast<Real>(clip ? std::clamp(value, scale.low, scale.high) : value);
  }
  const double ratio = (excess - nearest) / (double{spec_.reach} * spec_.reach);
  const double square = ratio * ratio;
  return square < 1e6 ? static_cast<float>(1 / (1 + square * square)) : 0;
}

}  // namespace discern
