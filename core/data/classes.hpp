#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/data/label.hpp"

namespace discern {

// Names a class for good. Examples and models hold keys, so renaming, merging or removing a class
// touches neither.
using ClassKey = std::uint32_t;
inline constexpr ClassKey no_class = UINT32_MAX;

// The sign that each function must have for a class: 1, -1, or 0 for either.
using Code = std::vector<std::int8_t>;

struct Class {
  Label label;
  ClassKey key = 0;
  Code code;                     // empty unless it was given by hand
  bool renamed_by_hand = false;  // so a load-time lesson leaves its examples in it
};

// The classes in the order in which they were first taught.
class Classes {
 public:
  [[nodiscard]] std::size_t size() const { return classes_.size(); }
  [[nodiscard]] const Class& operator[](std::size_t index) const { return classes_[index]; }
  [[nodiscard]] std::optional<std::size_t> find(const Label& label) const;
  // Nothing if the class is gone; the class that took it in if it was merged.
  [[nodiscard]] std::optional<std::size_t> find_key(ClassKey key) const;

  // The key must be greater than any before it.
  void add(const Label& label, ClassKey key);
  void rename(std::size_t index, const Label& label) { classes_[index].label = label; }
  void note_renamed_by_hand(std::size_t index) { classes_[index].renamed_by_hand = true; }
  void set_code(std::size_t index, Code code) { classes_[index].code = std::move(code); }
  void merge(std::size_t from, std::size_t into);
  void remove(std::size_t index);
  // `order` gives the present index of each class in its new place.
  void reorder(std::span<const std::size_t> order);

 private:
  std::vector<Class> classes_;
  std::vector<std::pair<ClassKey, std::size_t>> index_of_key_;  // sorted
};

}  // namespace discern
