#include "core/methods/tree/cover.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <queue>

#include "core/numeric/sampling.hpp"

namespace discern {
namespace {

using Bits = std::vector<std::uint64_t>;
using BitSpan = std::span<const std::uint64_t>;

constexpr std::size_t largest_exact = 1024;
constexpr std::size_t most_branches = 100'000;

bool has_bit(BitSpan bits, std::size_t i) { return ((bits[i / 64] >> (i % 64)) & 1U) != 0; }

std::size_t common_bits(BitSpan a, BitSpan b) {
  std::size_t count = 0;
  for (std::size_t w = 0; w < a.size(); ++w) count += std::popcount(a[w] & b[w]);
  return count;
}

bool is_subset(BitSpan part, BitSpan whole) {
  return std::equal(part.begin(), part.end(), whole.begin(),
                    [](std::uint64_t a, std::uint64_t b) { return (a & ~b) == 0; });
}

Bits without(Bits bits, BitSpan removed) {
  for (std::size_t w = 0; w < bits.size(); ++w) bits[w] &= ~removed[w];
  return bits;
}

Bits union_of_rows(const BitMatrix& matrix) {
  Bits all(matrix.columns);
  for (std::size_t i = 0; i < matrix.values.size(); ++i) all[i % all.size()] |= matrix.values[i];
  return all;
}

// The given rows and columns, transposed.
BitMatrix flipped(const BitMatrix& matrix, const Rows& rows, const Rows& columns) {
  BitMatrix result(columns.size(), (rows.size() + 63) / 64);
  for (std::size_t r = 0; r < rows.size(); ++r) {
    for (std::size_t c = 0; c < columns.size(); ++c) {
      if (has_bit(matrix.row(rows[r]), columns[c])) result.row(c)[r / 64] |= 1ULL << (r % 64);
    }
  }
  return result;
}

// The rows that no other row makes needless. Of equal rows, the first stays.
template <class Dominates>
Rows undominated(const BitMatrix& matrix, Dominates dominates) {
  Rows kept;
  for (std::uint32_t row = 0; row < matrix.rows(); ++row) {
    const auto beats_row = [&](std::uint32_t k) {
      return dominates(matrix.row(k), matrix.row(row));
    };
    if (std::any_of(kept.begin(), kept.end(), beats_row)) continue;
    std::erase_if(kept, [&](std::uint32_t k) { return dominates(matrix.row(row), matrix.row(k)); });
    kept.push_back(row);
  }
  return kept;
}

// Always takes the row that covers the most of what is left. Gains only shrink, so a stale one is
// an upper bound, and few have to be counted again.
Rows greedy_cover(const BitMatrix& matrix, const Stop& stop) {
  Bits left = union_of_rows(matrix);
  std::priority_queue<std::pair<std::size_t, std::uint32_t>> gains;
  for (std::uint32_t row = 0; row < matrix.rows(); ++row) gains.emplace(SIZE_MAX, row);
  Rows cover;
  while (!gains.empty()) {
    stop.check();
    const std::uint32_t row = gains.top().second;
    gains.pop();
    const std::size_t gain = common_bits(matrix.row(row), left);
    if (gain == 0) continue;
    if (!gains.empty() && gain < gains.top().first) {
      gains.emplace(gain, row);
    } else {
      cover.push_back(row);
      left = without(std::move(left), matrix.row(row));
    }
  }
  return cover;
}

// Branch and bound, on a matrix without dominated rows or columns.
class ExactCover {
 public:
  ExactCover(const BitMatrix& matrix, const Rows& columns, const Stop& stop)
      : names_(first_rows(matrix.rows())),
        by_column_(flipped(matrix, names_, columns)),
        stop_(stop) {
    while (reduce()) stop.check();
    best_ = greedy_cover(by_row_, stop);
    hardest_first_ = first_rows(by_column_.rows());
    const auto choices = [&](std::uint32_t c) {
      return common_bits(by_column_.row(c), by_column_.row(c));
    };
    std::stable_sort(hardest_first_.begin(), hardest_first_.end(),
                     [&](std::uint32_t a, std::uint32_t b) { return choices(a) < choices(b); });
    branch(union_of_rows(by_row_));
  }

  [[nodiscard]] Rows cover() const { return renamed(best_); }

 private:
  [[nodiscard]] Rows renamed(Rows rows) const {
    for (std::uint32_t& row : rows) row = names_[row];
    return rows;
  }

  // A column is needless if covering another covers it too; a row, if another covers all it does.
  bool reduce() {
    const Rows columns = undominated(by_column_, is_subset);
    by_row_ = flipped(by_column_, columns, first_rows(names_.size()));
    const Rows rows = undominated(by_row_, [](BitSpan a, BitSpan b) { return is_subset(b, a); });
    const bool shrank = rows.size() < names_.size() || columns.size() < by_column_.rows();
    by_column_ = flipped(by_row_, rows, first_rows(columns.size()));
    names_ = renamed(rows);
    return shrank;
  }

  void branch(const Bits& left) {
    stop_.check();
    ++branches_;
    // Columns that share no row need a row each.
    Rows apart;
    Bits unused(by_column_.columns, ~0ULL);
    for (const std::uint32_t column : hardest_first_) {
      if (!has_bit(left, column) || !is_subset(by_column_.row(column), unused)) continue;
      apart.push_back(column);
      unused = without(std::move(unused), by_column_.row(column));
    }
    if (taken_.size() + apart.size() >= best_.size()) return;
    if (apart.empty()) {
      best_ = taken_;
      return;
    }
    std::vector<std::pair<std::size_t, std::uint32_t>> options;
    for (std::uint32_t row = 0; row < names_.size(); ++row) {
      if (has_bit(by_column_.row(apart[0]), row)) {
        options.emplace_back(common_bits(by_row_.row(row), left), row);
      }
    }
    std::sort(options.begin(), options.end(), std::greater());
    for (const auto& [gain, row] : options) {
      if (branches_ > most_branches) return;
      taken_.push_back(row);
      branch(without(left, by_row_.row(row)));
      taken_.pop_back();
    }
  }

  Rows names_;  // each remaining row's index in the whole matrix
  BitMatrix by_column_;
  BitMatrix by_row_;
  Rows hardest_first_;
  Rows taken_;
  Rows best_;
  std::size_t branches_ = 0;
  const Stop& stop_;
};

}  // namespace

std::vector<std::uint32_t> shortest_cover(const BitMatrix& matrix, const Stop& stop) {
  const Bits needed = union_of_rows(matrix);
  Rows columns = first_rows(64 * needed.size());
  std::erase_if(columns, [&](std::uint32_t column) { return !has_bit(needed, column); });
  if (columns.empty()) return {};
  const bool small = matrix.rows() <= largest_exact && columns.size() <= largest_exact;
  Rows cover = small ? ExactCover(matrix, columns, stop).cover() : greedy_cover(matrix, stop);
  std::sort(cover.begin(), cover.end());
  return cover;
}

}  // namespace discern
