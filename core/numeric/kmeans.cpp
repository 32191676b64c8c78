#include "core/numeric/kmeans.hpp"

#include <numeric>

#include "core/simd/buffer.hpp"
#include "core/simd/kernels.hpp"

namespace discern {
namespace {

constexpr int lloyd_rounds = 8;

// Greedy k-means++: each new centre is the best of a few rows, drawn by their squared distance from
// the centres so far. So no tight cluster is left without a centre.
Matrix spread_centres(const Matrix& x, std::size_t count, std::mt19937& random, const Stop& stop) {
  constexpr std::size_t tries = 4;
  const Eigen::ArrayXf lengths = x.rowwise().squaredNorm();
  std::vector<std::uint32_t> chosen;
  Eigen::ArrayXf distances = Eigen::ArrayXf::Constant(x.rows(), 4 * lengths.maxCoeff() + 1);
  std::vector<double> running(x.rows());
  while (chosen.size() < count) {
    stop.check();
    std::inclusive_scan(distances.begin(), distances.end(), running.begin(), std::plus(), 0.0);
    if (!(running.back() > 0)) break;
    std::array<std::uint32_t, tries> drawn{};
    for (std::uint32_t& row : drawn) {
      const double mark = running.back() * std::ldexp(static_cast<double>(random()), -32);
      row = static_cast<std::uint32_t>(std::upper_bound(running.begin(), running.end() - 1, mark) -
                                       running.begin());
    }
    Matrix tried = times_transposed(gather_rows(x, drawn), x);
    for (Index t = 0; t < tried.rows(); ++t) {
      auto row = tried.row(t).transpose().array();
      row = lengths + lengths[drawn[t]] - 2 * row;
      // What is left of a zero after rounding is no distance.
      row = (row > 1e-6F * lengths).select(row.min(distances), 0);
    }
    Index best = 0;
    tried.rowwise().sum().minCoeff(&best);
    distances = tried.row(best).transpose();
    distances[drawn[best]] = 0;
    chosen.push_back(drawn[best]);
  }
  return gather_rows(x, chosen);
}

}  // namespace

std::vector<std::int32_t> nearest_centres(const MatrixRef& x, const MatrixRef& centres,
                                          const Stop& stop) {
  const Row halves = centres.rowwise().squaredNorm().transpose() / 2;
  std::vector<std::int32_t> nearest;
  simd::Buffer room(simd::room_for(centres.rows()));
  in_row_blocks(x.rows(), stop, [&](Index first, Index count) {
    const Matrix products = times_transposed(x.middleRows(first, count), centres);
    for (Index i = 0; i < count; ++i) {
      Eigen::Map<Row>(room.data(), halves.size()) = products.row(i) - halves;
      nearest.push_back(
          static_cast<std::int32_t>(simd::kernels().best(room.data(), halves.size()).index));
    }
  });
  return nearest;
}

std::vector<std::int32_t> move_centres(const MatrixRef& x, Matrix& centres, int most_rounds,
                                       const Stop& stop) {
  std::vector<std::int32_t> members;
  for (int round = 0; round < most_rounds; ++round) {
    std::vector<std::int32_t> moved = nearest_centres(x, centres, stop);
    if (moved == members) break;
    members = std::move(moved);
    const Matrix means = group_means(x, members, centres.rows()).cast<float>();
    std::vector<bool> occupied(centres.rows());
    for (const std::int32_t member : members) occupied[member] = true;
    for (Index c = 0; c < centres.rows(); ++c) {
      if (occupied[c]) centres.row(c) = means.row(c);
    }
  }
  return members;
}

Matrix kmeans(Matrix x, std::size_t count, std::mt19937& random, const Stop& stop) {
  const Row mean = group_means(x, {}, 1).cast<float>();
  if (count == 1) return mean;
  x.rowwise() -= mean;  // keeps the expanded squares below from cancelling
  Matrix centres = spread_centres(x, count, random, stop);
  move_centres(x, centres, lloyd_rounds, stop);
  return centres.rowwise() + mean;
}

}  // namespace discern
