#include "core/training/post_processing.hpp"

#include "core/methods/answering/blender.hpp"
#include "core/methods/answering/novelty_detector.hpp"
#include "core/methods/answering/parameters.hpp"
#include "core/methods/preparation/metric.hpp"
#include "core/training/blend_centres.hpp"
#include "core/training/novelty_calibration.hpp"

namespace discern {
namespace {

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
  if (lacks_blender(trained, settings))
    trained.blender =
        std::make_shared<Blender>(blender_of(set, metric_of(set, scaled, stop), stop));
}

double post_processing_work(const Shape& shape, const Settings& settings) {
  const double one =
      metric_work(shape, Settings().with(param::scale, static_cast<double>(Scale::whiten)));
  const auto folds = static_cast<double>(
      shape.examples > shape.classes ? std::min(novelty_folds, shape.examples) : 0);
  return (settings[param::reject] > 0 ? one * (2 + 1.5 * folds) : 0) +
         (settings[param::blend] != 0 ? one + blender_work(shape) : 0);
}

}  // namespace discern
