#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace discern {

// Rows of equal length, stored one after another.
template <class T>
struct Grid {
  std::size_t columns = 0;
  std::vector<T> values;

  Grid() = default;
  Grid(std::size_t row_count, std::size_t column_count)
      : columns(column_count), values(row_count * column_count) {}

  [[nodiscard]] std::size_t rows() const { return columns == 0 ? 0 : values.size() / columns; }
  [[nodiscard]] std::span<T> row(std::size_t i) { return {values.data() + i * columns, columns}; }
  [[nodiscard]] std::span<const T> row(std::size_t i) const {
    return {values.data() + i * columns, columns};
  }
  [[nodiscard]] std::vector<T> copy_row(std::size_t i) const {
    return {row(i).begin(), row(i).end()};
  }
  void add_row(std::span<const T> cells) {
    columns = cells.size();
    values.insert(values.end(), cells.begin(), cells.end());
  }
};

}  // namespace discern
