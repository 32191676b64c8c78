#include "core/data/dataset.hpp"

#include <algorithm>
#include <atomic>

#include "core/base/limits.hpp"

namespace discern {

namespace {

[[noreturn]] void fail_no_example(std::size_t number) {
  fail("there is no example ", number, "; 'examples' lists their IDs");
}

[[noreturn]] void fail_length(const char* what, std::size_t got, const char* unit,
                              std::size_t expected, const char* owner) {
  fail(what, got, ' ', unit, got == 1 ? "" : "s", ", but the ", owner, " have ", expected,
       "; send 'clear' to start again");
}

}  // namespace

void fail_width(std::size_t got, std::size_t expected, const char* owner) {
  fail_length("got ", got, "feature", expected, owner);
}

void fail_inputs(std::size_t got, std::size_t expected) {
  fail_length("got ", got, "input", expected, "examples");
}

void fail_outputs(std::size_t got, std::size_t expected) {
  fail_length("got a target of ", got, "output", expected, "examples");
}

void Dataset::revise() {
  static std::atomic<std::uint64_t> latest = 0;
  revision_ = ++latest;
}

template <class Change>
void Dataset::edit_classes(Change edit) {
  auto edited = std::make_shared<Classes>(*classes_);
  edit(*edited);
  classes_ = std::move(edited);
  revise();
}

void Dataset::check_shape(std::size_t width, std::size_t outputs) const {
  check_outputs(outputs, width);
  if (size_ == 0) return;
  if ((outputs > 0) != (outputs_ > 0)) {
    fail("these examples are ", ExampleKind{std::nullopt, outputs > 0}.description());
  }
  if (outputs != outputs_) fail_outputs(outputs, outputs_);
  if (width == width_) return;
  if (outputs > 0) fail_inputs(width - outputs, inputs());
  fail_width(width, width_, "examples");
}

void Dataset::check_room(std::size_t rows, std::size_t width, std::size_t outputs,
                         std::size_t new_classes) const {
  check_shape(width, outputs);
  limits::check(size_ + rows, width, classes_->size() + new_classes);
}

// They must be like those that are there, and within the limit on their time in all.
void Dataset::check_recordings(std::span<const Tag> tags) const {
  const Recording* first = tags[0].recording.get();
  if (first == nullptr && channels() == 0) return;
  if (first == nullptr || (size_ > 0 && first->kind != recording_kind())) {
    fail("lists, movements and sounds cannot be in one lesson");
  }
  const std::size_t expected = size_ > 0 ? channels_ : first->frames.columns;
  double total_ms = 0;
  std::size_t total_frames = 0;
  const auto count_in = [&](const Recording& recording) {
    total_ms += recording.duration_ms();
    total_frames += recording.frames.rows();
  };
  for_each([&](const Example& example) { count_in(*example.recording); });
  for (const Tag& tag : tags) {
    if (tag.recording->kind != first->kind) fail("movements and sounds cannot be in one lesson");
    if (tag.recording->frames.columns != expected)
      fail_channels(tag.recording->frames.columns, expected);
    count_in(*tag.recording);
  }
  limits::check_recorded(total_ms);
  if (first->kind == Recording::Kind::sound) limits::check_sound_samples(total_frames);
}

void Dataset::store(std::span<const Tag> tags, std::span<const Real> features,
                    std::size_t outputs) {
  if (size_ == 0) {  // the width may be another now
    chunks_ = {};
    names_ = nullptr;
    dead_rows_ = 0;
  }
  sweep();
  chunks_.append(tags, features);
  for (const Tag& tag : tags) ++counts_[classes_->find_key(tag.key).value()];
  size_ += tags.size();
  revise();
  width_ = features.size() / tags.size();
  outputs_ = outputs;
  const Recording* recording = tags[0].recording.get();
  channels_ = recording != nullptr ? recording->frames.columns : 0;
  if (recording != nullptr) recording_kind_ = recording->kind;
  next_id_ = std::max(next_id_, tags.back().id + 1);
}

ExampleId Dataset::add(const Label& label, const Input& input, std::optional<ExampleId> take,
                       Origin origin) {
  const std::span<const Real> features = input.features;
  check_features(features);
  check_room(1, features.size(), input.outputs, 0);
  const ExampleId id = free_id_from(next_id_);
  Tag tag{id, take.value_or(id), no_class, origin, input.recording};
  check_recordings({&tag, 1});
  const std::size_t index = declare(label);
  tag.key = classes()[index].key;
  store({&tag, 1}, features, input.outputs);
  return tag.id;
}

const FeatureNames& Dataset::names() const {
  static const FeatureNames none;
  return size_ > 0 && names_ ? *names_ : none;
}

void Dataset::set_names(FeatureNames names) {
  const std::size_t columns = channels() > 0 ? channels() : width();
  if (!names.empty() && !are_usable(names, columns)) {
    fail("expected a name of its own for each of the ", columns, " features");
  }
  names_ = std::make_shared<const FeatureNames>(std::move(names));
}

void Dataset::append(const Table& table, Origin origin) {
  if (table.size() > 0 && table.outputs() + outputs() > 0)
    check_shape(table.width(), table.outputs());
  if (names().empty() || names() == table.names()) return append_in_order(table, origin);
  Table matched = table;
  matched.match_columns(names());
  append_in_order(matched, origin);
}

void Dataset::append_in_order(const Table& table, Origin origin) {
  if (table.size() == 0) return;
  const std::vector<Label>& labels = table.labels();
  const auto is_new = [&](const Label& label) { return !classes_->find(label); };
  check_room(table.size(), table.width(), table.outputs(),
             std::count_if(labels.begin(), labels.end(), is_new));

  std::vector<Tag> tags(table.size());
  for (std::size_t row = 0; row < table.size(); ++row) {
    const ExampleId id = free_id_from(row == 0 ? next_id_ : tags[row - 1].id + 1);
    tags[row] = {id, table.continues_take(row) ? tags[row - 1].take : id, no_class, origin,
                 table.input(row).recording};
  }
  check_recordings(tags);

  std::vector<ClassKey> keys;
  edit_classes([&](Classes& classes) {
    for (const Label& label : labels) {
      if (!classes.find(label)) classes.add(label, next_key_++);
      keys.push_back(classes[classes.find(label).value()].key);
    }
  });
  counts_.resize(classes_->size());
  for (std::size_t row = 0; row < table.size(); ++row) tags[row].key = keys[table.class_of(row)];
  store(tags, {table.features(0).data(), table.size() * table.width()}, table.outputs());
  if (names().empty()) set_names(table.names());
}

std::size_t Dataset::declare(const Label& label) {
  if (const std::optional<std::size_t> known = classes_->find(label)) return *known;
  limits::check(0, 0, classes_->size() + 1);
  edit_classes([&](Classes& classes) { classes.add(label, next_key_++); });
  counts_.push_back(0);
  return counts_.size() - 1;
}

void Dataset::set_code(std::size_t class_index, Code code) {
  edit_classes([&](Classes& classes) { classes.set_code(class_index, std::move(code)); });
}

void Dataset::erase_class(std::size_t index) {
  edit_classes([&](Classes& classes) { classes.remove(index); });
  counts_.erase(counts_.begin() + static_cast<std::ptrdiff_t>(index));
}

void Dataset::drop_empty_classes() {
  const std::uint64_t revision = revision_;  // training leaves them out anyway
  for (std::size_t c = counts_.size(); c-- > 0;) {
    if (counts_[c] == 0 && classes()[c].code.empty()) erase_class(c);
  }
  revision_ = revision;
}

void Dataset::append(std::span<const Tag> tags, std::span<const Real> features,
                     std::size_t outputs) {
  if (tags.empty()) return;
  check_features(features);
  check_room(tags.size(), features.size() / tags.size(), outputs, 0);
  check_recordings(tags);
  const auto falls = [](const Tag& a, const Tag& b) { return a.id >= b.id; };
  if (tags[0].id < next_id_ || std::adjacent_find(tags.begin(), tags.end(), falls) != tags.end()) {
    fail("the IDs of the examples must rise");
  }
  if (size_ == 0 && tags.back().id - tags[0].id < shown_id_period)
    return store(tags, features, outputs);

  // Format 1 can hold two IDs that would be shown alike. The later example then gets a new one.
  const std::size_t width = features.size() / tags.size();
  std::vector<std::size_t> clashing;
  for (std::size_t row = 0; row < tags.size(); ++row) {
    if (free_id_from(tags[row].id) == tags[row].id) {
      store(tags.subspan(row, 1), features.subspan(row * width, width), outputs);
    } else {
      clashing.push_back(row);
    }
  }
  for (const std::size_t row : clashing) {
    Tag tag = tags[row];
    tag.id = free_id_from(std::max(next_id_, tags.back().id + 1));
    store({&tag, 1}, features.subspan(row * width, width), outputs);
  }
}

Table Dataset::to_table() const {
  Table table;
  std::optional<ExampleId> take;
  for_each([&](const Example& example) {
    table.add(classes()[example.class_index].label, example.input(), take == example.take);
    take = example.take;
  });
  table.set_outputs(outputs());
  table.set_names(names());
  return table;
}

Dataset Dataset::subset(std::span<const std::uint32_t> positions) const {
  std::vector<Tag> tags;
  std::vector<Real> features;
  std::uint32_t position = 0;
  for_each([&](const Example& example) {
    if (tags.size() == positions.size() || positions[tags.size()] != position++) return;
    tags.push_back({example.id, example.take, classes()[example.class_index].key, example.origin,
                    example.recording});
    features.insert(features.end(), example.features.begin(), example.features.end());
  });
  Dataset part;
  part.classes_ = classes_;
  part.counts_.resize(counts_.size());
  part.append(tags, features, outputs());
  return part;
}

std::size_t Dataset::class_named(const Label& label) const {
  const std::optional<std::size_t> index = classes_->find(label);
  if (!index) fail("there is no class '", to_text(label), "'; 'status' lists the classes");
  return *index;
}

std::size_t Dataset::class_of(ExampleId id) const {
  const std::optional<std::size_t> index = find_class_of(id);
  if (!index) fail_no_example(shown_id(id));
  return *index;
}

std::optional<std::size_t> Dataset::find_class_of(ExampleId id) const {
  const std::optional<Tag> tag = chunks_.find(id);
  return tag ? classes_->find_key(tag->key) : std::nullopt;
}

ExampleId Dataset::id_shown_as(std::size_t number) const {
  for (std::size_t id = number; number < shown_id_period && id < next_id_; id += shown_id_period) {
    if (holds(static_cast<ExampleId>(id))) return static_cast<ExampleId>(id);
  }
  fail_no_example(number);
}

ExampleId Dataset::free_id_from(ExampleId id) const {
  const auto clashes = [this](ExampleId candidate) {
    while (size_ > 0 && candidate >= chunks_.first_id() + shown_id_period) {
      if (holds(candidate -= shown_id_period)) return true;
    }
    return false;
  };
  while (clashes(id)) ++id;
  if (id >= limits::ids) {
    fail("this lesson has used up its IDs; write it as CSV, and read that into a new box");
  }
  return id;
}

ExampleId Dataset::last_id() const {
  const std::optional<Tag> last =
      chunks_.find_last([this](const Tag& tag) { return classes_->find_key(tag.key).has_value(); });
  if (!last) fail("there are no examples");
  return last->id;
}

void Dataset::take_one_from(std::size_t class_index) {
  if (--counts_[class_index] == 0 && classes()[class_index].code.empty()) erase_class(class_index);
}

void Dataset::forget(ExampleId id) { forget({&id, 1}); }

void Dataset::forget(std::span<const ExampleId> ids) {
  std::vector<ClassKey> keys;
  keys.reserve(ids.size());
  for (const ExampleId id : ids) keys.push_back(classes()[class_of(id)].key);
  const auto stays = [ids](const Tag& tag) {
    return !std::binary_search(ids.begin(), ids.end(), tag.id);
  };
  for (auto next = ids.begin(); next != ids.end();) {
    next = std::lower_bound(next, ids.end(), chunks_.rewrite(*next, stays));
  }
  size_ -= ids.size();
  if (!ids.empty()) revise();
  for (const ClassKey key : keys) take_one_from(classes_->find_key(key).value());
}

void Dataset::assign(ExampleId id, const Label& label, std::optional<Origin> origin) {
  const std::size_t from = class_of(id);
  const std::size_t to = declare(label);
  chunks_.rewrite(id, [&](Tag& tag) {
    if (tag.id != id) return true;
    tag.key = classes()[to].key;
    if (origin && (origin != Origin::corrected || is_from_load_time(tag.origin)))
      tag.origin = *origin;
    return true;
  });
  if (to != from) revise();
  ++counts_[to];
  take_one_from(from);
}

void Dataset::regroup(std::span<const ExampleId> ids, std::span<const std::int32_t> groups,
                      std::span<const Label> labels, bool is_correction) {
  Dataset edited = *this;
  std::vector<std::uint32_t> sizes(labels.size());
  std::size_t done = 0;
  const auto move = [&](Tag& tag) {
    if (done == ids.size() || tag.id != ids[done]) return true;
    const std::int32_t group = groups[done++];
    edited.take_one_from(edited.classes().find_key(tag.key).value());
    tag.key = next_key_ + group;
    if (is_correction && is_from_load_time(tag.origin)) tag.origin = Origin::corrected;
    ++sizes[group];
    return true;
  };
  while (done < ids.size()) {
    if (!holds(ids[done])) fail_no_example(shown_id(ids[done]));
    edited.chunks_.rewrite(ids[done], move);
  }
  limits::check(0, 0, edited.classes().size() + labels.size());
  edited.edit_classes([&](Classes& classes) {
    for (const Label& label : labels) classes.add(label, edited.next_key_++);
  });
  edited.counts_.insert(edited.counts_.end(), sizes.begin(), sizes.end());
  *this = std::move(edited);
}

void Dataset::set_origins(Origin origin) {
  const auto mark = [origin](Tag& tag) {
    tag.origin = origin;
    return true;
  };
  for (ExampleId next = chunks_.rewrite(0, mark); next != 0;) next = chunks_.rewrite(next, mark);
}

void Dataset::note_renamed_by_hand(const Label& label) {
  edit_classes(
      [index = class_named(label)](Classes& classes) { classes.note_renamed_by_hand(index); });
}

void Dataset::put_first(const Classes& first) {
  std::vector<std::size_t> order;
  const auto place = [&order](std::size_t index) {
    if (std::find(order.begin(), order.end(), index) == order.end()) order.push_back(index);
  };
  for (std::size_t c = 0; c < first.size(); ++c) {
    if (const std::optional<std::size_t> index = classes_->find(first[c].label)) place(*index);
  }
  for (std::size_t index = 0; index < counts_.size(); ++index) place(index);
  edit_classes([&](Classes& classes) { classes.reorder(order); });
  const std::vector<std::uint32_t> counts = counts_;
  for (std::size_t index = 0; index < order.size(); ++index) counts_[index] = counts[order[index]];
}

void Dataset::remove(const Label& label) {
  const std::size_t index = class_named(label);
  size_ -= counts_[index];
  dead_rows_ += counts_[index];
  erase_class(index);
}

void Dataset::relabel(const Label& old_label, const Label& new_label) {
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

void Dataset::sweep() {
  if (dead_rows_ == 0) return;
  next_to_sweep_ = chunks_.rewrite(next_to_sweep_, [this](const Tag& tag) {
    const bool alive = classes_->find_key(tag.key).has_value();
    if (!alive) --dead_rows_;
    return alive;
  });
}

void Dataset::count_on_from(const Dataset& other) {
  count_on_from(other.next_id_);
  next_key_ = std::max(next_key_, other.next_key_);
}

}  // namespace discern
