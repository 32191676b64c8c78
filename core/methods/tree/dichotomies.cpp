#include "core/methods/tree/dichotomies.hpp"

namespace discern {
namespace {

// The planes that a node weighs, and the rows of each set that it judges them on.
constexpr std::size_t most_nominees = 512;
constexpr std::size_t judging_rows = 32;
constexpr std::size_t deciding_rows = 1024;
constexpr std::size_t most_refit_rows = 512;

std::span<const std::int8_t> row_of(const Sides& sides, Index row) {
  return {sides.row(row).data(), static_cast<std::size_t>(sides.cols())};
}

// A plane settles its own pair, however they overlap. So every node leaves fewer sets on each side,
// and the tree ends.
void settle_own_pairs(Sides& sides, std::span<const Pair> pairs) {
  for (Index p = 0; p < sides.rows(); ++p) {
    sides(p, pairs[p].positive) = 1;
    sides(p, pairs[p].negative) = -1;
  }
}

// The first of the rows that separate the most pairs, among those that `allowed` accepts.
template <class Allowed>
Index most_separating(const Sides& sides, const ExampleSets& sets, Allowed allowed) {
  Index best = 0;
  std::size_t most = 0;
  for (Index p = 0; p < sides.rows(); ++p) {
    if (const std::size_t count = pairs_separated(row_of(sides, p), sets);
        count > most && allowed(p)) {
      most = count;
      best = p;
    }
  }
  return best;
}

std::size_t name_of(const ExampleSets& sets, Pair pair) {
  return std::size_t{sets[pair.positive].index} << 16U | sets[pair.negative].index;
}

}  // namespace

Dichotomies::Dichotomies(const Matrix& x, std::span<const float> weights, const ExampleSets& sets,
                         const LinearSolver& solver, const Settings& settings, const Stop& stop)
    : x_(x),
      weights_(weights),
      all_sets_(sets),
      solver_(solver),
      criterion_(settings.as<Criterion>(param::criterion)),
      minimize_(settings[param::minimize] != 0),
      refit_(settings[param::refit] != 0 && !minimize_),
      stop_(stop) {
  if (!minimize_) return;
  const std::vector<Pair> pairs = rival_pairs(sets);
  const Matrix planes = planes_between(sets, pairs);
  Sides sides = structure_matrix(planes, x, sets, 4 * judging_rows, stop);
  settle_own_pairs(sides, pairs);
  const Rows kept = fewest_planes(sides, pairs, stop);
  cover_ = gather_rows(planes, kept);
  cover_sides_ = sides(kept, Eigen::indexing::all);
}

Matrix Dichotomies::means_of(const ExampleSets& sets) const {
  Matrix means(sets.size(), x_.cols());
  for (Index s = 0; s < means.rows(); ++s) {
    means.row(s) = group_means(gather_rows(x_, sets[s].rows), {}, 1).cast<float>();
  }
  return means;
}

// The closest first.
std::vector<Pair> Dichotomies::closest_pairs(const ExampleSets& sets, std::size_t most) const {
  const Matrix means = means_of(sets);
  const std::vector<Pair> pairs = rival_pairs(sets);
  std::vector<std::pair<float, std::size_t>> distances;
  distances.reserve(pairs.size());
  for (const Pair& pair : pairs) {
    distances.emplace_back((means.row(pair.positive) - means.row(pair.negative)).squaredNorm(),
                           distances.size());
  }
  std::vector<std::pair<float, std::size_t>> least(std::min(most, pairs.size()));
  std::partial_sort_copy(distances.begin(), distances.end(), least.begin(), least.end());
  std::vector<Pair> closest;
  closest.reserve(least.size());
  for (const auto& [distance, index] : least) closest.push_back(pairs[index]);
  return closest;
}

Matrix Dichotomies::planes_between(const ExampleSets& sets, std::span<const Pair> pairs) {
  Matrix planes(pairs.size(), x_.cols());
  if (refit_) {
    // The winner will be fitted anyway, so the plane halfway between the means can stand for it.
    const Matrix means = means_of(sets);
    const Index width = x_.cols() - 1;
    for (Index p = 0; p < planes.rows(); ++p) {
      const auto positive = means.row(pairs[p].positive).head(width);
      const auto negative = means.row(pairs[p].negative).head(width);
      planes.row(p).head(width) = (positive - negative).normalized();
      planes(p, width) = -planes.row(p).head(width).dot(positive + negative) / 2;
    }
    return planes;
  }
  for (Index p = 0; p < planes.rows(); ++p) {
    Row& plane = fitted_[name_of(sets, pairs[p])];
    if (plane.size() == 0) {
      plane = solver_.separate(x_, weights_, all_sets_[sets[pairs[p].positive].index].rows,
                               all_sets_[sets[pairs[p].negative].index].rows);
    }
    planes.row(p) = plane;
  }
  return planes;
}

Dichotomy Dichotomies::choose(const ExampleSets& sets) {
  if (minimize_) return choose_from_cover(sets);
  std::vector<Pair> pairs;
  if (criterion_ == Criterion::closest) {
    pairs = closest_pairs(sets, 1);
  } else {
    const std::vector<Pair> rivals = rival_pairs(sets);
    for (const std::uint32_t p : thinned(first_rows(rivals.size()), most_nominees)) {
      pairs.push_back(rivals[p]);
    }
  }
  const Matrix planes = planes_between(sets, pairs);
  Index best = 0;
  if (pairs.size() > 1) {
    Sides sides = structure_matrix(planes, x_, sets, judging_rows, stop_);
    settle_own_pairs(sides, pairs);
    best = most_separating(sides, sets, [](Index) { return true; });
  }
  const Pair pair = pairs[best];
  Dichotomy chosen{planes.row(best), {}, name_of(sets, pair)};
  const auto place_sets = [&] {
    Sides sides = structure_matrix(chosen.plane, x_, sets, deciding_rows, stop_);
    settle_own_pairs(sides, {&pair, 1});
    chosen.sides.assign(sides.data(), sides.data() + sides.size());
  };
  place_sets();
  // A refitted plane may clear sets that were cut, and then those get their say too.
  for (int round = 0; refit_ && round < 2; ++round) {
    const std::vector<std::int8_t> before = chosen.sides;
    refit(chosen, sets);
    place_sets();
    if (chosen.sides == before) break;
  }
  return chosen;
}

void Dichotomies::refit(Dichotomy& dichotomy, const ExampleSets& sets) const {
  Rows positive;
  Rows negative;
  for (std::size_t s = 0; s < sets.size(); ++s) {
    if (dichotomy.sides[s] == 0) continue;
    Rows& side = dichotomy.sides[s] > 0 ? positive : negative;
    const Rows rows = thinned(sets[s].rows, most_refit_rows);
    side.insert(side.end(), rows.begin(), rows.end());
  }
  dichotomy.plane = solver_.separate(x_, weights_, positive, negative);
  dichotomy.name.reset();
}

Dichotomy Dichotomies::choose_from_cover(const ExampleSets& sets) const {
  Rows columns;
  for (const ExampleSet& set : sets) columns.push_back(set.index);
  const Sides sides = cover_sides_(Eigen::indexing::all, columns);
  std::optional<Pair> urgent;
  if (criterion_ == Criterion::closest) urgent = closest_pairs(sets, 1)[0];
  const Index best = most_separating(sides, sets, [&](Index p) {
    return !urgent || sides(p, urgent->positive) * sides(p, urgent->negative) < 0;
  });
  return {cover_.row(best), {row_of(sides, best).begin(), row_of(sides, best).end()}, best};
}

}  // namespace discern
