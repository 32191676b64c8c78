#include "core/training/calibration.hpp"

#include <algorithm>
#include <cmath>

#include "core/simd/kernels.hpp"

namespace discern {

void HeldOut::add(const float* evidence, float sharpness, std::int32_t truth, float weight) {
  rows_.resize(cases_.size() * classes_ + simd::room_for(classes_));
  float* row = &rows_[cases_.size() * classes_];
  // An example so far out that its evidence overflowed says nothing for any class.
  const bool finite =
      std::all_of(evidence, evidence + classes_, [](float e) { return std::isfinite(e); });
  for (std::size_t c = 0; c < classes_; ++c) row[c] = finite ? evidence[c] * sharpness : 0;
  cases_.push_back({truth, simd::kernels().best(row, classes_).index, weight});
}

void HeldOut::mean_row(std::span<const HeldOut* const> members, std::size_t row,
                       simd::Buffer& mean) {
  const std::size_t classes = members[0]->classes_;
  mean.assign(simd::room_for(classes), 0);
  for (const HeldOut* member : members) {
    simd::kernels().add_scaled(mean.data(), &member->rows_[row * classes],
                               1 / static_cast<float>(members.size()), simd::round_up(classes));
  }
}

HeldOut HeldOut::averaged(std::span<const HeldOut* const> members) {
  const HeldOut& first = *members[0];
  HeldOut result(first.classes_);
  simd::Buffer mean;
  for (std::size_t row = 0; row < first.size(); ++row) {
    mean_row(members, row, mean);
    simd::kernels().logarithm(mean.data(), first.classes_);
    result.add(mean.data(), 1, first.cases_[row].truth, first.cases_[row].weight);
  }
  return result;
}

// The log loss of the confidence as a bet on being right. A weak pull towards a factor of 1 keeps a
// few flawless cases from making a model certain.
double HeldOut::surprise(double log_factor) const {
  double total = 0.25 * log_factor * log_factor;
  const auto factor = static_cast<float>(std::exp(log_factor));
  simd::Buffer shares(simd::room_for(classes_));
  for (std::size_t row = 0; row < cases_.size(); ++row) {
    const Case& each = cases_[row];
    simd::kernels().softmax(&rows_[row * classes_], classes_, factor, shares.data());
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
  simd::Buffer shares(simd::room_for(classes_));
  for (std::size_t row = 0; row < size(); ++row) {
    simd::kernels().softmax(&rows_[row * classes_], classes_, factor_, shares.data());
    std::copy_n(shares.begin(), classes_, &rows_[row * classes_]);
  }
}

double HeldOut::brier_score(std::span<const HeldOut* const> members) {
  const HeldOut& first = *members[0];
  double total = 0;
  double weight = 0;
  simd::Buffer errors;
  for (std::size_t row = 0; row < first.size(); ++row) {
    mean_row(members, row, errors);
    errors[first.cases_[row].truth] -= 1;
    total += first.cases_[row].weight *
             simd::kernels().dot(errors.data(), errors.data(), first.classes_);
    weight += first.cases_[row].weight;
  }
  return total / weight;
}

}  // namespace discern
