#include "core/training/post_processing.hpp"

#include "core/methods/answering/blender.hpp"
#include "core/methods/answering/novelty_detector.hpp"
#include "core/methods/answering/parameters.hpp"
#include "core/methods/preparation/search_space.hpp"
#include "core/numeric/sampling.hpp"
#include "core/training/folds.hpp"

namespace discern {
namespace {

// Many folds, because with fewer examples left to be near to, genuine inputs would look stranger.
constexpr std::size_t novelty_folds = 8;
constexpr std::size_t enough_held_out = 3000;

NoveltyDetector detector_of(const TrainingSet& set, const Settings& settings, const Stop& stop) {
  const Metric metric = search_space(set, metric_of(set, settings, stop), stop);
  const Matrix points = metric.apply(as_matrix(set.x), stop);
  return {Transform(metric.transform()),
          Neighbours({points.data(), set.x.values.size()}, set.classes, stop)};
}

std::vector<NoveltyDetector::Nearest> held_out_nearests(const TrainingSet& set,
                                                        const Settings& settings,
                                                        const Stop& stop) {
  std::vector<NoveltyDetector::Nearest> nearests;
  simd::Buffer x(simd::room_for(set.width()));
  simd::Buffer scratch(x.size());
  // A huge set is dense enough for one fold to tell.
  const std::size_t each =
      set.size() > 100'000 ? enough_held_out : enough_held_out / novelty_folds + 1;
  for (const Fold& fold : make_folds(set, novelty_folds)) {
    if (nearests.size() >= enough_held_out) break;
    const NoveltyDetector detector = detector_of(TrainingSet(set, fold.kept, stop), settings, stop);
    for (const std::uint32_t row : thinned(fold.held_out, each)) {
      stop.check();
      std::copy_n(set.x.row(row).begin(), set.width(), x.begin());
      nearests.push_back(detector.nearest_to(x.data(), scratch.data()));
    }
  }
  std::erase_if(nearests,
                [](const NoveltyDetector::Nearest& seen) { return !std::isfinite(seen.distance); });
  return nearests;
}

// Where the examples show no spread at all, a class reaches a third of the way to the next.
float guessed_reach(const NoveltyDetector& detector, const TrainingSet& set) {
  const Grid<float> points = detector.examples.points();
  const Matrix means = group_means(as_matrix(points), set.classes, set.class_count()).cast<float>();
  float closest = HUGE_VALF;
  for (Index c = 1; c < means.rows(); ++c) {
    const Eigen::VectorXf gaps =
        (means.topRows(c).rowwise() - means.row(c)).rowwise().squaredNorm();
    closest = std::min(closest, (gaps.array() > 0).select(gaps, HUGE_VALF).minCoeff());
  }
  return closest < HUGE_VALF ? closest / 9 : 1;
}

NoveltyDetector calibrated_detector(const TrainingSet& set, const Settings& settings,
                                    const Stop& stop) {
  NoveltyDetector detector = detector_of(set, settings, stop);
  const std::vector<NoveltyDetector::Nearest> nearests = held_out_nearests(set, settings, stop);
  // Means of distances, not of their squares, which a few strays would rule.
  std::vector<double> sums(set.class_count());
  std::vector<double> counts(set.class_count());
  double total = 0;
  for (const NoveltyDetector::Nearest& seen : nearests) {
    sums[seen.class_index] += std::sqrt(seen.distance);
    total += std::sqrt(seen.distance);
    ++counts[seen.class_index];
  }
  if (!(total > 1e-6 * static_cast<double>(nearests.size()))) {
    const float reach = guessed_reach(detector, set);
    detector.reaches.assign(set.class_count(), reach);
    detector.genuine = {detector.novelty({reach / 2, 0, 4 * reach})};
    return detector;
  }
  const double usual = total / static_cast<double>(nearests.size());
  for (std::size_t c = 0; c < set.class_count(); ++c) {
    constexpr double prior = 5;  // a class with few nearests leans on all the others
    detector.reaches.push_back(
        static_cast<float>(std::pow((sums[c] + prior * usual) / (counts[c] + prior), 2)));
  }
  for (const NoveltyDetector::Nearest& seen : nearests)
    detector.genuine.push_back(detector.novelty(seen));
  std::sort(detector.genuine.begin(), detector.genuine.end());
  return detector;
}

bool lacks_detector(const TrainedModel& trained, const Settings& settings) {
  return settings[param::reject] > 0 && !trained.novelty_detector;
}

bool lacks_blender(const TrainedModel& trained, const Settings& settings) {
  return settings[param::blend] != 0 && !trained.blender;
}

}  // namespace

bool has_post_processing(const TrainedModel& trained, const Settings& settings) {
  return !lacks_detector(trained, settings) && !lacks_blender(trained, settings);
}

void add_post_processing(TrainedModel& trained, const TrainingSet& set, const Settings& settings,
                         const Stop& stop) {
  const Settings scaled = settings.is_auto(param::scale)
                              ? settings.with(param::scale, static_cast<double>(Scale::whiten))
                              : settings;
  if (lacks_detector(trained, settings))
    trained.novelty_detector =
        std::make_shared<NoveltyDetector>(calibrated_detector(set, scaled, stop));
  if (!lacks_blender(trained, settings)) return;
  const Metric& metric = metric_of(set, scaled, stop);
  const Matrix means = group_means(as_matrix(set.x), set.classes, set.class_count()).cast<float>();
  trained.blender = std::make_shared<Blender>(Transform(metric.transform()),
                                              to_grid(metric.apply(means, stop)), set.keys);
}

double post_processing_work(const Shape& shape, const Settings& settings) {
  const double one =
      metric_work(shape, Settings().with(param::scale, static_cast<double>(Scale::whiten)));
  const auto folds = static_cast<double>(
      shape.examples > shape.classes ? std::min(novelty_folds, shape.examples) : 0);
  return one * ((settings[param::reject] > 0 ? 2 + 1.5 * folds : 0) +
                (settings[param::blend] != 0 ? 1 : 0));
}

}  // namespace discern
