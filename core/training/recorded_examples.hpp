#pragma once

#include <functional>
#include <vector>

#include "core/training/report.hpp"

namespace discern {

// The takes of a dataset of recordings, and the recordings that must set nothing off.
struct RecordedExamples {
  std::vector<Example> takes;
  std::vector<RecordingPtr> ignored;
  const Classes& classes;

  explicit RecordedExamples(const Dataset& dataset);

  // Of the classes that have takes, which are a model's classes.
  [[nodiscard]] std::vector<ClassKey> keys() const;
  // For each take, the place of its class among those.
  [[nodiscard]] std::vector<std::int32_t> model_classes() const;
};

// Names a recording, by the present classes.
using RecordingJudge = std::function<Answer(const Recording&)>;

// Each fold leaves out a share of every class that has more than one take, and has `learn` make a
// judge of the rest. Throws an Error if there is no such class.
Report cross_validate_recordings(
    const Dataset& dataset, const std::function<RecordingJudge(const RecordedExamples&)>& learn);

}  // namespace discern
