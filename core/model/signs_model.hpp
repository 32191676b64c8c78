#pragma once

#include "core/model/model.hpp"
#include "core/model/planes.hpp"

namespace discern {

// Each class is a combination of the signs of some functions.
class SignsModel : public Model {
 public:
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
  [[nodiscard]] Verdict decide(const Query& query) const noexcept override;
  [[nodiscard]] std::vector<Plane> planes() const override;

 private:
  [[nodiscard]] Verdict decide_by_table(const Query& query) const noexcept;

  Spec spec_;
  std::size_t classes_;
  PlaneBank bank_;
  bool one_positive_each_;  // the default table, which needs no look-up
  // For each class, minus the sum over the signs that it objects to. Its inputs are how positive
  // each function is, then how negative.
  PlaneBank objections_;
};

}  // namespace discern
