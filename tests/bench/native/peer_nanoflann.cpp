#include <cstdint>
#include <nanoflann.hpp>
#include <optional>

#include "tests/bench/peers.hpp"

namespace discern::testing {
namespace {

// The training rows, as nanoflann asks for them. A Width of -1 is known only at run time.
template <int Width>
struct PointCloud {
  const PeerRows& rows;

  [[nodiscard]] std::size_t kdtree_get_point_count() const { return rows.size(); }
  [[nodiscard]] float kdtree_get_pt(std::size_t row, std::size_t feature) const {
    return rows.numbers[row * (Width > 0 ? Width : rows.width) + feature];
  }
  template <class Bounds>
  bool kdtree_get_bbox(Bounds& /*bounds*/) const {
    return false;
  }
};

template <int Width, class Distance>
Measurement measure_kd_tree(const PeerData& data, std::size_t leaf_size) {
  using Tree = nanoflann::KDTreeSingleIndexAdaptor<Distance, PointCloud<Width>, Width>;
  const PointCloud<Width> cloud{data.train};
  std::optional<Tree> tree;
  Measurement result{.name = text("nanoflann, leaves of ", leaf_size)};
  result.training_seconds = time_once([&] {
                              tree.emplace(static_cast<int>(data.train.width), cloud,
                                           nanoflann::KDTreeSingleIndexAdaptorParams(leaf_size));
                            }).wall;
  measure_decisions(result, data.test, [&](std::size_t row) {
    std::uint32_t nearest = 0;
    float distance = 0;
    tree->knnSearch(data.test.row(row), 1, &nearest, &distance);
    return data.train.classes[nearest];
  });
  return result;
}

template <int Width>
Measurement fastest_kd_tree(const PeerData& data) {
  using Unrolled = nanoflann::L2_Adaptor<float, PointCloud<Width>>;
  using Simple = nanoflann::L2_Simple_Adaptor<float, PointCloud<Width>>;
  std::vector<Measurement> tried;
  for (const std::size_t leaf_size : {4, 8, 16, 32, 64}) {
    tried.push_back(measure_kd_tree<Width, Unrolled>(data, leaf_size));
    tried.push_back(measure_kd_tree<Width, Simple>(data, leaf_size));
  }
  return std::ranges::min(tried, {}, &Measurement::decision_ns);
}

}  // namespace

Measurement measure_nanoflann(const PeerData& data) {
  return data.train.width == 16 ? fastest_kd_tree<16>(data) : fastest_kd_tree<-1>(data);
}

}  // namespace discern::testing
