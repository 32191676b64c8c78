// [discern.forest]: extremely randomised trees vote.
#include "core/methods/catalogue.hpp"
#include "core/methods/forest/tree_grower.hpp"
#include "core/methods/preparation/metric.hpp"

namespace discern {
namespace {

// A tree has at most a leaf for each of its rows, so these bound a forest's time and size.
constexpr std::size_t most_tree_rows = 20'000;
constexpr std::size_t most_forest_rows = 2'000'000;
constexpr std::size_t least_class_rows = 8;
static_assert(2 * (most_tree_rows + least_class_rows * limits::classes) <= TreeList::most_nodes);

std::size_t rows_per_tree(std::size_t examples, const Settings& settings) {
  return std::min(
      {examples, most_tree_rows, most_forest_rows / settings.as<std::size_t>(param::trees)});
}

// A leaf holds one class whatever its rows weigh, so only sampling can balance the votes.
std::size_t most_class_rows(const TrainingSet& set) {
  constexpr std::size_t enough_for_a_shape = 64;
  return set.balanced ? std::max(enough_for_a_shape, std::ranges::min(set.counts)) : set.size();
}

Grid<float> feature_columns(const Matrix& points, const Stop& stop) {
  Grid<float> columns(points.cols(), points.rows());
  for (Index row = 0; row < points.rows(); ++row) {
    stop.check();
    for (Index f = 0; f < points.cols(); ++f) columns.row(f)[row] = points(row, f);
  }
  return columns;
}

CalibratedModel fit_forest(const TrainingSet& set, const Settings& settings, const Stop& stop) {
  const Metric& metric = metric_of(set, settings, stop);
  const Grid<float> columns = feature_columns(metric.apply(as_matrix(set.x), stop), stop);
  const std::vector<Rows> by_class = set.rows_by_class();
  const std::size_t most = most_class_rows(set);
  std::size_t usable = 0;
  for (const std::size_t count : set.counts) usable += std::min(count, most);
  const std::uint64_t quota = rows_per_tree(usable, settings);
  std::mt19937 random(settings.as<unsigned>(param::seed));
  TreeGrower grower(columns, random, stop);
  TreeList trees;
  for (std::size_t tree = 0; tree < settings.as<std::size_t>(param::trees); ++tree) {
    stop.check();
    Rows rows;
    std::vector<TreeGrower::Run> runs;
    for (const Rows& own : by_class) {
      const auto share = static_cast<std::size_t>(std::min(own.size(), most) * quota / usable);
      const std::size_t size = std::min(own.size(), std::max(least_class_rows, share));
      std::ranges::copy(size < own.size() ? sample_of(own, size, random) : own,
                        std::back_inserter(rows));
      runs.push_back(
          {set.classes[own[0]], static_cast<std::uint32_t>(size),
           set.weights[own[0]] * static_cast<float>(own.size()) / static_cast<float>(size)});
    }
    grower.grow(std::move(rows), std::move(runs), trees);
  }
  return {std::make_shared<ForestModel>(Transform(metric.transform()), trees, set.width(),
                                        set.class_count())};
}

Candidates forest_candidates(const Settings& settings, const Shape& /*shape*/) {
  return each_scale(forest_method, settings);
}

double forest_work(const Shape& shape, const Settings& settings) {
  const auto rows = static_cast<double>(rows_per_tree(shape.examples, settings));
  return metric_work(shape, settings) +
         settings[param::trees] * rows * std::log2(rows + 1) * (10 + 3 * std::sqrt(shape.features));
}

constexpr std::array forest_parameters{&param::trees};

}  // namespace

constinit const Method forest_method{.name = "forest",
                                     .parameters = forest_parameters,
                                     .candidates = forest_candidates,
                                     .fit = fit_forest,
                                     .work = forest_work};

}  // namespace discern
