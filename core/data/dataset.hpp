#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/data/chunks.hpp"
#include "core/data/example_kind.hpp"
#include "core/data/table.hpp"

namespace discern {

// Pd's floats hold whole numbers exactly only below this, so the IDs that users see start again
// from 0 there. No two examples of a set are shown with the same ID.
inline constexpr ExampleId shown_id_period = 1U << 24U;
constexpr ExampleId shown_id(ExampleId id) { return id % shown_id_period; }

// One example, as seen while walking through a set.
struct Example {
  ExampleId id;
  ExampleId take;
  std::size_t class_index;
  std::span<const Real> features;
  Origin origin;
  RecordingPtr recording;
  std::size_t outputs;  // so many of the last features are its target

  [[nodiscard]] std::span<const Real> inputs() const {
    return features.first(features.size() - outputs);
  }
  [[nodiscard]] std::span<const Real> target() const { return features.last(outputs); }
  [[nodiscard]] Input input() const {
    return recording ? Input(recording) : Input(features, outputs);
  }
};

class Dataset;

// A change that a user asks for. Its second argument finds the example that they name by a number.
using IdLookup = std::function<ExampleId(std::size_t)>;
using Edit = std::function<void(Dataset&, const IdLookup&)>;

// The examples of a lesson. It is a value that is cheap to copy at any size, so a copy serves as a
// worker's snapshot. An edit that throws an Error has changed nothing.
class Dataset {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  // The number of features; 0 while there are no examples.
  [[nodiscard]] std::size_t width() const { return size_ == 0 ? 0 : width_; }
  // For regression, a row is its inputs and then this many outputs, and its class is
  // `target_label`. It is 0 for classification, and while there are no examples.
  [[nodiscard]] std::size_t outputs() const { return size_ == 0 ? 0 : outputs_; }
  [[nodiscard]] std::size_t inputs() const { return width() - outputs(); }
  // Throws an Error unless rows like these can join the examples.
  void check_shape(std::size_t width, std::size_t outputs) const;
  // From the first file that had names for its columns. They go with the last example.
  [[nodiscard]] const FeatureNames& names() const;
  void set_names(FeatureNames names);
  // Of the recordings; nothing and 0 for lists, or while there are no examples.
  [[nodiscard]] std::optional<Recording::Kind> recording_kind() const {
    return channels() > 0 ? std::optional(recording_kind_) : std::nullopt;
  }
  [[nodiscard]] ExampleKind kind() const { return {recording_kind(), outputs() > 0}; }
  [[nodiscard]] std::size_t channels() const { return size_ == 0 ? 0 : channels_; }
  [[nodiscard]] const Classes& classes() const { return *classes_; }
  // The same pointer for as long as the classes stay the same.
  [[nodiscard]] const std::shared_ptr<const Classes>& shared_classes() const { return classes_; }
  [[nodiscard]] std::size_t count(std::size_t class_index) const { return counts_[class_index]; }

  // Every edit that could change a model gives a new one. Copies share it until they are edited.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  // Whether so little of it is shared with no copy that freeing it takes no time.
  [[nodiscard]] bool owns_few_chunks() const { return chunks_.owns_at_most(4); }

  // Calls visit(example) for each, in order of ID.
  template <class Visit>
  void for_each(Visit visit) const {
    chunks_.for_each([&](const Tag& tag, std::span<const Real> features) {
      if (const std::optional<std::size_t> index = classes_->find_key(tag.key)) {
        visit(Example{tag.id, tag.take, *index, features, tag.origin, tag.recording, outputs_});
      }
    });
  }

  // Adds an example to a take, or as the start of a new one, and returns its ID.
  ExampleId add(const Label& label, const Input& input,
                std::optional<ExampleId> take = std::nullopt, Origin origin = Origin::by_hand);
  // Matches the columns by name, as Table::match_columns() does.
  void append(const Table& table, Origin origin = Origin::by_hand);
  // Brings back stored examples of declared classes. Their IDs must rise, from next_id() up.
  void append(std::span<const Tag> tags, std::span<const Real> features, std::size_t outputs = 0);
  [[nodiscard]] Table to_table() const;
  // The examples at these positions, which must rise, with the same IDs and classes.
  [[nodiscard]] Dataset subset(std::span<const std::uint32_t> positions) const;

