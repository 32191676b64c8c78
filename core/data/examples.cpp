#include "core/data/examples.hpp"

#include <algorithm>

#include "core/base/limits.hpp"

namespace discern {

void fail_width(std::size_t got, std::size_t expected, const char* owner) {
  fail("got ", got, got == 1 ? " feature" : " features", ", but the ", owner, " have ", expected,
       "; send 'clear' to start again");
}

template <class Edit>
void Examples::edit_classes(Edit edit) {
  auto edited = std::make_shared<Classes>(*classes_);
  edit(*edited);
  classes_ = std::move(edited);
}

void Examples::check_room(std::size_t rows, std::size_t width, std::size_t new_classes) const {
  if (size_ > 0 && width != width_) fail_width(width, width_, "examples");
  limits::check(size_ + rows, width, classes_->size() + new_classes);
}

void Examples::store(std::span<const Tag> tags, std::span<const Real> features) {
  chunks_.append(tags, features);
  for (const Tag& tag : tags) ++counts_[classes_->find_key(tag.key).value()];
  size_ += tags.size();
  width_ = features.size() / tags.size();
  next_id_ = std::max(next_id_, tags.back().id + 1);
}

ExampleId Examples::add(const Label& label, std::span<const Real> features,
                        std::optional<ExampleId> take) {
  check_features(features);
  check_room(1, features.size(), 0);
  const std::size_t index = declare(label);
  const Tag tag{next_id_, take.value_or(next_id_), classes()[index].key};
  store({&tag, 1}, features);
  return tag.id;
}

void Examples::append(const Table& table) {
  if (table.size() == 0) return;
  const std::vector<Label>& labels = table.labels();
  const auto is_new = [&](const Label& label) { return !classes_->find(label); };
  check_room(table.size(), table.width(), std::count_if(labels.begin(), labels.end(), is_new));

  std::vector<ClassKey> keys;
  edit_classes([&](Classes& classes) {
    for (const Label& label : labels) {
      if (!classes.find(label)) classes.add(label, next_key_++);
      keys.push_back(classes[classes.find(label).value()].key);
    }
  });
  counts_.resize(classes_->size());
  std::vector<Tag> tags(table.size());
  for (ExampleId row = 0; row < table.size(); ++row) {
    tags[row] = {next_id_ + row, next_id_ + row, keys[table.class_of(row)]};
  }
  store(tags, {table.features(0).data(), table.size() * table.width()});
}

std::size_t Examples::declare(const Label& label) {
  if (const std::optional<std::size_t> known = classes_->find(label)) return *known;
  limits::check(0, 0, classes_->size() + 1);
  edit_classes([&](Classes& classes) { classes.add(label, next_key_++); });
  counts_.push_back(0);
  return counts_.size() - 1;
}

void Examples::set_code(std::size_t class_index, Code code) {
  edit_classes([&](Classes& classes) { classes.set_code(class_index, std::move(code)); });
}

void Examples::drop_empty_classes() {
  for (std::size_t c = counts_.size(); c-- > 0;) {
    if (counts_[c] > 0 || !classes()[c].code.empty()) continue;
    edit_classes([&](Classes& classes) { classes.remove(c); });
    counts_.erase(counts_.begin() + static_cast<std::ptrdiff_t>(c));
  }
}

void Examples::clear() {
  Examples empty;
  empty.next_id_ = next_id_;
  empty.next_key_ = next_key_;
  *this = std::move(empty);
}

}  // namespace discern
