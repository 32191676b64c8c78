#include "core/data/table.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/limits.hpp"

namespace discern {
namespace {

// Our f0, f1... and pandas' 0, 1... say no more than a column's position does.
bool are_positions(const FeatureNames& names) {
  for (std::size_t f = 0; f < names.size(); ++f) {
    if (names[f] != text(f) && names[f] != text('f', f)) return false;
  }
  return true;
}

// The first of `names` that is not among `others`.
const std::string* first_missing(const FeatureNames& names, const FeatureNames& others) {
  const std::set<std::string_view> known(others.begin(), others.end());
  const auto found = std::ranges::find_if(
      names, [&known](const std::string& name) { return !known.contains(name); });
  return found == names.end() ? nullptr : &*found;
}

template <class Number>
void reorder_columns(std::vector<Number>& rows, const std::vector<std::size_t>& order) {
  std::vector<Number> row(order.size());
  for (std::size_t first = 0; first < rows.size(); first += row.size()) {
    std::copy_n(&rows[first], row.size(), row.begin());
    for (std::size_t c = 0; c < row.size(); ++c) rows[first + c] = row[order[c]];
  }
}

}  // namespace

bool are_usable(const FeatureNames& names, std::size_t count) {
  const std::set<std::string_view> distinct(names.begin(), names.end());
  return names.size() == count && distinct.size() == count && !distinct.contains("");
}

std::vector<std::size_t> order_of_columns(const FeatureNames& names, const FeatureNames& wanted) {
  if (wanted.empty() || names.empty() || wanted == names) return {};
  const std::string* absent = first_missing(wanted, names);
  const std::string* extra = first_missing(names, wanted);
  if (absent != nullptr || extra != nullptr) {
    if (are_positions(wanted) || are_positions(names)) return {};
    fail("the file's columns are not those of the examples: it ",
         absent != nullptr ? text("lacks '", *absent, "'") : "",
         absent != nullptr && extra != nullptr ? " and " : "",
         extra != nullptr ? text("has '", *extra, "'") : "",
         "; give them the same names, or delete its header to take them in order");
  }
  std::map<std::string_view, std::size_t> column_of;
  for (std::size_t f = 0; f < names.size(); ++f) column_of[names[f]] = f;
  std::vector<std::size_t> order;
  for (const std::string& name : wanted) order.push_back(column_of[name]);
  return order;
}

void check_features(std::span<const Real> features, const char* noun) {
  if (features.empty()) fail("expected at least one ", noun);
  for (std::size_t i = 0; i < features.size(); ++i) {
    if (!(std::abs(features[i]) <= static_cast<Real>(limits::magnitude))) {
      fail(noun, ' ', i, " is ", features[i], "; expected a finite number between -1e15 and 1e15");
    }
  }
}

void check_outputs(std::size_t outputs, std::size_t width) {
  limits::check_outputs(outputs);
  if (outputs > 0 && outputs >= width) {
    fail("a row has ", width, width == 1 ? " number" : " numbers",
         ", which leaves no input beside ", outputs, outputs == 1 ? " output" : " outputs");
  }
}

void Table::set_outputs(std::size_t count) {
  check_outputs(count, width_);
  outputs_ = count;
}

void Table::add(const Label& label, const Input& input, bool continues_take) {
  const std::span<const Real> features = input.features;
  check_features(features);
  if (size() > 0 && features.size() != width_) {
    fail("got ", features.size(), " features, but the rows before have ", width_);
  }
  auto known = class_of_label_.find(label);
  const bool is_new = known == class_of_label_.end();
  limits::check(size() + 1, features.size(), labels_.size() + (is_new ? 1 : 0));
  if (is_new) {
    known = class_of_label_.emplace(label, static_cast<unsigned>(labels_.size())).first;
    labels_.push_back(label);
  }
  width_ = features.size();
  if (input.recording) recordings_.push_back(input.recording);
  continues_take_.push_back(continues_take && size() > 0);
  classes_.push_back(known->second);
  numbers_.insert(numbers_.end(), features.begin(), features.end());
}

std::string Table::name_of_column(std::size_t column) const {
  return names_.empty() ? text('f', column) : names_[column];
}

void Table::set_names(FeatureNames names) {
  const std::size_t columns = recordings_.empty() ? width_ : recordings_[0]->frames.columns;
  names_ = are_usable(names, columns) ? std::move(names) : FeatureNames();
}

void Table::match_columns(const FeatureNames& wanted) {
  const std::vector<std::size_t> order = order_of_columns(names_, wanted);
  if (order.empty()) return;
  for (std::size_t column = inputs(); column < width_; ++column) {
    if (order[column] < inputs()) {
      fail("'", wanted[column], "' is an output of the examples, but an input in the file");
    }
  }
  if (recordings_.empty()) reorder_columns(numbers_, order);
  for (std::size_t row = 0; row < recordings_.size(); ++row) {
    Recording reordered = *recordings_[row];
    reorder_columns(reordered.frames.values, order);
    recordings_[row] = seal(std::move(reordered));
    std::ranges::copy(recordings_[row]->summary, &numbers_[row * width_]);
  }
  names_ = wanted;
}

}  // namespace discern
