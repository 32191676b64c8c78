#include "core/training/recorded_examples.hpp"

namespace discern {
namespace {

constexpr std::size_t most_recording_folds = 5;

}  // namespace

RecordedExamples::RecordedExamples(const Dataset& dataset) : classes(dataset.classes()) {
  dataset.for_each([this](const Example& example) {
    if (is_ignore(classes[example.class_index].label)) {
      ignored.push_back(example.recording);
    } else {
      takes.push_back(example);
    }
  });
}

std::vector<ClassKey> RecordedExamples::keys() const {
  std::vector<ClassKey> found;
  for (std::size_t c = 0; c < classes.size(); ++c) {
    if (std::ranges::count(takes, c, &Example::class_index) > 0) found.push_back(classes[c].key);
  }
  return found;
}

std::vector<std::int32_t> RecordedExamples::model_classes() const {
  const std::vector<ClassKey> known = keys();
  std::vector<std::int32_t> places;
  places.reserve(takes.size());
  for (const Example& take : takes) {
    places.push_back(static_cast<std::int32_t>(
        std::ranges::find(known, classes[take.class_index].key) - known.begin()));
  }
  return places;
}

Report cross_validate_recordings(
    const Dataset& dataset, const std::function<RecordingJudge(const RecordedExamples&)>& learn) {
  const RecordedExamples all(dataset);
  Report report(all.classes);
  for (std::size_t fold = 0; fold < most_recording_folds; ++fold) {
    RecordedExamples kept = all;
    kept.takes.clear();
    std::vector<Example> held_out;
    std::vector<std::size_t> seen(all.classes.size());
    for (const Example& take : all.takes) {
      const bool is_lone = dataset.count(take.class_index) == 1;
      if (is_lone) report.unproven.insert(take.class_index);
      const bool is_out = !is_lone && seen[take.class_index]++ % most_recording_folds == fold;
      (is_out ? held_out : kept.takes).push_back(take);
    }
    if (held_out.empty()) continue;
    const RecordingJudge judge = learn(kept);
    for (const Example& take : held_out) report.count_held_out(take, judge(*take.recording));
  }
  if (report.total == 0)
    fail("'evaluate' needs a class with at least two takes, or a file to test on");
  report.rank_suspects();
  return report;
}

}  // namespace discern
