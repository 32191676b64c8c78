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

// The teaching that a patch does as it opens, such as from a [loadbang]. It is carried out apart
// from the saved examples, as in a new box, and then replaces what earlier load-time teaching made.
// An example that is taught again is the saved one, so an unchanged lesson changes nothing.
class LoadTimeLesson {
 public:
  explicit LoadTimeLesson(Dataset saved);

  // As Dataset's, with the IDs that the examples will have in result(). A call that throws an Error
  // has changed nothing.
  ExampleId add(const Label& label, const Input& input, std::optional<ExampleId> take);
  void append(const Table& given);
  // Applies to this lesson's examples or, if it names none of them, to the saved ones.
  void edit(const Edit& change);
  // Takes back a take or an edit of this lesson. Returns false if there is none.
  bool undo();

  [[nodiscard]] std::size_t count(const Label& label) const;
  // The examples if the teaching ends here. If nothing has changed, they are the saved ones.
  [[nodiscard]] Dataset result() const;
  [[nodiscard]] const Dataset& saved() const { return saved_; }

 private:
  struct Candidate {
    Example example;  // within saved_
    bool is_claimed = false;
  };
  // An example of this lesson.
  struct Taught {
    ExampleId id;          // in result()
    Candidate* candidate;  // null if it is new
  };

  void check_shape(std::size_t width, std::size_t outputs) const;
  void identify(const Label& label, std::span<const Real> features);
  Candidate* find_candidate(const Label& label, std::span<const Real> features);
  [[nodiscard]] std::optional<ExampleId> own_id_of(ExampleId id) const;

  Dataset saved_;
  std::multimap<std::vector<Real>, Candidate> candidates_;  // by features, as a patch stores those
  bool replaces_earlier_ = false;
  std::map<Label, std::size_t> counts_by_hand_;

  Dataset rest_;                // the saved examples, after any edits that named them
  Dataset own_;                 // this lesson alone, with IDs from 0
  std::vector<Taught> taught_;  // by those IDs
  std::vector<Dataset> steps_;  // own_ before each take or edit
  ExampleId next_id_;
};

}  // namespace discern
