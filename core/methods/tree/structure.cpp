#include "core/methods/tree/structure.hpp"

#include "core/methods/tree/cover.hpp"

namespace discern {
namespace {

constexpr float tolerated_share = 0.05F;

}  // namespace

Sides structure_matrix(const Matrix& planes, const Matrix& x, const ExampleSets& sets,
                       std::size_t sample, const Stop& stop) {
  using Counts = Eigen::Array<float, 1, Eigen::Dynamic>;
  Sides sides(planes.rows(), sets.size());
  for (Index s = 0; s < sides.cols(); ++s) {
    const Matrix points = gather_rows(x, thinned(sets[s].rows, sample));
    const auto size = static_cast<float>(points.rows());
    const float lean = size * (1 - 2 * tolerated_share);
    in_row_blocks(planes.rows(), stop, [&](Index first, Index count) {
      const Matrix values = times_transposed(points, planes.middleRows(first, count));
      // Positive rows less negative ones. A row within rounding of the plane counts for neither.
      Counts balance = Counts::Zero(count);
      for (Index i = 0; i < values.rows(); ++i) {
        balance += (1e4F * values.row(i).array()).max(-1.0F).min(1.0F);
      }
      for (Index p = 0; p < count; ++p) {
        sides(first + p, s) =
            static_cast<std::int8_t>((balance[p] >= lean ? 1 : 0) - (balance[p] <= -lean ? 1 : 0));
      }
    });
  }
  return sides;
}

std::vector<Pair> rival_pairs(const ExampleSets& sets) {
  std::vector<Pair> pairs = all_pairs(sets.size());
  std::erase_if(pairs, [&](const Pair& pair) {
    return sets[pair.positive].class_index == sets[pair.negative].class_index;
  });
  return pairs;
}

std::size_t pairs_separated(std::span<const std::int8_t> sides, const ExampleSets& sets) {
  std::size_t separated = 0;
  std::array<std::size_t, 3> seen{};     // by side
  std::array<std::size_t, 3> earlier{};  // of those, the sets of other classes
  for (std::size_t s = 0; s < sets.size(); ++s) {
    if (s > 0 && sets[s].class_index != sets[s - 1].class_index) earlier = seen;
    separated += earlier[1 - sides[s]] * static_cast<std::size_t>(sides[s] != 0);
    ++seen[1 + sides[s]];
  }
  return separated;
}

Rows fewest_planes(const Sides& sides, std::span<const Pair> pairs, const Stop& stop) {
  BitMatrix separates(sides.rows(), (pairs.size() + 63) / 64);
  for (Index plane = 0; plane < sides.rows(); ++plane) {
    stop.check();
    const std::int8_t* side = sides.row(plane).data();
    const std::span<std::uint64_t> bits = separates.row(plane);
    for (std::size_t p = 0; p < pairs.size(); ++p) {
      const bool apart = side[pairs[p].positive] * side[pairs[p].negative] < 0;
      bits[p / 64] |= static_cast<std::uint64_t>(apart) << (p % 64);
    }
  }
  return shortest_cover(separates, stop);
}

}  // namespace discern
