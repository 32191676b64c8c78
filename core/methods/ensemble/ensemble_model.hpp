#pragma once

#include "core/methods/model.hpp"

namespace discern {

// The mean of several models' probabilities.
class EnsembleModel final : public Model {
 public:
  static constexpr std::string_view kind_name = "ensemble";
  explicit EnsembleModel(std::vector<CalibratedModel> members) : members_(std::move(members)) {}

  [[nodiscard]] std::size_t width() const override { return members_[0].model->width(); }
  [[nodiscard]] std::size_t class_count() const override { return classes_; }
  [[nodiscard]] std::size_t function_count() const override;
  [[nodiscard]] std::size_t scratch_size() const override;
  [[nodiscard]] Decision decide(const Query& query) const noexcept override;
  [[nodiscard]] std::string_view kind() const override { return kind_name; }
  [[nodiscard]] nlohmann::json to_json() const override;
  static ModelPtr from_json(const nlohmann::json& json, std::size_t width, std::size_t classes);

 private:
  std::vector<CalibratedModel> members_;
  std::size_t classes_ = members_[0].model->class_count();
};

}  // namespace discern
