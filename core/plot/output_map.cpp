#include "core/plot/output_map.hpp"

#include "core/methods/regress/regression_model.hpp"
#include "core/plot/main_axes.hpp"
#include "core/simd/buffer.hpp"

namespace discern {
namespace {

Map::Shading shading_of(const Dataset& examples, std::size_t output) {
  if (examples.size() == 0) return {output};
  if (output >= examples.outputs()) {
    fail("there is no output ", output, " to show; they count from 0 to ", examples.outputs() - 1);
  }
  Map::Shading shading{output, HUGE_VAL, -HUGE_VAL};
  examples.for_each([&](const Example& example) {
    shading.least = std::min<double>(shading.least, example.target()[output]);
    shading.most = std::max<double>(shading.most, example.target()[output]);
  });
  return shading;
}

std::size_t shade_of(double value, const Map::Shading& shading) {
  constexpr double shades = Map::Shading::shades;
  if (shading.most == shading.least) return 0;
  const double share = (value - shading.least) / (shading.most - shading.least);
  return static_cast<std::size_t>(std::clamp(share * shades, 0.0, shades - 1));
}

void show_inputs(Map& map, const Dataset& sample, const Map::Request& request) {
  if (sample.size() == 0) return map.show_features({0, 0}, {0, 1});
  ExactMatrix inputs(sample.size(), sample.inputs());
  Index row = 0;
  sample.for_each([&](const Example& example) {
    std::ranges::copy(example.inputs(), inputs.row(row++).begin());
  });
  const Eigen::RowVectorXd mean = inputs.colwise().mean();
  if (!request.features && sample.inputs() > 2 && sample.size() > 1) {
    return show_main_axes(map, inputs, mean);
  }
  const std::array<std::size_t, 2> first{0, std::min<std::size_t>(1, sample.inputs() - 1)};
  map.show_features({mean.begin(), mean.end()}, request.features.value_or(first));
}

std::vector<Map::Mark> shaded_marks(const Map& map, const Dataset& sample,
                                    const Map::Shading& shading) {
  std::vector<Map::Mark> marks;
  sample.for_each([&](const Example& example) {
    marks.push_back(
        map.place_of(example.inputs(), shade_of(example.target()[shading.output], shading)));
  });
  return marks;
}

}  // namespace

Map make_output_map(const Dataset& examples, const TrainedModelPtr& trained,
                    const Map::Request& request, const Stop& stop) {
  const Map::Shading shading = shading_of(examples, request.output);
  const Dataset sample = sample_of_classes(examples, most_marks);
  Map map;
  map.shading = shading;
  show_inputs(map, sample, request);
  map.fit(shaded_marks(map, sample, shading), request.range);
  map.examples = shaded_marks(map, sample, shading);
  map.regions.assign(Map::side * Map::side, Map::nothing);
  if (!trained) return map;

  const RegressionModel& model = *trained->regression;
  simd::Buffer scratch(model.scratch_size());
  std::vector<Real> outputs(model.outputs());
  for (std::size_t cell = 0; cell < map.regions.size(); ++cell) {
    stop.check();
    model.predict(map.input_of_cell(cell), false, scratch.data(), outputs);
    map.regions[cell] = static_cast<std::int32_t>(shade_of(outputs[shading.output], shading));
  }
  return map;
}

}  // namespace discern
