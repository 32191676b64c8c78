#include "core/methods/signs/signs_model.hpp"

#include <algorithm>

namespace discern {
namespace {

bool is_default_table(const Grid<std::int8_t>& codes) {
  for (std::size_t i = 0; i < codes.values.size(); ++i) {
    if (codes.values[i] != (i / codes.columns == i % codes.columns ? 1 : -1)) return false;
  }
  return codes.rows() == codes.columns;
}

}  // namespace

SignsModel::SignsModel(Spec spec)
    : spec_(std::move(spec)),
      classes_(spec_.codes.rows()),
      bank_(spec_.planes),
      one_positive_each_(is_default_table(spec_.codes)) {
  if (one_positive_each_) return;
  const std::size_t functions = bank_.size();
  Grid<double> objections(classes_, 2 * functions + 1);
  for (std::size_t c = 0; c < classes_; ++c) {
    for (std::size_t f = 0; f < functions; ++f) {
      const std::int8_t sign = spec_.codes.row(c)[f];
      if (sign != 0) objections.row(c)[sign < 0 ? f : functions + f] = -1;
    }
  }
  objections_ = PlaneBank(objections);
}

std::size_t SignsModel::scratch_size() const {
  return simd::room_for(bank_.size()) + simd::room_for(2 * bank_.size()) + simd::room_for(classes_);
}

Decision SignsModel::decide(const Query& query) const noexcept {
  if (!one_positive_each_) return decide_by_table(query);
  // Here the nearest code is that of the largest function.
  if (!query.strict) return bank_.judge(query);
  Decision decision = bank_.judge(query);
  const auto is_negative = [](float value) { return value < 0; };
  decision.decided = query.evidence[decision.winner] > 0 &&
                     std::count_if(query.evidence, query.evidence + classes_, is_negative) + 1 ==
                         static_cast<std::ptrdiff_t>(classes_);
  return decision;
}

// The nearest code has the fewest wrong signs and, among equals, the least wrong ones.
Decision SignsModel::decide_by_table(const Query& query) const noexcept {
  const std::size_t functions = bank_.size();
  float* values = query.scratch;
  float* sides = values + simd::room_for(functions);
  float* wrong_signs = sides + simd::room_for(2 * functions);
  bank_.evaluate(query.x, values);
  std::fill(sides + 2 * functions, wrong_signs, 0.0F);
  for (std::size_t f = 0; f < functions; ++f) {
    sides[f] = values[f] >= 0 ? 1 : 0;
    sides[functions + f] = values[f] <= 0 ? 1 : 0;
  }
  objections_.evaluate(sides, wrong_signs);
  for (std::size_t f = 0; f < functions; ++f) {
    sides[f] = std::max(values[f], 0.0F);
    sides[functions + f] = std::max(-values[f], 0.0F);
  }
  objections_.evaluate(sides, query.evidence);

  const simd::Best fewest = simd::kernels().best(wrong_signs, classes_);
  std::uint32_t winner = fewest.index;
  for (std::uint32_t c = winner + 1; c < classes_; ++c) {
    if (wrong_signs[c] == wrong_signs[winner] && query.evidence[c] > query.evidence[winner]) {
      winner = c;
    }
  }
  const float lead = query.evidence[winner];
  for (std::size_t c = 0; c < classes_; ++c) query.evidence[c] = std::min(query.evidence[c], lead);
  return {winner, fewest.unique && wrong_signs[winner] == 0,
          simd::kernels().confidence(query, classes_, winner), functions};
}

std::vector<Plane> SignsModel::planes() const {
  std::vector<Plane> all;
  for (std::size_t p = 0; p < bank_.size(); ++p) {
    all.push_back({spec_.indices[p], 0, spec_.planes.copy_row(p)});
  }
  return all;
}

}  // namespace discern
