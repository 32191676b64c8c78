#include "core/training/novelty_calibration.hpp"

#include "core/methods/parameters.hpp"
#include "core/methods/preparation/search_space.hpp"
#include "core/numeric/sampling.hpp"
#include "core/training/folds.hpp"
#include "core/training/lone_classes.hpp"

namespace discern {
namespace {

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
  for (Fold& fold : make_folds(set, novelty_folds)) {
    if (nearests.size() >= enough_held_out) break;
    // Distances within one take say nothing about the next take.
    std::erase_if(fold.held_out, [&](std::uint32_t row) { return set.is_lone[set.classes[row]]; });
    if (fold.held_out.empty()) continue;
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

// Returns false if the held-out examples show no spread.
bool calibrate(NoveltyDetector& detector, const TrainingSet& set,
               const std::vector<NoveltyDetector::Nearest>& nearests) {
  // Means of distances, not of their squares, which a few strays would rule.
  std::vector<double> sums(set.class_count());
  std::vector<double> counts(set.class_count());
  double total = 0;
  for (const NoveltyDetector::Nearest& seen : nearests) {
    sums[seen.class_index] += std::sqrt(seen.distance);
    total += std::sqrt(seen.distance);
    ++counts[seen.class_index];
  }
  if (!(total > 1e-6 * static_cast<double>(nearests.size()))) return false;
  const double usual = total / static_cast<double>(nearests.size());
  for (std::size_t c = 0; c < set.class_count(); ++c) {
    constexpr double prior = 5;  // a class with few nearests leans on all the others
    detector.reaches.push_back(
        static_cast<float>(std::pow((sums[c] + prior * usual) / (counts[c] + prior), 2)));
  }
  // A held-out example lacks one of its class to be near to, which shows where there are few.
  const double each = static_cast<double>(set.size()) / static_cast<double>(set.class_count());
  const auto correction = static_cast<float>(each / (each + 0.7));
  for (const NoveltyDetector::Nearest& seen : nearests)
    detector.genuine.push_back(correction * detector.novelty(seen));
  std::sort(detector.genuine.begin(), detector.genuine.end());
  return true;
}

// A tracker that has lost its subject sends zeros. They obey every linear relation between the
// features, so whitening can put them near the examples. Among few features, zeros are ordinary.
void mark_blank(NoveltyDetector& detector, const TrainingSet& set) {
  constexpr std::size_t least_features = 8;
  constexpr float share = 0.1F;  // of the way to the nearest example
  if (set.width() < least_features) return;
  for (const Real centre : set.centre) detector.blank.push_back(static_cast<float>(-centre));
  const Row blank = as_column(detector.blank).transpose();
  detector.blank_radius =
      share * share * (as_matrix(set.x).rowwise() - blank).rowwise().squaredNorm().minCoeff();
}

}  // namespace

NoveltyDetector calibrated_detector(const TrainingSet& set, const Settings& settings,
                                    const Stop& stop) {
  const bool all_lone = std::ranges::find(set.is_lone, false) == set.is_lone.end();
  NoveltyDetector detector = all_lone && !is_textbook(settings)
                                 ? detector_of_lone_classes(set, stop)
                                 : detector_of(set, settings, stop);
  const bool calibrated = calibrate(detector, set, held_out_nearests(set, settings, stop));
  detector.lone_radii = guessed_radii(detector, set, calibrated, stop);
  mark_blank(detector, set);
  return detector;
}

}  // namespace discern
