#include "core/evaluate/calibration.hpp"

#include <algorithm>
#include <cmath>

#include "core/simd/kernels.hpp"

namespace discern {

void HeldOut::add(const float* evidence, float sharpness, std::int32_t truth, float weight) {
  evidence_.resize(cases_.size() * classes_ + simd::room_for(classes_));
  float* row = &evidence_[cases_.size() * classes_];
  // An example so far out that its evidence overflowed says nothing for any class.
  const bool finite =
      std::all_of(evidence, evidence + classes_, [](float e) { return std::isfinite(e); });
  for (std::size_t c = 0; c < classes_; ++c) row[c] = finite ? evidence[c] * sharpness : 0;
  cases_.push_back({truth, simd::kernels().best(row, classes_).index, weight});
}

void HeldOut::probabilities(std::size_t row, float factor, simd::Buffer& out) const {
  out.resize(simd::room_for(classes_));
  simd::kernels().softmax(&evidence_[row * classes_], classes_, factor, out.data());
}

HeldOut HeldOut::averaged(std::span<const HeldOut* const> members) {
  const HeldOut& first = *members[0];
  HeldOut mean(first.classes_);
  simd::Buffer one;
  simd::Buffer sum;
  for (std::size_t row = 0; row < first.cases_.size(); ++row) {
    sum.assign(simd::room_for(mean.classes_), 0);
    for (const HeldOut* member : members) {
      member->probabilities(row, member->factor_, one);
      simd::kernels().add_scaled(sum.data(), one.data(), 1, simd::round_up(mean.classes_));
    }
    simd::kernels().logarithm(sum.data(), mean.classes_);
    mean.add(sum.data(), 1, first.cases_[row].truth, first.cases_[row].weight);
  }
  return mean;
}

// The log loss of the confidence as a bet on being right. A weak pull towards a factor of 1 keeps a
// few flawless cases from making a model certain.
double HeldOut::surprise(double log_factor) const {
  double total = 0.25 * log_factor * log_factor;
  const auto factor = static_cast<float>(std::exp(log_factor));
  simd::Buffer shares;
  for (std::size_t row = 0; row < cases_.size(); ++row) {
    const Case& each = cases_[row];
    probabilities(row, factor, shares);
    const bool right = static_cast<std::int32_t>(each.answer) == each.truth;
    total -=
        each.weight * std::log(1e-3F + (right ? shares[each.answer] : 1 - shares[each.answer]));
  }
  return total;
}

void HeldOut::calibrate(const Stop& stop) {
  double best = 0;
  double least = surprise(best);
  // Walks downhill, in ever smaller steps.
  for (const double stride : {1.0, 0.3, 0.1}) {
    for (const double step : {-stride, stride}) {
      const double start = best;
      while (std::abs(best + step) < 8) {
        stop.check();
        const double value = surprise(best + step);
        if (!(value < least)) break;
        least = value;
        best += step;
      }
      if (best != start) break;
    }
  }
  factor_ = static_cast<float>(std::exp(best));
}

double HeldOut::brier_score() const {
  double total = 0;
  double weight = 0;
  simd::Buffer shares;
  for (std::size_t row = 0; row < cases_.size(); ++row) {
    probabilities(row, factor_, shares);
    shares[cases_[row].truth] -= 1;
    total += cases_[row].weight * simd::kernels().dot(shares.data(), shares.data(), classes_);
    weight += cases_[row].weight;
  }
  return total / weight;
}

}  // namespace discern
