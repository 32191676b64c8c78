#include <cstring>
#include <utility>

#include "core/base/grid.hpp"
#include "core/base/limits.hpp"
#include "core/formats/import/imports.hpp"
#include "core/formats/words.hpp"

namespace discern {
namespace {

template <class T>
T value_at(std::string_view bytes, std::size_t offset) {
  T value{};
  std::memcpy(&value, &bytes[offset], sizeof value);
  return value;
}

std::size_t word_at(std::string_view bytes, std::size_t index) {
  return value_at<std::uint32_t>(bytes, 4 * index);
}

// The bytes in each value, if the file's size fits the lengths that it states.
std::optional<std::size_t> binary_value_size(std::string_view bytes) {
  if (bytes.size() < 4 || word_at(bytes, 0) >= bytes.size() / 4) return std::nullopt;
  const std::size_t rows = word_at(bytes, 0);
  std::size_t values = 0;
  for (std::size_t row = 0; row < rows; ++row) values += word_at(bytes, 1 + row);
  for (const std::size_t size : {sizeof(float), sizeof(double)}) {
    if (bytes.size() == 4 + 4 * rows + size * values) return size;
  }
  return std::nullopt;
}

void add_database_row(Grid<Real>& rows, std::span<const Real> row) {
  if (rows.rows() > 0 && row.size() != rows.columns) {
    fail("row ", rows.rows(), " has ", row.size(), " features, but the rows before have ",
         rows.columns);
  }
  check_features(row);
  limits::check(rows.rows() + 1, row.size(), 0);
  rows.add_row(row);
}

Grid<Real> binary_database(std::string_view bytes, std::size_t value_size) {
  const std::size_t count = word_at(bytes, 0);
  Grid<Real> rows;
  std::vector<Real> row;
  for (std::size_t r = 0, at = 4 + 4 * count; r < count; ++r) {
    limits::check(count, word_at(bytes, 1 + r), 0);
    row.resize(word_at(bytes, 1 + r));
    for (Real& value : row) {
      value = static_cast<Real>(value_size == sizeof(float) ? value_at<float>(bytes, at)
                                                            : value_at<double>(bytes, at));
      at += value_size;
    }
    add_database_row(rows, row);
  }
  return rows;
}

Grid<Real> text_database(std::string_view bytes) {
  const auto numbers_of = [](std::string_view line) {
    std::vector<Real> row;
    for (std::string_view word; !(word = take_word(line)).empty();) {
      row.push_back(feature_in(word));
      limits::check(0, row.size(), 0);
    }
    return row;
  };
  std::vector<Real> heading;  // version 0.6 opens with the counts of rows and features
  Grid<Real> rows;
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::vector<Real> row = numbers_of(take_line(rest));
    if (row.empty()) continue;
    if (heading.empty() && rows.rows() == 1 && rows.columns == 2 &&
        rows.values[1] == static_cast<Real>(row.size()) && row.size() != 2) {
      heading = std::exchange(rows, {}).values;
    }
    add_database_row(rows, row);
  }
  if (heading.empty() && rows.columns == 2 && rows.values[1] == 2 &&
      rows.values[0] == static_cast<Real>(rows.rows() - 1)) {
    rows.values.erase(rows.values.begin(), rows.values.begin() + 2);
  }
  return rows;
}

std::vector<std::size_t> binary_clusters(std::string_view bytes, std::size_t rows) {
  const std::size_t words = bytes.size() / 4;
  // Version 0.6 has a member list for each cluster, later ones for each row.
  const auto fits = [&](std::size_t lists) {
    std::size_t total = 1 + rows + lists;
    for (std::size_t list = 0; list < lists && total <= words; ++list)
      total += word_at(bytes, 1 + rows + list);
    return 4 * total == bytes.size();
  };
  if (words <= rows || !(fits(rows) || fits(word_at(bytes, 0)))) {
    fail("the clusters file is not for a database of ", rows, " rows");
  }
  std::vector<std::size_t> clusters;
  for (std::size_t row = 0; row < rows; ++row) {
    clusters.push_back(word_at(bytes, 1 + row));
    if (clusters.back() >= word_at(bytes, 0))
      fail("row ", row, " is in a cluster that does not exist");
  }
  return clusters;
}

// Such as "rows 1-4, 9".
std::string rows_where(const std::vector<std::size_t>& mentions, bool (*holds)(std::size_t)) {
  std::string listed;
  for (std::size_t row = 0; row < mentions.size() && listed.size() < 60; ++row) {
    if (!holds(mentions[row])) continue;
    append_text(listed, listed.empty() ? "rows " : ", ", row);
    const std::size_t first = row;
    while (row + 1 < mentions.size() && holds(mentions[row + 1])) ++row;
    if (row > first) append_text(listed, '-', row);
  }
  return listed;
}

std::vector<std::size_t> text_clusters(std::string_view rest, std::size_t rows) {
  const bool old_layout = rest.find(';') != std::string_view::npos;
  if (old_layout) take_word(rest);  // the number of clusters
  std::vector<std::size_t> clusters(rows);
  std::vector<std::size_t> mentions(rows);
  for (std::size_t cluster = 0; !rest.empty();) {
    std::string_view line = take_line(rest);
    if (line.empty()) continue;
    if (line.ends_with(';')) line.remove_suffix(1);
    for (std::string_view word; !(word = take_word(line)).empty();) {
      const std::size_t row = count_in(word);
      if (row >= rows)
        fail("the clusters name row ", row, ", but the database has ", rows, " rows");
      clusters[row] = cluster;
      ++mentions[row];
    }
    ++cluster;
  }
  const std::string twice = rows_where(mentions, [](std::size_t count) { return count > 1; });
  const std::string never = rows_where(mentions, [](std::size_t count) { return count == 0; });
  if (!twice.empty() || !never.empty()) {
    fail("each row must be in one cluster, but ", twice.empty() ? "" : twice + " are in two",
         twice.empty() || never.empty() ? "" : " and ",
         never.empty() ? "" : never + " are in none");
  }
  return clusters;
}

}  // namespace

bool is_binary_timbreid(std::string_view bytes) { return binary_value_size(bytes).has_value(); }

Table parse_timbreid(std::string_view database, std::optional<std::string_view> clusters,
                     const GivenLabel& as) {
  const std::optional<std::size_t> value_size = binary_value_size(database);
  const Grid<Real> rows = value_size ? binary_database(database, *value_size)
                                     : text_database(without_byte_order_mark(database));
  if (rows.rows() == 0) return {};
  Table table;
  if (!clusters) {
    if (!as) fail_unlabelled(rows.rows(), rows.columns, timbreid_remedy);
    for (std::size_t row = 0; row < rows.rows(); ++row) table.add(*as, rows.row(row));
    return table;
  }
  const std::vector<std::size_t> labels =
      clusters->find('\0') != std::string_view::npos
          ? binary_clusters(*clusters, rows.rows())
          : text_clusters(without_byte_order_mark(*clusters), rows.rows());
  for (std::size_t row = 0; row < rows.rows(); ++row)
    table.add(static_cast<Real>(labels[row]), rows.row(row));
  return table;
}

}  // namespace discern
