#include "core/methods/regress/regression_model.hpp"
#include "core/methods/stored_model.hpp"

namespace discern {
namespace {

// With no larger numbers in its parts, nothing that a model computes overflows.
constexpr float largest_regression_part = 1e8F;
constexpr double largest_regression_scale = 100 * limits::magnitude;

template <class Scale>
Json scales_to_json(const std::vector<Scale>& scales) {
  Grid<double> rows;
  for (const auto& [a, b, c, d] : scales) rows.add_row(std::array{a, b, c, d});
  return pack(rows);
}

template <class Scale>
std::vector<Scale> scales_in(const Json& json, std::size_t most, const char* what) {
  const Grid<double> rows = unpack_grid<double>(json);
  require(rows.columns == 4 && rows.rows() > 0 && rows.rows() <= most, what);
  std::vector<Scale> scales;
  for (std::size_t i = 0; i < rows.rows(); ++i) {
    const std::span<const double> row = rows.row(i);
    const Scale& scale = scales.emplace_back(Scale{row[0], row[1], row[2], row[3]});
    require(all_within(row.first(3), -largest_regression_scale, largest_regression_scale) &&
                scale.low <= scale.high && scale.high <= largest_regression_scale,
            what);
  }
  return scales;
}

Grid<float> bounded_rows_in(const Json& json, std::size_t columns, const char* what) {
  Grid<float> rows = unpack_grid<float>(json);
  require(rows.columns == columns &&
              all_within(rows.values, -largest_regression_part, largest_regression_part),
          what);
  return rows;
}

}  // namespace

Json RegressionModel::to_json() const {
  return {{"inputs", scales_to_json(spec_.inputs)},
          {"outputs", scales_to_json(spec_.outputs)},
          {"potentials", pack(spec_.potentials)},
          {"centres", spec_.centres},
          {"weights", pack(spec_.weights)},
          {"plateaus", pack(spec_.plateaus)},
          {"reach", spec_.reach}};
}

RegressionModelPtr RegressionModel::from_json(const Json& json) {
  return with_json_errors([&json] {
    Spec spec;
    spec.inputs = scales_in<InputScale>(json.at("inputs"), limits::features, "inputs");
    for (const InputScale& input : spec.inputs) {
      require(std::abs(input.factor) * std::max(-input.low, input.high) <= largest_regression_part,
              "inputs");
    }
    spec.outputs = scales_in<OutputScale>(json.at("outputs"), limits::outputs, "outputs");
    const std::size_t width = spec.inputs.size();
    spec.potentials = bounded_rows_in(json.at("potentials"), width + 1, "potentials");
    spec.centres = count_of(json.at("centres"), spec.potentials.rows());
    require(spec.centres > 0, "centres");
    spec.weights =
        bounded_rows_in(json.at("weights"), width + spec.potentials.rows() + 1, "weights");
    require(spec.weights.rows() == spec.outputs.size(), "weights");
    spec.plateaus = bounded_rows_in(json.at("plateaus"), width + 1, "plateaus");
    spec.reach = factor_in(json.at("reach"));
    return std::make_shared<const RegressionModel>(std::move(spec));
  });
}

}  // namespace discern
