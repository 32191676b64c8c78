// Tables with a row for each frame.
#include "core/formats/column_names.hpp"
#include "core/formats/csv/csv_numbers.hpp"
#include "core/formats/csv/csv_rows.hpp"
#include "core/formats/movements/frame_columns.hpp"
#include "core/formats/movements/frame_times.hpp"
#include "core/formats/movements/movement_readers.hpp"

namespace discern {
namespace {

// Gathers rows into takes. The unit of time is known only once all have been seen.
class FrameReader {
 public:
  FrameReader(const CsvHead& head, FrameColumns columns, GivenLabel as)
      : columns_(std::move(columns)),
        as_(std::move(as)),
        commas_can_be_decimal_(head.delimiter != ','),
        decimal_mark_(head.delimiter) {
    if (columns_.time && head.header) unit_ms_ = time_unit_named(head.header->cell(*columns_.time));
  }

  void add(const CsvRows& row) {
    if (row.cells().size() > columns_.count) {
      fail("line ", row.line(), ": expected ", columns_.count, " cells, but got ",
           row.cells().size());
    }
    try {
      read(row);
    } catch (const Error& error) {
      fail(cell_position(row.line(), column_), ": ", error.what());
    }
  }

  void finish(Table& movements) && {
    decimal_mark_.check_certain();
    if (!unit_ms_) unit_ms_ = time_unit_of_steps(std::move(steps_));
    for (Take& take : takes_) {
      if (unit_ms_) {
        for (const double time : take.times) {
          const double ms = (time - take.times.front()) * *unit_ms_;
          take.movement.times_ms.push_back(static_cast<float>(std::min(ms, limits::magnitude)));
        }
      }
      try {
        if (take.movement.frames.rows() == 1 && !is_ignore(take.label))
          fail("it has only one frame; the rows of a take must follow each other, with one label");
        add_movement(movements, take.label, std::move(take.movement));
      } catch (const Error& error) {
        fail("the take from line ", take.line, ": ", error.what());
      }
    }
  }

 private:
  struct Take {
    std::size_t line;
    Label label;
    std::vector<std::string> names;  // its cells in the columns of takes
    Recording movement = {};
    std::vector<double> times = {};
  };

  std::string_view cell(const CsvRows& row, std::size_t column) {
    column_ = column;
    return row.cell(column);
  }

  void read(const CsvRows& row) {
    const Label label =
        as_ ? *as_ : label_in(cell(row, columns_.label.value()), commas_can_be_decimal_);
    std::vector<std::string> names;
    for (const std::size_t column : columns_.takes) names.emplace_back(row.cell(column));
    bool is_new = takes_.empty() || takes_.back().label != label || takes_.back().names != names;
    const std::optional<double> time = read_time(row, is_new);
    is_new = is_new || (time && starts_again(*time));
    if (is_new) {
      limits::check(takes_.size() + 1, 1, 1);
      takes_.push_back({row.line(), label, std::move(names)});
    }
    Take& take = takes_.back();
    if (!is_new && time.has_value() == take.times.empty())
      fail("some frames of this take have a time, and some have none");
    if (time && !is_new && *time > take.times.back()) steps_.push_back(*time - take.times.back());
    if (time) take.times.push_back(*time);
    if (columns_.rate && !row.cell(*columns_.rate).empty())
      take.movement.rate = static_cast<float>(feature_in_cell(cell(row, *columns_.rate)));
    take.movement.frames.columns = columns_.channels.size();
    for (const std::size_t column : columns_.channels) {
      take.movement.frames.values.push_back(static_cast<float>(feature_in_cell(cell(row, column))));
      decimal_mark_.see(row.cell(column), row.line(), column);
    }
  }

  std::optional<double> read_time(const CsvRows& row, bool is_new_take) {
    const std::string_view words = columns_.time ? cell(row, *columns_.time) : "";
    if (words.empty()) return std::nullopt;
    const std::optional<CellTime> given = time_in(words);
    if (!given || std::abs(given->count) > 1e20)
      fail("got ", excerpt(words), "; expected a time, such as 20, 20 ms or 12:30:05.250");
    if (!given->unit_ms) return given->count;
    if (!unit_ms_) unit_ms_ = given->unit_ms;
    const double time = given->count * (*given->unit_ms / *unit_ms_);
    const double day = 24 * 60 * 60 * 1000 / *unit_ms_;
    const bool is_past_midnight = is_clock_time(words) && !is_new_take &&
                                  !takes_.back().times.empty() &&
                                  time < takes_.back().times.back() - day / 2;
    return time + (is_past_midnight ? day : 0);
  }

  // Whether the clock went back to where the take began, as in files that were joined.
  [[nodiscard]] bool starts_again(double time) const {
    const std::vector<double>& times = takes_.back().times;
    if (times.empty() || time >= times.back()) return false;
    if (time > times.front()) fail("the time goes backwards within a take");
    return true;
  }

  FrameColumns columns_;
  GivenLabel as_;
  bool commas_can_be_decimal_;
  DecimalMark decimal_mark_;
  std::optional<double> unit_ms_;
  std::vector<double> steps_;
  std::vector<Take> takes_;
  std::size_t column_ = 0;  // that is being read
};

}  // namespace

void read_frame_rows(std::string_view csv, const CsvHead& head, const GivenLabel& as,
                     bool overrides, MovementFiles& files) {
  FrameColumns columns = find_frame_columns(head);
  if (!as && !columns.label) {
    fail("found frames of ", columns.channels.size(), " but no labels; name a column 'label', ",
         "or add 'as LABEL' if the file is one movement");
  }
  if (as && !overrides && columns.label && head.header &&
      names_the_label(head.header->cell(*columns.label))) {
    fail_as_labelled();
  }
  if (files.channels.empty()) files.channels = columns.channel_names;
  columns.match(files.channels);
  if (files.movements.size() == 0) files.left_out = columns.left_out;
  FrameReader frames(head, std::move(columns), as);
  for (CsvRows rows(csv, head.delimiter); rows.next();) {
    if (rows.line() >= head.examples.front().line) frames.add(rows);
  }
  std::move(frames).finish(files.movements);
}

}  // namespace discern
