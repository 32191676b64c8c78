#pragma once

#include "core/data/dataset.hpp"
#include "core/numeric/neighbours.hpp"
#include "core/numeric/transform.hpp"

namespace discern {

// An example that was found near an input.
struct NearExample {
  ExampleId id;
  std::uint32_t class_index;
  float distance;
};

// Finds the examples that are nearest to an input, for `nearest`.
class ExampleIndex {
 public:
  static constexpr std::size_t most_found = 100;

  // Distances are measured after subtracting the centre and applying the transform.
  struct Space {
    std::vector<Real> centre;
    Transform transform;
  };

  // `described` has a row for each example of `source` that is to be found. It must share
  // its IDs and classes.
  ExampleIndex(const Dataset& source, const Dataset& described, Space space, const Stop& stop);

  [[nodiscard]] std::size_t width() const { return space_.centre.size(); }
  [[nodiscard]] std::size_t scratch_size() const { return 2 * simd::room_for(width()); }
  // Whether these are the very examples that it was made from.
  [[nodiscard]] bool is_of(const Dataset& examples) const {
    return examples.revision() == revision_;
  }

  // Fills `nearest`, nearest first, and returns how many it found. It passes over the examples that
  // are gone from `present`, but finds none if thousands of them lie nearer. Classes are as they
  // are in `present`. Neither allocates, locks nor waits.
  std::size_t find(std::span<const Real> features, const Dataset& present, float* scratch,
                   std::span<NearExample> nearest) const noexcept;

 private:
  struct Entry {
    ExampleId id;
    ClassKey key;
  };

  std::span<const float> place(std::span<const Real> features, float* scratch) const noexcept;

  std::uint64_t revision_;
  Space space_;
  std::vector<Entry> entries_;            // for each row of the search
  std::optional<Neighbours> neighbours_;  // nothing if there are no rows
};

}  // namespace discern
