#pragma once

#include "core/methods/model.hpp"
#include "core/methods/planes/plane.hpp"
#include "core/numeric/plane_bank.hpp"

namespace discern {

// Each class is a combination of the signs of some functions.
class SignsModel final : public Model {
 public:
  static constexpr std::string_view kind_name = "signs";
  struct Spec {
    Grid<double> planes;
    std::vector<std::uint32_t> indices;  // each plane's column in the user's table
    Grid<std::int8_t> codes;             // a row for each class, a sign for each plane
  };

  explicit SignsModel(Spec spec);

  [[nodiscard]] const Spec& spec() const { return spec_; }
  [[nodiscard]] std::size_t width() const override { return spec_.planes.columns - 1; }
  [[nodiscard]] std::size_t class_count() const override { return classes_; }
  [[nodiscard]] std::size_t function_count() const override { return bank_.size(); }
  [[nodiscard]] std::size_t scratch_size() const override;
  [[nodiscard]] Decision decide(const Query& query) const noexcept override;
  [[nodiscard]] std::string_view kind() const override { return kind_name; }
  [[nodiscard]] nlohmann::json to_json() const override;
  static ModelPtr from_json(const nlohmann::json& json, std::size_t width, std::size_t classes);
  [[nodiscard]] std::vector<Plane> planes() const;

 private:
  [[nodiscard]] Decision decide_by_table(const Query& query) const noexcept;

  Spec spec_;
  std::size_t classes_;
  PlaneBank bank_;
  bool one_positive_each_;  // the default table, which needs no look-up
  // For each class, minus the sum over the signs that it objects to. Its inputs are how positive
  // each function is, then how negative.
  PlaneBank objections_;
};

}  // namespace discern
