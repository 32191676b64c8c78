#pragma once

#include "core/live/learner.hpp"
#include "core/live/predictors/list_predictor.hpp"
#include "core/methods/catalogue.hpp"
#include "core/training/classification_task.hpp"

namespace discern {

// A learner that names the class of a list.
class Classifier final : public Learner {
 public:
  explicit Classifier(const Method& method)
      : Learner(classification_task(method)), method_(method) {
    predictor_.follow(model(), examples(), settings());
  }

  [[nodiscard]] const Method& method() const { return method_; }

  // Adds of one label that follow closely form one take; `now_ms` is the host's clock.
  ExampleId add(const Label& label, std::span<const Real> features, double now_ms) {
    return takes().add(store(), label, features, now_ms);
  }

  // Once trained, these two neither allocate, lock nor wait. The features must be such as
  // check_features() accepts.
  [[gnu::always_inline]] Answer classify(std::span<const Real> features) {
    if (features.size() != predictor_.width()) check_width(features.size());
    return predictor_.classify(features);
  }
  // Leaves `hold` and `onchange` alone.
  [[gnu::always_inline]] Answer probe(std::span<const Real> features) {
    if (features.size() != predictor_.width()) check_width(features.size());
    return predictor_.probe(features);
  }

  [[nodiscard]] ListPredictor& predictor() { return predictor_; }

  // Throws an Error unless the examples, or else the model, have this many features.
  [[gnu::noinline]] void check_width(std::size_t width) const {
    if (examples().size() > 0) {
      if (width != examples().width()) fail_width(width, examples().width(), "examples");
    } else if (model() && width != predictor_.width()) {
      fail_width(width, predictor_.width(), "planes");
    }
  }

 private:
  void on_change(bool starts_over) override {
    if (starts_over) predictor_.reset();
    predictor_.follow(model(), examples(), settings());
  }

  const Method& method_;
  ListPredictor predictor_;
};

}  // namespace discern
