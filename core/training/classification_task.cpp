#include "core/training/classification_task.hpp"

#include "core/methods/answering/parameters.hpp"
#include "core/methods/catalogue.hpp"
#include "core/training/audit.hpp"
#include "core/training/example_indexing.hpp"
#include "core/training/post_processing.hpp"
#include "core/training/train.hpp"

namespace discern {
namespace {

class ClassificationTask final : public Task {
 public:
  [[nodiscard]] std::string_view name() const override { return method->name; }
  [[nodiscard]] std::size_t most_classes() const override { return method->most_classes; }
  [[nodiscard]] bool has_drafts() const override { return method->members > 1; }

  [[nodiscard]] std::vector<const Parameter*> parameters() const override {
    std::vector<const Parameter*> all(method->parameters.begin(), method->parameters.end());
    all.insert(all.end(), param::learning.begin(), param::learning.end());
    all.insert(all.end(), param::answering.begin(), param::answering.end());
    return all;
  }

  [[nodiscard]] TrainedModel train(const Dataset& dataset, const Settings& settings, Effort effort,
                                   const Stop& stop) const override {
    if (shape_of(dataset).classes > most_classes()) {
      fail("too many classes to train; the limit for this method is ", most_classes());
    }
    return discern::train(dataset, *method, settings, effort, stop);
  }

  [[nodiscard]] double training_work(const Dataset& dataset, const Settings& settings,
                                     Effort effort) const override {
    return discern::training_work(shape_of(dataset), *method, settings, effort);
  }

  void complete(TrainedModel& model, const Dataset& dataset, const Settings& settings,
                const Stop& stop) const override {
    if (lacks_index_of(dataset, model, settings))
      model.example_index = index_lists(dataset, settings, stop);
    if (has_post_processing(model, settings)) return;
    const TrainingSet set = training_set_of(dataset, settings, stop, model.centre);
    add_post_processing(model, set, settings, stop);
  }

  [[nodiscard]] bool is_complete(const TrainedModel& model,
                                 const Settings& settings) const override {
    return has_post_processing(model, settings) && !lacks_index(model, settings);
  }

  [[nodiscard]] double completion_work(const Dataset& dataset,
                                       const Settings& settings) const override {
    return post_processing_work(shape_of(dataset), settings) +
           list_indexing_work(dataset, settings);
  }

  [[nodiscard]] Report cross_validate(const Dataset& dataset, const Settings& settings,
                                      const Stop& stop) const override {
    return audit(dataset, *method, settings, stop);
  }

  [[nodiscard]] Report test(const TrainedModelPtr& model, const Dataset& dataset,
                            const Table& table, const Settings& settings,
                            const Stop& stop) const override {
    return test_on(table, model, dataset.classes(), Abstention::of(settings), stop);
  }

  const Method* method = nullptr;
};

}  // namespace

const Task& classification_task(const Method& method) {
  static const auto tasks = [] {
    std::array<ClassificationTask, all_methods.size()> made;
    for (std::size_t i = 0; i < made.size(); ++i) made.at(i).method = all_methods.at(i);
    return made;
  }();
  return tasks.at(std::ranges::find(all_methods, &method) - all_methods.begin());
}

}  // namespace discern
