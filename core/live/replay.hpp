#pragma once

#include <map>

#include "core/data/examples.hpp"

namespace discern {

// The examples that a patch was saved with. A [loadbang] that teaches them again adds nothing.
class Replay {
 public:
  explicit Replay(const Examples& saved) {
    saved.for_each([&](const Example& example) {
      unclaimed_.emplace(key_of(saved.classes()[example.class_index].label, example.features),
                         example.id);
    });
  }

  // Each saved example answers for one add.
  std::optional<ExampleId> claim(const Label& label, std::span<const Real> features) {
    Key key = key_of(label, features);
    if (const std::optional<ExampleId> id = take(key)) return id;
    // The patch may have been saved in single precision.
    for (Real& feature : key.second) feature = static_cast<float>(feature);
    return take(key);
  }

 private:
  using Key = std::pair<Label, std::vector<Real>>;

  std::optional<ExampleId> take(const Key& key) {
    const auto found = unclaimed_.lower_bound(key);
    if (found == unclaimed_.end() || found->first != key) return std::nullopt;
    return unclaimed_.extract(found).mapped();
  }

  static Key key_of(const Label& label, std::span<const Real> features) {
    return {label, {features.begin(), features.end()}};
  }

  std::multimap<Key, ExampleId> unclaimed_;
};

}  // namespace discern
