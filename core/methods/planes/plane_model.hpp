#pragma once

#include "core/methods/model.hpp"
#include "core/methods/planes/plane.hpp"
#include "core/numeric/plane_bank.hpp"
#include "core/numeric/transform.hpp"

namespace discern {

// The largest of some planes, grouped by class.
class PlaneModel final : public Model {
 public:
  static constexpr std::string_view kind_name = "planes";
  struct Spec {
    Grid<double> planes;
    Starts starts;                       // of each class's planes; a class may have none
    std::vector<std::uint32_t> indices;  // each plane's index in its class; empty: 0, 1, 2, …
    // With `soft`, a class scores the sum of its terms in softmax(temper * planes).
    bool soft = false;
    float temper = 1;
    bool plain_prototypes = false;
    // Where the planes stand for prototypes: those, as centred features (NaN for a plane that was
    // set by hand), and the space in which they are near or far (no rows: the input's own).
    Grid<double> prototypes;
    Transform::Spec space;
  };

  explicit PlaneModel(Spec spec);
  // Gathers planes, each of class `first` and index `second`, in any order.
  static Spec arrange(std::vector<Plane> planes, std::size_t class_count);

  [[nodiscard]] const Spec& spec() const { return spec_; }
  // Whether the evidence is already tempered: with one plane for each class, there is nothing to
  // sum.
  [[nodiscard]] bool sums_terms() const { return spec_.soft && !one_plane_each_; }
  [[nodiscard]] std::size_t width() const override { return spec_.planes.columns - 1; }
  [[nodiscard]] std::size_t class_count() const override { return spec_.starts.size() - 1; }
  [[nodiscard]] std::size_t function_count() const override { return bank_.size(); }
  [[nodiscard]] std::size_t scratch_size() const override { return simd::room_for(bank_.size()); }
  [[nodiscard]] Decision decide(const Query& query) const noexcept override;
  [[nodiscard]] std::string_view kind() const override { return kind_name; }
  [[nodiscard]] nlohmann::json to_json() const override;
  static ModelPtr from_json(const nlohmann::json& json, std::size_t width, std::size_t classes);
  [[nodiscard]] std::vector<Plane> planes() const;

 private:
  [[nodiscard, gnu::noinline]] Decision decide_by_groups(const Query& query) const noexcept;

  Spec spec_;
  PlaneBank bank_;
  bool one_plane_each_;
};

// 0, 1, … count: groups of one.
Starts one_each(std::size_t count);

}  // namespace discern
