#pragma once

#include "core/methods/model.hpp"
#include "core/numeric/plane_bank.hpp"

namespace discern {

// Each class is a few clusters, each a Student's t distribution with a covariance of its own. The
// class of the likeliest cluster wins.
class QuadraticModel final : public Model {
 public:
  static constexpr std::string_view kind_name = "quadratic";
  struct Spec {
    // For each cluster, a plane per feature. Their squares sum to the squared Mahalanobis distance.
    Grid<double> planes;
    std::vector<float> peaks;  // for each cluster, the evidence at its mean
    Starts starts;             // of each class's clusters
  };

  explicit QuadraticModel(Spec spec) : spec_(std::move(spec)), planes_(spec_.planes) {}

  [[nodiscard]] std::size_t width() const override { return spec_.planes.columns - 1; }
  [[nodiscard]] std::size_t class_count() const override { return spec_.starts.size() - 1; }
  [[nodiscard]] std::size_t function_count() const override { return planes_.size(); }
  [[nodiscard]] std::size_t scratch_size() const override {
    return simd::room_for(planes_.size()) + simd::room_for(spec_.peaks.size());
  }
  [[nodiscard]] Decision decide(const Query& query) const noexcept override;
  [[nodiscard]] std::string_view kind() const override { return kind_name; }
  [[nodiscard]] nlohmann::json to_json() const override;
  static ModelPtr from_json(const nlohmann::json& json, std::size_t width, std::size_t classes);

 private:
  Spec spec_;
  PlaneBank planes_;
};

}  // namespace discern
