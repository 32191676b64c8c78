#include "core/methods/knn/knn_model.hpp"
#include "core/methods/stored_model.hpp"

namespace discern {

Json KnnModel::to_json() const {
  return {{"space", space_to_json(transform_.spec())},
          {"points", pack(neighbours_.points().values)},
          {"classes", pack(neighbours_.classes())},
          {"k", k_},
          {"class_weights", pack(class_weights_)}};
}

ModelPtr KnnModel::from_json(const Json& json, std::size_t width, std::size_t /*classes*/) {
  const std::vector<float> points = unpack<float>(json.at("points"));
  const std::vector<std::int32_t> classes = unpack<std::int32_t>(json.at("classes"));
  std::vector<float> weights = unpack<float>(json.at("class_weights"));
  const std::size_t k = count_of(json.at("k"), KnnModel::most_neighbours);
  require(k > 0 && !classes.empty() && points.size() == classes.size() * width &&
              all_within(points, -HUGE_VALF, HUGE_VALF) &&
              all_within(classes, 0, static_cast<int>(weights.size()) - 1),
          "points");
  return std::make_shared<KnnModel>(Transform(space_in(json.at("space"), width)),
                                    Neighbours(points, classes, Stop()), k, std::move(weights));
}

}  // namespace discern
