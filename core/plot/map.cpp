#include "core/plot/map.hpp"

#include "core/methods/planes/by_hand.hpp"
#include "core/methods/preparation/metric.hpp"
#include "core/numeric/sampling.hpp"
#include "core/plot/movement_map.hpp"
#include "core/plot/output_map.hpp"
#include "core/plot/sound_map.hpp"

namespace discern {
namespace {

std::vector<double> as_vector(const Eigen::RowVectorXd& row) { return {row.begin(), row.end()}; }

std::vector<double> feature_means(const Dataset& sample, std::size_t width) {
  std::vector<double> means(width);
  sample.for_each([&](const Example& example) {
    for (std::size_t f = 0; f < width; ++f)
      means[f] += example.features[f] / static_cast<double>(sample.size());
  });
  return means;
}

// The main axes of the whitened class means. A little of the examples' own spread supplies a second
// axis where there are only two classes.
void show_best_directions(Map& map, const Dataset& sample, const Stop& stop) {
  const TrainingSet set(sample, true, Cleaning::glitches, stop);
  const Metric metric(set, Scale::whiten, stop);
  const Matrix u = metric.apply(as_matrix(set.x), stop);
  const Matrix means = gather_rows(group_means(u, set.classes, set.class_count()).cast<float>(),
                                   thinned(first_rows(set.class_count()), 64));
  const Matrix some = gather_rows(u, thinned(first_rows(set.size()), 64));
  Matrix spread(means.rows() + some.rows(), u.cols());
  spread << means, 0.02F * some;
  Matrix axes = Matrix::Zero(2, u.cols());
  add_transposed_times(principal_axes(times_transposed(spread, spread)).topRows(2).transpose(),
                       spread, axes);
  for (Index a = 0; a < 2; ++a) {
    // An axis could point either way. This keeps the picture from flipping as examples are added.
    axes.row(a) = axes.row(a).normalized() * (axes.row(a).dot(means.row(0)) > 0 ? -1 : 1);
  }

  Matrix corners = Matrix::Zero(3, u.cols());
  corners.topRows(2) = axes;
  const ExactMatrix inputs = metric.pull_back(corners, stop).cast<double>();
  map.across = as_vector(inputs.row(0) - inputs.row(2));
  map.up = as_vector(inputs.row(1) - inputs.row(2));
  map.origin = as_vector(inputs.row(2));
  for (std::size_t f = 0; f < set.width(); ++f) map.origin[f] += set.centre[f];
  ExactMatrix planes = ExactMatrix::Zero(2, u.cols() + 1);
  planes.leftCols(u.cols()) = axes.cast<double>();
  const Grid<double> folded = metric.fold_into(planes);
  map.to_x.assign(folded.row(0).begin(), folded.row(0).end() - 1);
  map.to_y.assign(folded.row(1).begin(), folded.row(1).end() - 1);
}

void place_marks(Map& map, const Dataset& sample, const std::vector<Plane>& planes) {
  map.examples.clear();
  map.prototypes.clear();
  sample.for_each([&](const Example& example) {
    map.examples.push_back(map.place_of(example.features, example.class_index));
  });
  for (const std::uint32_t p : thinned(first_rows(planes.size()), most_marks)) {
    map.prototypes.push_back(map.place_of(std::span(planes[p].prototype), planes[p].first));
  }
}

// Values from 0 to 1 are shown so, which keeps the picture still while it is being clicked.
Map::Range range_of_marks(std::span<const Map::Mark> marks) {
  Map::Range range{HUGE_VAL, -HUGE_VAL, HUGE_VAL, -HUGE_VAL};
  for (const Map::Mark& mark : marks) {
    range = {std::min<double>(range[0], mark.x), std::max<double>(range[1], mark.x),
             std::min<double>(range[2], mark.y), std::max<double>(range[3], mark.y)};
  }
  for (const std::size_t low : {0, 2}) {
    const double margin = range[low + 1] > range[low] ? (range[low + 1] - range[low]) / 10 : 1;
    const bool is_unit = range[low] >= 0 && range[low + 1] <= 1;
    range[low] = is_unit ? 0 : range[low] - margin;
    range[low + 1] = is_unit ? 1 : range[low + 1] + margin;
  }
  return range;
}

std::int32_t region_of(const Answer& answer) {
  if (answer.kind == Answer::Kind::label) return static_cast<std::int32_t>(answer.class_index);
  return answer.kind == Answer::Kind::ambiguous ? Map::ambiguous : Map::nothing;
}

}  // namespace

std::vector<Real> Map::input_at(double x, double y) const {
  std::vector<Real> input(origin.size());
  for (std::size_t f = 0; f < input.size(); ++f)
    input[f] = static_cast<Real>(origin[f] + x * across[f] + y * up[f]);
  return input;
}

std::vector<Real> Map::input_of_cell(std::size_t cell) const {
  const auto middle = [](std::size_t index) { return (static_cast<double>(index) + 0.5) / side; };
  return input_at(middle(cell % side), 1 - middle(cell / side));
}

void Map::fit(std::span<const Mark> marks, const std::optional<Range>& wanted) {
  range = wanted.value_or(range_of_marks(marks));
  const auto [left, right, bottom, top] = range;
  for (std::size_t f = 0; f < origin.size(); ++f) {
    origin[f] += left * across[f] + bottom * up[f];
    across[f] *= right - left;
    up[f] *= top - bottom;
    to_x[f] /= right - left;
    to_y[f] /= top - bottom;
  }
}

void Map::show_features(std::vector<double> means, std::array<std::size_t, 2> shown) {
  const std::size_t width = means.size();
  if (const std::size_t last = std::max(shown[0], shown[1]); last >= width)
    fail("there is no feature ", last, " to show; they count from 0 to ", width - 1);
  features = shown;
  origin = std::move(means);
  across = up = std::vector<double>(width);
  origin[shown[0]] = origin[shown[1]] = 0;
  across[shown[0]] = 1;
  if (width > 1) up[shown[1]] = 1;
  to_x = across;
  to_y = up;
}

Dataset sample_of_classes(const Dataset& examples, std::size_t most) {
  std::vector<Rows> rows(examples.classes().size());
  std::uint32_t position = 0;
  examples.for_each(
      [&](const Example& example) { rows[example.class_index].push_back(position++); });
  Rows kept;
  for (const Rows& own : rows) {
    const Rows some = thinned(own, examples.size() <= most ? most : most / rows.size() + 1);
    kept.insert(kept.end(), some.begin(), some.end());
  }
  std::sort(kept.begin(), kept.end());
  return examples.subset(kept);
}

Map make_map(const Dataset& examples, const TrainedModelPtr& trained, const Abstention& abstention,
             const Map::Request& request, const Stop& stop) {
  const std::optional<Recording::Kind> kind =
      examples.size() > 0 ? examples.recording_kind() : request.recording_kind;
  if (kind == Recording::Kind::movement) return make_movement_map(examples, request, stop);
  if (kind == Recording::Kind::sound) return make_sound_map(examples, request, stop);
  if (request.has_targets) return make_output_map(examples, trained, request, stop);
  Decider decider(trained, examples.classes());
  const std::size_t known_width = std::max(examples.width(), decider.width());
  const std::size_t width = known_width > 0 ? known_width : 2;
  const Dataset sample = sample_of_classes(examples, most_marks);
  Map map;
  for (std::size_t c = 0; c < examples.classes().size(); ++c)
    map.labels.push_back(examples.classes()[c].label);

  if (request.features && known_width > 0) {
    map.show_features(feature_means(sample, width), *request.features);
  } else if (width > 2 && sample.size() > 1) {
    show_best_directions(map, sample, stop);
  } else {
    map.show_features(feature_means(sample, width), {0, std::min<std::size_t>(1, width - 1)});
  }

  std::vector<Plane> planes;
  if (decider.model()) {
    planes = textbook_planes(*trained, several_planes_per_class, examples.classes());
    std::erase_if(planes, [](const Plane& plane) { return plane.prototype.empty(); });
  }
  place_marks(map, sample, planes);
  map.fit(map.examples.empty() ? map.prototypes : map.examples, request.range);
  place_marks(map, sample, planes);

  for (std::size_t cell = 0; cell < Map::side * Map::side; ++cell) {
    stop.check();
    map.regions.push_back(region_of(decider.decide(map.input_of_cell(cell), abstention)));
  }
  return map;
}

}  // namespace discern
