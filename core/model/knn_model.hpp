#pragma once

#include "core/model/model.hpp"
#include "core/model/neighbours.hpp"
#include "core/model/transform.hpp"

namespace discern {

// The k nearest examples vote, each by its class's weight over its squared distance.
class KnnModel : public Model {
 public:
  static constexpr std::size_t most_neighbours = 100;

  KnnModel(Transform transform, Neighbours neighbours, std::size_t k,
           std::vector<float> class_weights);

  [[nodiscard]] const Transform& transform() const { return transform_; }
  [[nodiscard]] const Neighbours& neighbours() const { return neighbours_; }
  [[nodiscard]] std::size_t k() const { return k_; }
  [[nodiscard]] const std::vector<float>& class_weights() const { return class_weights_; }

  [[nodiscard]] std::size_t width() const override { return transform_.inputs(); }
  [[nodiscard]] std::size_t class_count() const override { return class_weights_.size(); }
  [[nodiscard]] std::size_t function_count() const override { return neighbours_.size(); }
  [[nodiscard]] std::size_t scratch_size() const override {
    return simd::room_for(transform_.outputs());
  }
  [[nodiscard]] Verdict decide(const Query& query) const noexcept override;

 private:
  Transform transform_;
  Neighbours neighbours_;
  std::size_t k_;
  std::vector<float> class_weights_;
};

}  // namespace discern
