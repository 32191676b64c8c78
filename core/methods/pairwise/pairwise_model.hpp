#pragma once

#include "core/methods/model.hpp"
#include "core/methods/planes/plane.hpp"
#include "core/numeric/plane_bank.hpp"

namespace discern {

// One function for each pair of classes, positive on the side of the earlier one.
class PairwiseModel final : public Model {
 public:
  static constexpr std::string_view kind_name = "pairwise";
  struct Spec {
    std::size_t classes = 0;
    Grid<double> planes;               // in the order (0 1), (0 2), (1 2), (0 3), …
    std::vector<std::uint8_t> is_set;  // for each pair; the others' planes are zeros
  };

  explicit PairwiseModel(Spec spec);

  static constexpr std::size_t pair_count(std::size_t classes) {
    return classes * (classes - 1) / 2;
  }
  static constexpr std::size_t pair_index(std::size_t earlier, std::size_t later) {
    return pair_count(later) + earlier;
  }

  [[nodiscard]] const Spec& spec() const { return spec_; }
  [[nodiscard]] std::size_t width() const override { return spec_.planes.columns - 1; }
  [[nodiscard]] std::size_t class_count() const override { return spec_.classes; }
  [[nodiscard]] std::size_t function_count() const override;
  [[nodiscard]] std::size_t scratch_size() const override;
  [[nodiscard]] Decision decide(const Query& query) const noexcept override;
  [[nodiscard]] std::string_view kind() const override { return kind_name; }
  [[nodiscard]] nlohmann::json to_json() const override;
  static ModelPtr from_json(const nlohmann::json& json, std::size_t width, std::size_t classes);
  [[nodiscard]] std::vector<Plane> planes() const;

 private:
  [[nodiscard]] std::uint32_t vote(const Query& query) const noexcept;

  Spec spec_;
  PlaneRows rows_;  // for the knock-out
  PlaneBank bank_;  // for the vote
};

}  // namespace discern
