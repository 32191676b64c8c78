#include "core/data/classes.hpp"

#include <algorithm>

namespace discern {

std::optional<std::size_t> Classes::find(const Label& label) const {
  const auto found = std::find_if(classes_.begin(), classes_.end(),
                                  [&](const Class& each) { return each.label == label; });
  if (found == classes_.end()) return std::nullopt;
  return found - classes_.begin();
}

std::optional<std::size_t> Classes::find_key(ClassKey key) const {
  const auto found = std::lower_bound(index_of_key_.begin(), index_of_key_.end(),
                                      std::pair<ClassKey, std::size_t>{key, 0});
  if (found == index_of_key_.end() || found->first != key) return std::nullopt;
  return found->second;
}

void Classes::add(const Label& label, ClassKey key) {
  index_of_key_.emplace_back(key, classes_.size());
  classes_.push_back({label, key, {}});
}

void Classes::merge(std::size_t from, std::size_t into) {
  for (auto& [key, index] : index_of_key_) {
    if (index == from) index = into;
  }
  remove(from);
}

void Classes::remove(std::size_t index) {
  classes_.erase(classes_.begin() + static_cast<std::ptrdiff_t>(index));
  std::erase_if(index_of_key_, [&](const auto& entry) { return entry.second == index; });
  for (auto& [key, later] : index_of_key_) {
    if (later > index) --later;
  }
}

void Classes::reorder(std::span<const std::size_t> order) {
  std::vector<Class> reordered;
  std::vector<std::size_t> new_index(order.size());
  for (const std::size_t old_index : order) {
    new_index[old_index] = reordered.size();
    reordered.push_back(std::move(classes_[old_index]));
  }
  classes_ = std::move(reordered);
  for (auto& [key, index] : index_of_key_) index = new_index[index];
}

}  // namespace discern
