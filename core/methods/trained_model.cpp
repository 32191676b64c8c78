#include "core/methods/trained_model.hpp"

#include "core/methods/regress/regression_model.hpp"

namespace discern {

TrainedModel TrainedModel::of_regression(RegressionModelPtr model, const Dataset& dataset) {
  TrainedModel trained;
  trained.keys = {dataset.classes()[0].key};
  trained.methods = {"regress"};
  trained.cost.fill(static_cast<float>(model->function_count()));
  trained.regression = std::move(model);
  return trained;
}

bool TrainedModel::can_answer_for(const Dataset& dataset) const {
  const auto is_left = [&](ClassKey key) { return dataset.classes().find_key(key).has_value(); };
  if (std::ranges::none_of(keys, is_left)) return false;
  if (analysis) return dataset.channels() == channels;
  if (regression) {
    return dataset.inputs() == regression->inputs() && dataset.outputs() == regression->outputs();
  }
  return dataset.size() == 0 || dataset.width() == centre.size();
}

}  // namespace discern
