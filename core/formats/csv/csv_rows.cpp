#include "core/formats/csv/csv_rows.hpp"

#include <algorithm>
#include <bit>
#include <new>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"

namespace discern {
namespace {

// Leaves 256 bytes for each feature of the widest example.
constexpr std::size_t longest_row = std::size_t{1} << 22U;
// Leaves room for blank lines between the examples.
constexpr std::size_t most_lines = 4 * limits::examples;

}  // namespace

CsvRows::CsvRows(std::string_view csv, char delimiter)
    : unread_(csv), is_spaced_(delimiter == ' ') {
  // Never outgrown, so the views in cells_ stay valid.
  cell_bytes_.reserve(std::min(csv.size(), longest_row));
  csv_init(&parser_, 0);
  csv_set_delim(&parser_, static_cast<unsigned char>(delimiter));
}

CsvRows::~CsvRows() { csv_free(&parser_); }

bool CsvRows::next() {
  while (!unread_.empty()) {
    if (next_line_ > most_lines) fail("too many lines; the limit is ", most_lines);
    read_row();
    padded_width_ = cells_.size();
    while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
    if (!cells_.empty()) return true;
  }
  return false;
}

// libcsv counts no lines and cannot pause, so it is fed one line at a time.
void CsvRows::read_row() {
  cell_bytes_.clear();
  cells_.clear();
  line_ = next_line_;
  row_ended_ = false;
  // Lenient on the first line, for labels such as 12" tom.
  csv_set_opts(&parser_, CSV_REPALL_NL);
  for (std::size_t room = longest_row; !row_ended_;) {
    if (unread_.empty()) {
      if (csv_fini(&parser_, on_cell, on_row_end, this) != 0) fail_on_quote();
      return;
    }
    const std::string_view line = take_line(room);
    room -= line.size();
    // The callbacks must not allocate: an exception cannot pass through C.
    cells_.reserve(std::bit_ceil(cells_.size() + line.size() + 1));
    if (csv_parse(&parser_, line.data(), line.size(), on_cell, on_row_end, this) < line.size()) {
      if (csv_error(&parser_) != CSV_EPARSE) throw std::bad_alloc();
      fail_on_quote();
    }
    // Strict from then on, so that a stray quote cannot swallow the rows below it.
    csv_set_opts(&parser_, CSV_STRICT | CSV_STRICT_FINI);
  }
}

// The text up to and including the next CR or LF.
std::string_view CsvRows::take_line(std::size_t longest) {
  const std::string_view window = unread_.substr(0, longest + 1);
  const auto end = std::ranges::find_if(window, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line =
      window.substr(0, static_cast<std::size_t>(end - window.begin()) + 1);
  if (line.size() > longest) {
    if (next_line_ > line_) fail_on_quote();
    fail("line ", line_, ": the row is over 4 MB long; the limit is ", limits::features,
         " features");
  }
  unread_.remove_prefix(line.size());
  if (line.ends_with('\n') || (line.ends_with('\r') && !unread_.starts_with('\n'))) ++next_line_;
  return line;
}

void CsvRows::fail_on_quote() const {
  fail("line ", line_, ", column ", cells_.size() + 1, ": a quote opens here and is not closed");
}

void CsvRows::on_cell(void* bytes, std::size_t size, void* self) noexcept {
  CsvRows& rows = *static_cast<CsvRows*>(self);
  // Any run of spaces is one separator, and NumPy starts its header with a lone #.
  if (rows.is_spaced_ && size == 0) return;
  if (rows.is_spaced_ && rows.cells_.empty() && size == 1 && *static_cast<char*>(bytes) == '#')
    return;
  const char* const cell = static_cast<const char*>(bytes);
  const std::size_t start = rows.cell_bytes_.size();
  rows.cell_bytes_.insert(rows.cell_bytes_.end(), cell, cell + size);
  rows.cells_.emplace_back(rows.cell_bytes_.data() + start, size);
}

void CsvRows::on_row_end(int /*terminator*/, void* self) noexcept {
  static_cast<CsvRows*>(self)->row_ended_ = true;
}

}  // namespace discern
