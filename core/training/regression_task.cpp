#include "core/training/regression_task.hpp"

#include "core/methods/parameters.hpp"
#include "core/methods/regress/parameters.hpp"
#include "core/methods/regress/regress.hpp"
#include "core/training/folds.hpp"

namespace discern {
namespace {

// Compares a model's outputs with the targets of rows.
class RegressionScore {
 public:
  RegressionScore(std::size_t outputs, const Settings& settings)
      : sums_(outputs), given_(outputs), clip_(settings[param::clip] != 0) {}

  void count(const RegressionModel& model, std::span<const Real> row) {
    scratch_.resize(model.scratch_size());
    model.predict(row.first(model.inputs()), clip_, scratch_.data(), given_);
    ++total_;
    for (std::size_t j = 0; j < sums_.size(); ++j) {
      const double target = row[model.inputs() + j];
      Sums& sums = sums_[j];
      sums.errors += (given_[j] - target) * (given_[j] - target);
      const double offset = target - sums.mean;
      sums.mean += offset / static_cast<double>(total_);
      sums.deviations += offset * (target - sums.mean);
    }
  }

  [[nodiscard]] Report report(const Classes& classes) const {
    Report report(classes);
    report.total = total_;
    for (const Sums& sums : sums_) {
      // Targets that never vary are either met or not.
      const double r2 =
          sums.deviations > 0 ? 1 - sums.errors / sums.deviations : (sums.errors == 0 ? 1 : 0);
      report.outputs.push_back({r2, std::sqrt(sums.errors / static_cast<double>(total_))});
      report.r2 += r2;
    }
    report.r2 /= static_cast<double>(sums_.size());
    return report;
  }

 private:
  struct Sums {
    double errors = 0;  // squared
    double mean = 0;
    double deviations = 0;  // squared, from that mean
  };

  std::vector<Sums> sums_;
  std::vector<Real> given_;
  simd::Buffer scratch_;
  std::size_t total_ = 0;
  bool clip_;
};

class RegressionTask final : public Task {
 public:
  [[nodiscard]] std::string_view name() const override { return "regress"; }
  [[nodiscard]] std::size_t most_classes() const override { return 1; }
  [[nodiscard]] bool has_targets() const override { return true; }
  [[nodiscard]] bool has_drafts() const override { return true; }
  [[nodiscard]] std::vector<const Parameter*> parameters() const override {
    return {&param::clip, &param::seed};
  }

  [[nodiscard]] TrainedModel train(const Dataset& dataset, const Settings& settings, Effort effort,
                                   const Stop& stop) const override {
    return TrainedModel::of_regression(
        fit_regression(dataset, settings.as<unsigned>(param::seed), effort, stop), dataset);
  }

  [[nodiscard]] double training_work(const Dataset& dataset, const Settings& /*settings*/,
                                     Effort effort) const override {
    return regression_work(dataset, effort);
  }

  void complete(TrainedModel& /*trained*/, const Dataset& /*dataset*/, const Settings& /*settings*/,
                const Stop& /*stop*/) const override {}
  [[nodiscard]] bool is_complete(const TrainedModel& /*trained*/,
                                 const Settings& /*settings*/) const override {
    return true;
  }
  [[nodiscard]] double completion_work(const Dataset& /*dataset*/,
                                       const Settings& /*settings*/) const override {
    return 0;
  }

  [[nodiscard]] Report cross_validate(const Dataset& dataset, const Settings& settings,
                                      const Stop& stop) const override {
    if (dataset.size() < 2) fail("there are too few examples to hold any out; add another");
    // A small lesson can spare only a little at a time.
    const std::size_t count = dataset.size() <= 1000 ? 10 : 5;
    RegressionScore score(dataset.outputs(), settings);
    for (const Fold& fold : make_folds(TrainingSet(dataset, false, Cleaning::none, stop), count)) {
      const RegressionModelPtr model = fit_regression(
          dataset.subset(fold.kept), settings.as<unsigned>(param::seed), Effort::full, stop);
      dataset.subset(fold.held_out).for_each([&](const Example& example) {
        stop.check();
        score.count(*model, example.features);
      });
    }
    return score.report(dataset.classes());
  }

  [[nodiscard]] Report test(const TrainedModelPtr& trained, const Dataset& dataset,
                            const Table& table, const Settings& settings,
                            const Stop& stop) const override {
    const RegressionModel& model = *trained->regression;
    if (table.outputs() != model.outputs()) fail_outputs(table.outputs(), model.outputs());
    if (table.inputs() != model.inputs()) fail_inputs(table.inputs(), model.inputs());
    RegressionScore score(model.outputs(), settings);
    for (std::size_t row = 0; row < table.size(); ++row) {
      stop.check();
      score.count(model, table.features(row));
    }
    return score.report(dataset.classes());
  }
};

}  // namespace

const Task& regression_task() {
  static const RegressionTask task;
  return task;
}

}  // namespace discern
