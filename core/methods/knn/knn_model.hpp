#pragma once

#include "core/methods/model.hpp"
#include "core/numeric/neighbours.hpp"
#include "core/numeric/transform.hpp"

namespace discern {

// The k nearest examples vote, each by its class's weight over its squared distance.
class KnnModel final : public Model {
 public:
  static constexpr std::string_view kind_name = "knn";
  static constexpr std::size_t most_neighbours = 100;

  KnnModel(Transform transform, Neighbours neighbours, std::size_t k,
           std::vector<float> class_weights);

  [[nodiscard]] std::size_t width() const override { return transform_.inputs(); }
  [[nodiscard]] std::size_t class_count() const override { return class_weights_.size(); }
  [[nodiscard]] std::size_t function_count() const override { return neighbours_.size(); }
  [[nodiscard]] std::size_t scratch_size() const override {
    return simd::room_for(transform_.outputs());
  }
  [[nodiscard]] Decision decide(const Query& query) const noexcept override;
  [[nodiscard]] std::string_view kind() const override { return kind_name; }
  [[nodiscard]] nlohmann::json to_json() const override;
  static ModelPtr from_json(const nlohmann::json& json, std::size_t width, std::size_t classes);

 private:
  Transform transform_;
  Neighbours neighbours_;
  std::size_t k_;
  std::vector<float> class_weights_;
};

}  // namespace discern
