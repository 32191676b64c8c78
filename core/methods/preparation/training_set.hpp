#pragma once

#include <array>
#include <map>
#include <memory>
#include <vector>

#include "core/base/grid.hpp"
#include "core/base/stop.hpp"
#include "core/data/dataset.hpp"
#include "core/data/settings.hpp"

namespace discern {

class Metric;
struct CompressedSet;

// The size of a learning problem. Only classes that have examples count.
struct Shape {
  std::size_t examples = 0;
  std::size_t features = 0;
  std::size_t classes = 0;
};

Shape shape_of(const Dataset& examples);

// Near enough to the mean to keep single precision sharp, but a round binary number, and 0 for most
// data. Subtracting it is exact, so a point on a border stays on it.
std::vector<Real> round_centre(const Dataset& examples, const Stop& stop);

// With fewer examples than this asks, held-out results would be mostly chance.
inline bool can_validate(const Shape& shape) {
  return shape.classes >= 2 && shape.examples >= shape.classes + 7;
}

enum class Cleaning {
  none,      // the textbook's way
  glitches,  // these are mended, and each example keeps its row
  all        // exact copies are left out too
};

// Examples as learners want them: centred, in one block, every class with at least one row.
struct TrainingSet {
  Grid<float> x;
  std::vector<std::int32_t> classes;  // for each row
  std::vector<ExampleId> takes;       // for each row
  std::vector<float> weights;         // for each row, with a mean of 1

  std::map<std::uint32_t, float> glitches;  // the rows that were mended, and how far out each was

  std::vector<Real> centre;
  std::vector<ClassKey> keys;        // for each class
  std::vector<Code> codes;           // for each class
  std::vector<std::size_t> counts;   // for each class
  std::vector<float> class_weights;  // what each of a class's rows weighs
  // For each class, whether it is one observation: a single example, or the frames of one take.
  // Such a class cannot show how the next take will differ.
  std::vector<bool> is_lone;
  bool balanced = false;

  // Kept by metric_of() and compressed_set_of(), so that candidates share them.
  mutable std::array<std::shared_ptr<const Metric>, 3> metrics;
  mutable std::shared_ptr<const CompressedSet> compressed;

  // There must be at least one example. Without an origin, it finds its own centre.
  TrainingSet(const Dataset& examples, bool balance, Cleaning cleaning, const Stop& stop,
              const std::vector<Real>& origin = {});
  // The given rows, which must include one of each class.
  TrainingSet(const TrainingSet& whole, std::span<const std::uint32_t> rows, const Stop& stop);

  [[nodiscard]] std::size_t size() const { return classes.size(); }
  [[nodiscard]] std::size_t width() const { return x.columns; }
  [[nodiscard]] std::size_t class_count() const { return keys.size(); }
  // The rows, but one for each lone class.
  [[nodiscard]] std::size_t observations() const;
  // Of the weight of all rows.
  [[nodiscard]] double share_of(std::size_t class_index) const {
    return class_weights[class_index] * static_cast<double>(counts[class_index]) /
           static_cast<double>(size());
  }
  [[nodiscard]] Shape shape() const { return {size(), width(), class_count()}; }
  [[nodiscard]] std::vector<std::vector<std::uint32_t>> rows_by_class() const;

 private:
  void weigh();
};

// As `balance` and `scale` ask.
TrainingSet training_set_of(const Dataset& examples, const Settings& settings, const Stop& stop,
                            const std::vector<Real>& origin = {});

}  // namespace discern
