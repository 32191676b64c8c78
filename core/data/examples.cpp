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
  if (size_ == 0) {  // the width may be another now
    chunks_ = {};
    dead_rows_ = 0;
  }
  sweep();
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
    const ExampleId id = next_id_ + row;
    tags[row] = {id, table.continues_take(row) ? tags[row - 1].take : id,
                 keys[table.class_of(row)]};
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

void Examples::erase_class(std::size_t index) {
  edit_classes([&](Classes& classes) { classes.remove(index); });
  counts_.erase(counts_.begin() + static_cast<std::ptrdiff_t>(index));
}

void Examples::drop_empty_classes() {
  for (std::size_t c = counts_.size(); c-- > 0;) {
    if (counts_[c] == 0 && classes()[c].code.empty()) erase_class(c);
  }
}

void Examples::append(std::span<const Tag> tags, std::span<const Real> features) {
  if (tags.empty()) return;
  check_features(features);
  check_room(tags.size(), features.size() / tags.size(), 0);
  const auto falls = [](const Tag& a, const Tag& b) { return a.id >= b.id; };
  if (tags[0].id < next_id_ || std::adjacent_find(tags.begin(), tags.end(), falls) != tags.end()) {
    fail("the IDs of the examples must rise");
  }
  store(tags, features);
}

Table Examples::to_table() const {
  Table table;
  std::optional<ExampleId> take;
  for_each([&](const Example& example) {
    table.add(classes()[example.class_index].label, example.features, take == example.take);
    take = example.take;
  });
  return table;
}

Examples Examples::subset(std::span<const std::uint32_t> positions) const {
  std::vector<Tag> tags;
  std::vector<Real> features;
  std::uint32_t position = 0;
  for_each([&](const Example& example) {
    if (tags.size() == positions.size() || positions[tags.size()] != position++) return;
    tags.push_back({example.id, example.take, classes()[example.class_index].key});
    features.insert(features.end(), example.features.begin(), example.features.end());
  });
  Examples part;
  part.classes_ = classes_;
  part.counts_.resize(counts_.size());
  part.append(tags, features);
  return part;
}

std::size_t Examples::class_named(const Label& label) const {
  const std::optional<std::size_t> index = classes_->find(label);
  if (!index) fail("there is no class '", to_text(label), "'; 'status' lists the classes");
  return *index;
}

std::size_t Examples::class_of(ExampleId id) const {
  const std::optional<Tag> tag = chunks_.find(id);
  const std::optional<std::size_t> index = tag ? classes_->find_key(tag->key) : std::nullopt;
  if (!index) fail("there is no example ", id, "; 'examples' lists their IDs");
  return *index;
}

ExampleId Examples::last_id() const {
  const std::optional<Tag> last =
      chunks_.find_last([this](const Tag& tag) { return classes_->find_key(tag.key).has_value(); });
  if (!last) fail("there are no examples");
  return last->id;
}

void Examples::take_one_from(std::size_t class_index) {
  if (--counts_[class_index] == 0 && classes()[class_index].code.empty()) erase_class(class_index);
}

void Examples::forget(ExampleId id) {
  const std::size_t index = class_of(id);
  chunks_.rewrite(id, [id](const Tag& tag) { return tag.id != id; });
  --size_;
  take_one_from(index);
}

void Examples::assign(ExampleId id, const Label& label) {
  const std::size_t from = class_of(id);
  const std::size_t to = declare(label);
  chunks_.rewrite(id, [id, key = classes()[to].key](Tag& tag) {
    if (tag.id == id) tag.key = key;
    return true;
  });
  ++counts_[to];
  take_one_from(from);
}

void Examples::remove(const Label& label) {
  const std::size_t index = class_named(label);
  size_ -= counts_[index];
  dead_rows_ += counts_[index];
  erase_class(index);
}

void Examples::relabel(const Label& old_label, const Label& new_label) {
  const std::size_t from = class_named(old_label);
  const std::size_t into = classes_->find(new_label).value_or(from);
  if (into == from) {
    edit_classes([&](Classes& classes) { classes.rename(from, new_label); });
    return;
  }
  edit_classes([&](Classes& classes) { classes.merge(from, into); });
  counts_[into] += counts_[from];
  counts_.erase(counts_.begin() + static_cast<std::ptrdiff_t>(from));
}

void Examples::sweep() {
  if (dead_rows_ == 0) return;
  next_to_sweep_ = chunks_.rewrite(next_to_sweep_, [this](const Tag& tag) {
    const bool alive = classes_->find_key(tag.key).has_value();
    if (!alive) --dead_rows_;
    return alive;
  });
}

void Examples::count_on_from(const Examples& other) {
  count_on_from(other.next_id_);
  next_key_ = std::max(next_key_, other.next_key_);
}

void Examples::clear() {
  Examples empty;
  empty.count_on_from(*this);
  *this = std::move(empty);
}

}  // namespace discern
