#include "core/evaluate/companions.hpp"

#include "core/evaluate/folds.hpp"
#include "core/learn/sampling.hpp"
#include "core/learn/search_space.hpp"
#include "core/model/blender.hpp"
#include "core/model/guard.hpp"

namespace discern {
namespace {

// Many folds, because with fewer examples left to be near to, genuine inputs would look stranger.
constexpr std::size_t guard_folds = 8;
constexpr std::size_t enough_sightings = 3000;

Guard guard_of(const TrainingSet& set, const Settings& settings, const Stop& stop) {
  const Metric metric = search_space(set, metric_of(set, settings, stop), stop);
  const Matrix points = metric.apply(as_matrix(set.x), stop);
  return {Transform(metric.transform()),
          Neighbours({points.data(), set.x.values.size()}, set.classes, stop)};
}

std::vector<Guard::Sighting> held_out_sightings(const TrainingSet& set, const Settings& settings,
                                                const Stop& stop) {
  std::vector<Guard::Sighting> sightings;
  simd::Buffer x(simd::room_for(set.width()));
  simd::Buffer scratch(x.size());
  // A huge set is dense enough for one fold to tell.
  const std::size_t each =
      set.size() > 100'000 ? enough_sightings : enough_sightings / guard_folds + 1;
  for (const Fold& fold : make_folds(set, guard_folds)) {
    if (sightings.size() >= enough_sightings) break;
    const Guard guard = guard_of(TrainingSet(set, fold.kept, stop), settings, stop);
    for (const std::uint32_t row : thinned(fold.held_out, each)) {
      stop.check();
      std::copy_n(set.x.row(row).begin(), set.width(), x.begin());
      sightings.push_back(guard.sight(x.data(), scratch.data()));
    }
  }
  std::erase_if(sightings,
                [](const Guard::Sighting& seen) { return !std::isfinite(seen.distance); });
  return sightings;
}

// Where the examples show no spread at all, a class reaches a third of the way to the next.
float guessed_reach(const Guard& guard, const TrainingSet& set) {
  const Grid<float> points = guard.examples.points();
  const Matrix means = group_means(as_matrix(points), set.classes, set.class_count()).cast<float>();
  float closest = HUGE_VALF;
  for (Index c = 1; c < means.rows(); ++c) {
    const Eigen::VectorXf gaps =
        (means.topRows(c).rowwise() - means.row(c)).rowwise().squaredNorm();
    closest = std::min(closest, (gaps.array() > 0).select(gaps, HUGE_VALF).minCoeff());
  }
  return closest < HUGE_VALF ? closest / 9 : 1;
}

Guard calibrated_guard(const TrainingSet& set, const Settings& settings, const Stop& stop) {
  Guard guard = guard_of(set, settings, stop);
  const std::vector<Guard::Sighting> sightings = held_out_sightings(set, settings, stop);
  // Means of distances, not of their squares, which a few strays would rule.
  std::vector<double> sums(set.class_count());
  std::vector<double> counts(set.class_count());
  double total = 0;
  for (const Guard::Sighting& seen : sightings) {
    sums[seen.class_index] += std::sqrt(seen.distance);
    total += std::sqrt(seen.distance);
    ++counts[seen.class_index];
  }
  if (!(total > 1e-6 * static_cast<double>(sightings.size()))) {
    const float reach = guessed_reach(guard, set);
    guard.reaches.assign(set.class_count(), reach);
    guard.genuine = {guard.strangeness({reach / 2, 0, 4 * reach})};
    return guard;
  }
  const double usual = total / static_cast<double>(sightings.size());
  for (std::size_t c = 0; c < set.class_count(); ++c) {
    constexpr double prior = 5;  // a class with few sightings leans on all the others
    guard.reaches.push_back(
        static_cast<float>(std::pow((sums[c] + prior * usual) / (counts[c] + prior), 2)));
  }
  for (const Guard::Sighting& seen : sightings) guard.genuine.push_back(guard.strangeness(seen));
  std::sort(guard.genuine.begin(), guard.genuine.end());
  return guard;
}

}  // namespace

void add_companions(Machine& machine, const TrainingSet& set, const Settings& settings,
                    Companions wanted, const Stop& stop) {
  const Settings scaled = settings.is_auto(param::scale)
                              ? settings.with(param::scale, static_cast<double>(Scale::whiten))
                              : settings;
  if (wanted.guard) machine.guard = std::make_shared<Guard>(calibrated_guard(set, scaled, stop));
  if (!wanted.blender) return;
  const Metric& metric = metric_of(set, scaled, stop);
  const Matrix means = group_means(as_matrix(set.x), set.classes, set.class_count()).cast<float>();
  machine.blender = std::make_shared<Blender>(Transform(metric.transform()),
                                              to_grid(metric.apply(means, stop)), set.keys);
}

double companions_work(const Shape& shape, Companions wanted) {
  const double one =
      metric_work(shape, Settings().with(param::scale, static_cast<double>(Scale::whiten)));
  const auto folds = static_cast<double>(
      shape.examples > shape.classes ? std::min(guard_folds, shape.examples) : 0);
  return one * ((wanted.guard ? 2 + 1.5 * folds : 0) + (wanted.blender ? 1 : 0));
}

}  // namespace discern
