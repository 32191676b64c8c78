#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "core/data/recording.hpp"

namespace discern {

// Throws an Error unless every feature is a finite number within the limit on magnitude. `noun`
// is what the Error calls one.
void check_features(std::span<const Real> features, const char* noun = "feature");

// Throws an Error unless rows of this width can end in so many outputs.
void check_outputs(std::size_t outputs, std::size_t width);

// One for each feature, or for each channel of recordings, all different; or none at all.
using FeatureNames = std::vector<std::string>;

// Whether there are `count` of them, and they tell the columns apart.
bool are_usable(const FeatureNames& names, std::size_t count);
// For each wanted name, its place among `names`. Empty if the columns are to be taken in order.
// Throws an Error if they are not the same names.
std::vector<std::size_t> order_of_columns(const FeatureNames& names, const FeatureNames& wanted);

// Labelled rows on their way in from a file, within the limits and all of one width.
class Table {
 public:
  // Throws an Error, and adds nothing, if the row is bad or past a limit.
  void add(const Label& label, const Input& input, bool continues_take = false);

  [[nodiscard]] std::size_t size() const { return classes_.size(); }
  [[nodiscard]] std::size_t width() const { return width_; }
  // For regression, a row is its inputs and then this many outputs, and its label is
  // `target_label`. It is 0 for classification.
  [[nodiscard]] std::size_t outputs() const { return outputs_; }
  [[nodiscard]] std::size_t inputs() const { return width_ - outputs_; }
  // Comes after the first row. Throws an Error if that is too many, or would leave no input.
  void set_outputs(std::size_t count);
  // In order of first appearance.
  [[nodiscard]] const std::vector<Label>& labels() const { return labels_; }
  [[nodiscard]] std::size_t class_of(std::size_t row) const { return classes_[row]; }
  // Whether a row belongs to the same take as the one before it.
  [[nodiscard]] bool continues_take(std::size_t row) const { return continues_take_[row]; }
  [[nodiscard]] const Label& label(std::size_t row) const { return labels_[classes_[row]]; }
  [[nodiscard]] std::span<const Real> features(std::size_t row) const {
    return std::span(numbers_).subspan(row * width_, width_);
  }

  [[nodiscard]] Input input(std::size_t row) const {
    return recordings_.empty() ? Input(features(row), outputs_) : Input(recordings_[row]);
  }

  [[nodiscard]] const FeatureNames& names() const { return names_; }
  // f0, f1... if there are no names.
  [[nodiscard]] std::string name_of_column(std::size_t column) const;
  // Names that could not tell the features apart are not kept.
  void set_names(FeatureNames names);
  // Puts the features or channels in the order of these names, if both sides have names. Throws an
  // Error, and changes nothing, if they are not the same names.
  void match_columns(const FeatureNames& wanted);

  // Recordings are compared by their rows.
  bool operator==(const Table& other) const {
    return width_ == other.width_ && outputs_ == other.outputs_ && names_ == other.names_ &&
           labels_ == other.labels_ && classes_ == other.classes_ &&
           continues_take_ == other.continues_take_ && numbers_ == other.numbers_;
  }

 private:
  std::size_t width_ = 0;
  std::size_t outputs_ = 0;
  FeatureNames names_;
  std::vector<Label> labels_;
  std::map<Label, unsigned> class_of_label_;
  std::vector<unsigned> classes_;
  std::vector<bool> continues_take_;
  std::vector<Real> numbers_;
  std::vector<RecordingPtr> recordings_;  // for every row, or for none
};

}  // namespace discern
