#include <faiss/IndexFlat.h>

#include "tests/bench/peers.hpp"

// From OpenMP, whose header only some compilers have.
extern "C" void omp_set_num_threads(int count);

namespace discern::testing {

Measurement measure_faiss(const PeerData& data) {
  using Count = faiss::Index::idx_t;
  omp_set_num_threads(1);
  faiss::IndexFlatL2 index(static_cast<Count>(data.train.width));
  Measurement result{.name = "faiss, flat"};
  result.training_seconds =
      time_once([&] {
        index.add(static_cast<Count>(data.train.size()), data.train.numbers.data());
      }).wall;
  measure_decisions(result, data.test, [&](std::size_t row) {
    Count nearest = 0;
    float distance = 0;
    index.search(1, data.test.row(row), 1, &distance, &nearest);
    return data.train.classes[nearest];
  });
  return result;
}

std::vector<RankingTime> rank_with_faiss(const PeerData& data,
                                         const std::vector<std::size_t>& counts) {
  using Count = faiss::Index::idx_t;
  omp_set_num_threads(1);
  faiss::IndexFlatL2 index(static_cast<Count>(data.train.width));
  index.add(static_cast<Count>(data.train.size()), data.train.numbers.data());
  std::vector<RankingTime> times;
  for (const std::size_t count : counts) {
    std::vector<Count> rows(count);
    std::vector<float> squares(count);
    times.push_back(time_ranking(data.test.size(), [&](std::size_t row) {
      index.search(1, data.test.row(row), static_cast<Count>(count), squares.data(), rows.data());
      return std::sqrt(squares.back());
    }));
  }
  return times;
}

}  // namespace discern::testing
