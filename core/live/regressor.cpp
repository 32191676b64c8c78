#include "core/live/regressor.hpp"

namespace discern {
namespace {

std::vector<Real> row_with_target(std::span<const Real> inputs, std::span<const Real> target) {
  check_features(inputs, "input");
  check_features(target, "output");
  std::vector<Real> row(inputs.begin(), inputs.end());
  row.insert(row.end(), target.begin(), target.end());
  return row;
}

}  // namespace

ExampleId Regressor::add(std::span<const Real> inputs, std::span<const Real> target,
                         double now_ms) {
  const std::vector<Real> row = row_with_target(inputs, target);
  const bool stands_apart =
      now_ms == last_added_ms_ && !std::ranges::equal(target, last_added_target_);
  const ExampleId id =
      takes().add(store(), target_label, {row, target.size()}, now_ms, stands_apart);
  last_added_target_.assign(row.begin() + std::ssize(inputs), row.end());
  last_added_ms_ = now_ms;
  return id;
}

Takes::Open Regressor::add_to_recording(std::span<const Real> inputs, std::span<const Real> target,
                                        double now_ms) {
  const std::vector<Real> row = row_with_target(inputs, target);
  return takes().add_to_recording(store(), {row, target.size()}, now_ms);
}

}  // namespace discern
