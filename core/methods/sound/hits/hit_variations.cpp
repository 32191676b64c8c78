#include "core/methods/sound/hits/hit_variations.hpp"

#include <numbers>

#include "core/methods/sound/hits/hit_cells.hpp"

namespace discern {
namespace {

// Cosines over the bands times cosines over the window, in dB, with a row for each cell. The finer
// a cosine, the weaker it is. The bass, which holds a drum's pitch, changes least.
Matrix smooth_hit_changes() {
  constexpr Index ripples = 16;
  constexpr Index swells = 4;
  constexpr float colour_db = 3.5F;
  constexpr float envelope_db = 1.5F;
  constexpr float treble_bias = 0.8F;
  constexpr float pi = std::numbers::pi_v<float>;
  Matrix changes(HitAnalyser::cells, ripples * swells);
  for (Index cell = 0; cell < changes.rows(); ++cell) {
    const HitAnalyser::Place place = HitAnalyser::place_of(cell);
    for (Index i = 0; i < changes.cols(); ++i) {
      const auto ripple = std::floor(static_cast<float>(i) / swells);
      const auto swell = static_cast<float>(i % swells);
      const float db = (swell == 0 ? colour_db : envelope_db / swell) /
                       std::sqrt(std::max(1.F, ripple)) *
                       (1 + treble_bias * (2 * place.height - 1));
      changes(cell, i) =
          db * std::cos(pi * ripple * place.height) * std::cos(pi * swell * place.time);
    }
  }
  return changes;
}

}  // namespace

HitVariations::HitVariations(unsigned seed, float amount) : random_(seed), grain_(4096) {
  constexpr float grain_db = 4;
  constexpr Index colours = 1024;
  std::normal_distribution<float> normal;
  const auto change = [&] { return amount * std::numbers::ln10_v<float> / 10 * normal(random_); };
  const Matrix shapes = smooth_hit_changes();
  // The ratio of two colours is applied, so each has half the variance.
  const Matrix amounts = std::sqrt(0.5F) * Matrix::NullaryExpr(colours, shapes.cols(), change);
  colours_ = to_grid(Matrix(times_transposed(amounts, shapes).array().exp()));
  for (float& gain : grain_) gain = std::exp(grain_db * change());
}

std::span<const float> HitVariations::vary(std::span<const float> features) {
  const HitCellsView boost(colours_.row(random_() % colours_.rows()).data());
  const HitCellsView cut(colours_.row(random_() % colours_.rows()).data());
  const HitCellsView grain(&grain_[random_() % (grain_.size() - HitAnalyser::cells)]);
  const HitCellsView heard = heard_cells(features);
  const HitCellsView ringing = ringing_cells(features);
  Eigen::Map<HitCells>{varied_.data()} =
      heard.min(ringing) + (heard - ringing).max(0) * grain * boost / cut;
  Eigen::Map<HitCells>{&varied_[HitAnalyser::cells]} = ringing;
  return varied_;
}

}  // namespace discern
