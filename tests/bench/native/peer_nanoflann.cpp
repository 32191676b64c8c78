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

// Keeps the faster time for each count.
template <int Width, class Distance>
void try_ranking(const PeerData& data, const std::vector<std::size_t>& counts,
                 std::size_t leaf_size, std::vector<RankingTime>& best) {
  const PointCloud<Width> cloud{data.train};
  const nanoflann::KDTreeSingleIndexAdaptor<Distance, PointCloud<Width>, Width> tree(
      static_cast<int>(data.train.width), cloud,
      nanoflann::KDTreeSingleIndexAdaptorParams(leaf_size));
  for (std::size_t c = 0; c < counts.size(); ++c) {
    std::vector<std::uint32_t> rows(counts[c]);
    std::vector<float> squares(counts[c]);
    const RankingTime time = time_ranking(data.test.size(), [&](std::size_t row) {
      tree.knnSearch(data.test.row(row), counts[c], rows.data(), squares.data());
      return std::sqrt(squares.back());
    });
    if (time.ns < best[c].ns) best[c] = time;
  }
}

template <int Width>
std::vector<RankingTime> fastest_rankings(const PeerData& data,
                                          const std::vector<std::size_t>& counts) {
  std::vector<RankingTime> best(counts.size());
  for (const std::size_t leaf_size : {8, 24, 64}) {
    try_ranking<Width, nanoflann::L2_Adaptor<float, PointCloud<Width>>>(data, counts, leaf_size,
                                                                        best);
    try_ranking<Width, nanoflann::L2_Simple_Adaptor<float, PointCloud<Width>>>(data, counts,
                                                                               leaf_size, best);
  }
  return best;
}

}  // namespace

std::vector<RankingTime> rank_with_nanoflann(const PeerData& data,
                                             const std::vector<std::size_t>& counts) {
  if (data.train.width == 6) return fastest_rankings<6>(data, counts);
  if (data.train.width == 13) return fastest_rankings<13>(data, counts);
  if (data.train.width == 27) return fastest_rankings<27>(data, counts);
  return fastest_rankings<-1>(data, counts);
}

Measurement measure_nanoflann(const PeerData& data) {
  return data.train.width == 16 ? fastest_kd_tree<16>(data) : fastest_kd_tree<-1>(data);
}

}  // namespace discern::testing
