#pragma once

#include "core/model/model.hpp"

namespace discern {

// The mean of several models' probabilities.
class EnsembleModel : public Model {
 public:
  explicit EnsembleModel(std::vector<Fit> members) : members_(std::move(members)) {}

  [[nodiscard]] const std::vector<Fit>& members() const { return members_; }
  [[nodiscard]] std::size_t width() const override { return members_[0].model->width(); }
  [[nodiscard]] std::size_t class_count() const override { return classes_; }
  [[nodiscard]] std::size_t function_count() const override;
  [[nodiscard]] std::size_t scratch_size() const override;
  [[nodiscard]] Verdict decide(const Query& query) const noexcept override;

 private:
  std::vector<Fit> members_;
  std::size_t classes_ = members_[0].model->class_count();
};

}  // namespace discern
