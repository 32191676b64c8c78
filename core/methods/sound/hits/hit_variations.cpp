#include "core/methods/sound/hits/hit_variations.hpp"

#include <numbers>

#include "core/numeric/algebra.hpp"
#include "core/signal/sound/hit_analyser.hpp"

namespace discern {

HitVariations::HitVariations(unsigned seed) : random_(seed), grain_(4096) {
  constexpr Index ripples = 16;
  constexpr Index orders = 3;
  constexpr float per_db = std::numbers::ln10_v<float> / 10;
  constexpr float pi = std::numbers::pi_v<float>;
  std::normal_distribution<float> normal;
  Matrix shapes(HitAnalyser::cells, ripples * orders);
  for (Index cell = 0; cell < shapes.rows(); ++cell) {
    for (Index i = 0; i < shapes.cols(); ++i) {
      const auto ripple = static_cast<float>(i % ripples);
      const Index order = i / ripples;
      const float db = (order == 0 ? 4.F : 2.F / static_cast<float>(order)) /
                       std::pow(std::max(1.F, ripple), 0.7F);
      shapes(cell, i) =
          per_db * db * std::cos(pi * ripple * HitAnalyser::height_of(cell)) *
          std::cos(pi * static_cast<float>(order) * (HitAnalyser::time_of(cell) + 0.125F));
    }
  }
  const Matrix amounts = Matrix::NullaryExpr(256, shapes.cols(), [&] { return normal(random_); });
  colours_ = to_grid(Matrix((times_transposed(amounts, shapes).array() * std::sqrt(0.5F)).exp()));
  for (float& gain : grain_) gain = std::exp(per_db * 2.F * normal(random_));
}

void HitVariations::vary(std::span<const float> features, std::span<float> varied) {
  using Cells = Eigen::Array<float, HitAnalyser::cells, 1>;
  using View = Eigen::Map<const Cells>;
  const auto any_colour = [&] { return View(colours_.row(random_() % colours_.rows()).data()); };
  const View heard(features.data());
  const View ringing(features.data() + HitAnalyser::cells);
  const View first = any_colour();
  const Cells colour = first / any_colour();
  const View grain(&grain_[random_() % (grain_.size() - HitAnalyser::cells)]);
  const Cells old = heard.min(ringing);
  Eigen::Map<Cells>(varied.data()) = old + (heard - old) * grain * colour;
  Eigen::Map<Cells>(varied.data() + HitAnalyser::cells) = ringing;
  if (1) {
    Eigen::Map<Cells>(varied.data()) = (old + (heard - old) * grain) * colour;
    Eigen::Map<Cells>(varied.data() + HitAnalyser::cells) = ringing * colour;
  }
}

}  // namespace discern
