#include "core/data/table.hpp"

#include <cmath>

#include "core/base/limits.hpp"

namespace discern {

void check_features(std::span<const Real> features) {
  if (features.empty()) fail("expected at least one feature");
  for (std::size_t i = 0; i < features.size(); ++i) {
    if (!(std::abs(features[i]) <= static_cast<Real>(limits::magnitude))) {
      fail("feature ", i, " is ", features[i], "; expected a finite number between -1e15 and 1e15");
    }
  }
}

void Table::add(const Label& label, std::span<const Real> features, bool continues_take) {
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
  continues_take_.push_back(continues_take && size() > 0);
  classes_.push_back(known->second);
  numbers_.insert(numbers_.end(), features.begin(), features.end());
}

}  // namespace discern
