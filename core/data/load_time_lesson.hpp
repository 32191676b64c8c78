#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/data/dataset.hpp"

namespace discern {

// Load time is the logical instant at which a box is made.
constexpr Origin origin_at(double ms_since_made) {
  return ms_since_made > 0 ? Origin::by_hand : Origin::load_time;
}

// The teaching that a patch does as it opens, such as from a [loadbang]. It replaces what earlier
// load-time teaching made, and leaves what was taught by hand. An example that is taught again is
// the saved one, with its ID, so that an unchanged lesson changes nothing.
class LoadTimeLesson {
 public:
  explicit LoadTimeLesson(Dataset saved);

  // As Examples::add() and append(). An Error leaves the lesson as it was.
  ExampleId add(const Label& label, std::span<const Real> features, std::optional<ExampleId> take);
  void append(const Table& table);

  // For other edits. It still holds the saved examples that have yet to be taught again.
  [[nodiscard]] const Dataset& draft() const { return draft_; }
  void set_draft(Dataset edited) { draft_ = std::move(edited); }

  // The examples if the teaching ends here. If nothing has changed, they are the saved ones.
  [[nodiscard]] Dataset result() const;
  [[nodiscard]] const Dataset& saved() const { return saved_; }

 private:
  struct Candidate {
    ExampleId id;
    Label label;
    Origin origin;
    std::span<const Real> features;  // within saved_
  };
  using Features = std::vector<Real>;
  using Candidates = std::multimap<Features, Candidate>;

  void make_room(std::size_t rows, std::size_t width);
  std::optional<ExampleId> claim(const Label& label, std::span<const Real> features);
  void note_class(const Label& label);
  void drop_unclaimed(Dataset& examples) const;

  Dataset saved_;
  Dataset draft_;
  Candidates unclaimed_;               // by their features, as a patch would store those
  std::vector<ClassKey> class_order_;  // in which this lesson first taught them
  bool replaces_earlier_ = false;
};

}  // namespace discern
