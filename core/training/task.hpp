#pragma once

#include <string_view>
#include <vector>

#include "core/data/dataset.hpp"
#include "core/data/settings.hpp"
#include "core/methods/trained_model.hpp"
#include "core/training/report.hpp"

namespace discern {

// All that one kind of learning differs in: its parameters, folds, loss, calibration and report.
// A task has no state, and lasts as long as the program. Work is a rough cost in nanoseconds.
class Task {
 public:
  // As stored in a lesson.
  [[nodiscard]] virtual std::string_view name() const = 0;
  [[nodiscard]] virtual std::vector<const Parameter*> parameters() const = 0;
  [[nodiscard]] virtual std::size_t most_classes() const = 0;
  // Nothing if it learns from lists.
  [[nodiscard]] virtual std::optional<Recording::Kind> recording_kind() const {
    return std::nullopt;
  }
  // Whether it learns outputs, and not labels.
  [[nodiscard]] virtual bool has_targets() const { return false; }

  // There must be at least one example. The same examples and settings give the same model.
  [[nodiscard]] virtual TrainedModel train(const Dataset& dataset, const Settings& settings,
                                           Effort effort, const Stop& stop) const = 0;
  [[nodiscard]] virtual double training_work(const Dataset& dataset, const Settings& settings,
                                             Effort effort) const = 0;
  // Whether a draft is so much quicker that it is worth a job of its own.
  [[nodiscard]] virtual bool has_drafts() const = 0;

  // Adds the post-processing that the settings ask for and the model lacks. It is never stored.
  virtual void complete(TrainedModel& model, const Dataset& dataset, const Settings& settings,
                        const Stop& stop) const = 0;
  [[nodiscard]] virtual bool is_complete(const TrainedModel& model,
                                         const Settings& settings) const = 0;
  [[nodiscard]] virtual double completion_work(const Dataset& dataset,
                                               const Settings& settings) const = 0;

  // Throws an Error if no example can be held out.
  [[nodiscard]] virtual Report cross_validate(const Dataset& dataset, const Settings& settings,
                                              const Stop& stop) const = 0;
  [[nodiscard]] virtual Report test(const TrainedModelPtr& model, const Dataset& dataset,
                                    const Table& table, const Settings& settings,
                                    const Stop& stop) const = 0;

 protected:
  ~Task() = default;
};

}  // namespace discern