  [[nodiscard]] Dataset after(const Edit& change) const {
    Dataset edited = *this;
    change(edited, [&edited](std::size_t number) { return edited.id_shown_as(number); });
    return edited;
  }

  void forget(ExampleId id);
  // `ids` must rise.
  void forget(std::span<const ExampleId> ids);
  // Only a load-time example can become `corrected`.
  void assign(ExampleId id, const Label& label, std::optional<Origin> origin = std::nullopt);
  // Moves these examples, whose IDs must rise, into new classes: each into the one that its entry
  // of `groups` picks from `labels`. A label may be that of a class that this leaves empty.
  void regroup(std::span<const ExampleId> ids, std::span<const std::int32_t> groups,
               std::span<const Label> labels, bool is_correction);
  void set_origins(Origin origin);
  void remove(const Label& label);
  // Onto an existing class, this merges the two.
  void relabel(const Label& old_label, const Label& new_label);
  [[nodiscard]] bool holds(ExampleId id) const { return find_class_of(id).has_value(); }
  // The index of an example's class, or nothing if the example is gone.
  [[nodiscard]] std::optional<std::size_t> find_class_of(ExampleId id) const;
  // Throws an Error if there is none.
  [[nodiscard]] std::size_t class_named(const Label& label) const;
  [[nodiscard]] Origin origin_of(ExampleId id) const { return chunks_.find(id).value().origin; }
  // The first ID from this one up that would be shown unlike every example's.
  [[nodiscard]] ExampleId free_id_from(ExampleId id) const;
  // The example that users know by this number. Throws an Error if there is none.
  [[nodiscard]] ExampleId id_shown_as(std::size_t number) const;
  // Throws an Error if there are no examples.
  [[nodiscard]] ExampleId last_id() const;

  [[nodiscard]] ExampleId next_id() const { return next_id_; }
  // So that no ID or key of the other's is given out again.
  void count_on_from(const Dataset& other);
  void count_on_from(ExampleId next_id) { next_id_ = std::max(next_id_, next_id); }

  // Returns the index of a class, making it, without examples, if it is new.
  std::size_t declare(const Label& label);
  void set_code(std::size_t class_index, Code code);
  void note_renamed_by_hand(const Label& label);
  // Moves the classes with these labels to the front, in this order.
  void put_first(const Classes& first);
  // Those that were made by hand, and have neither examples nor a code.
  void drop_empty_classes();

 private:
  void check_room(std::size_t rows, std::size_t width, std::size_t outputs,
                  std::size_t new_classes) const;
  void append_in_order(const Table& table, Origin origin);
  void check_recordings(std::span<const Tag> tags) const;
  void store(std::span<const Tag> tags, std::span<const Real> features, std::size_t outputs);
  [[nodiscard]] std::size_t class_of(ExampleId id) const;
  void erase_class(std::size_t index);
  void take_one_from(std::size_t class_index);
  void sweep();
  void revise();
  template <class Change>
  void edit_classes(Change edit);

  Chunks chunks_;
  std::shared_ptr<const FeatureNames> names_;  // may be null
  std::shared_ptr<const Classes> classes_ = std::make_shared<const Classes>();
  std::vector<std::uint32_t> counts_;
  std::size_t size_ = 0;
  std::size_t width_ = 0;
  std::size_t outputs_ = 0;
  std::size_t channels_ = 0;
  Recording::Kind recording_kind_ = Recording::Kind::movement;
  // Removing a class leaves its rows in the chunks, which later edits sweep one at a time.
  std::size_t dead_rows_ = 0;
  ExampleId next_to_sweep_ = 0;
  ExampleId next_id_ = 0;
  ClassKey next_key_ = 0;
  std::uint64_t revision_ = 0;
};

// Throws the Error for a list or a target whose length is not that of the examples.
[[noreturn]] void fail_inputs(std::size_t got, std::size_t expected);
[[noreturn]] void fail_outputs(std::size_t got, std::size_t expected);
// Throws the Error for a list whose length is not that of the examples or planes.
[[noreturn]] void fail_width(std::size_t got, std::size_t expected, const char* owner);

}  // namespace discern
