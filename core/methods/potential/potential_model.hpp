#pragma once

#include "core/methods/model.hpp"
#include "core/numeric/transform.hpp"

namespace discern {

// A linear machine on the potentials exp(-|u - z|²) that some centres z spread.
class PotentialModel final : public Model {
 public:
  static constexpr std::string_view kind_name = "potential";
  struct Spec {
    Transform::Spec space;  // u, with the width folded in
    Grid<double> centres;   // the planes 2 u·z - z·z
    Grid<double> weights;   // for each class, w… b over the potentials
  };

  explicit PotentialModel(Spec spec);

  [[nodiscard]] const Spec& spec() const { return spec_; }
  [[nodiscard]] std::size_t width() const override { return transform_.inputs(); }
  [[nodiscard]] std::size_t class_count() const override { return weights_.size(); }
  [[nodiscard]] std::size_t function_count() const override {
    return centres_.size() + weights_.size();
  }
  [[nodiscard]] std::size_t scratch_size() const override {
    return simd::room_for(outputs_) + simd::room_for(centres_.size());
  }
  [[nodiscard]] Decision decide(const Query& query) const noexcept override;
  [[nodiscard]] std::string_view kind() const override { return kind_name; }
  [[nodiscard]] nlohmann::json to_json() const override;
  static ModelPtr from_json(const nlohmann::json& json, std::size_t width, std::size_t classes);

 private:
  Spec spec_;
  Transform transform_;
  std::size_t outputs_;
  PlaneBank centres_;
  PlaneBank weights_;
};

}  // namespace discern
