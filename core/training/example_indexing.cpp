#include "core/training/example_indexing.hpp"

#include "core/methods/answering/example_index.hpp"
#include "core/methods/answering/parameters.hpp"
#include "core/methods/preparation/search_space.hpp"

namespace discern {
namespace {

// Left to itself it z-scores. Whitening a corpus would make its faintest noise count as much as its
// pitch or its brightness.
Settings with_index_scale(const Settings& settings) {
  return settings.is_auto(param::scale)
             ? settings.with(param::scale, static_cast<double>(Scale::standard))
             : settings;
}

// It is not turned to suit the search, which would round the distances.
ExampleIndex::Space unscaled_space(const Dataset& examples, const Stop& stop) {
  Grid<double> rows;
  for (std::size_t f = 0; f < examples.width(); ++f) rows.add_row(std::array{1.0, 0.0});
  // Only numbers in double precision have digits to lose on their way to the search.
  return {std::is_same_v<Real, float> ? std::vector<Real>(examples.width())
                                      : round_centre(examples, stop),
          Transform({std::move(rows), false})};
}

ExampleIndex::Space scaled_space(const Dataset& examples, const Settings& settings,
                                 const Stop& stop) {
  const TrainingSet set = training_set_of(examples, settings, stop);
  const Metric metric = search_space(set, metric_of(set, settings, stop), stop);
  return {set.centre, Transform(metric.transform())};
}

}  // namespace

bool lacks_index(const TrainedModel& trained, const Settings& settings) {
  // A lesson of nothing but `ignore` has no classes, and nothing to find.
  return settings[param::nearest] > 0 && !trained.example_index && !trained.keys.empty();
}

bool lacks_index_of(const Dataset& examples, const TrainedModel& trained,
                    const Settings& settings) {
  return lacks_index(trained, settings) || (settings[param::nearest] > 0 && trained.example_index &&
                                            !trained.example_index->is_of(examples));
}

std::shared_ptr<const ExampleIndex> index_lists(const Dataset& examples, const Settings& settings,
                                                const Stop& stop) {
  if (is_textbook(settings)) return index_descriptions(examples, examples, stop);
  return std::make_shared<ExampleIndex>(
      examples, examples, scaled_space(examples, with_index_scale(settings), stop), stop);
}

std::shared_ptr<const ExampleIndex> index_descriptions(const Dataset& examples,
                                                       const Dataset& described, const Stop& stop) {
  return std::make_shared<ExampleIndex>(examples, described, unscaled_space(described, stop), stop);
}

double list_indexing_work(const Dataset& examples, const Settings& settings) {
  if (settings[param::nearest] == 0) return 0;
  return 3 * metric_work(shape_of(examples), with_index_scale(settings));
}

}  // namespace discern
