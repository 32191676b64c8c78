#include "core/methods/preparation/training_set.hpp"

#include <cmath>

#include "core/methods/parameters.hpp"
#include "core/methods/preparation/repeats.hpp"
#include "core/methods/preparation/wild_values.hpp"

namespace discern {

std::vector<Real> round_centre(const Dataset& examples, const Stop& stop) {
  const std::size_t width = examples.width();
  std::vector<Real> centre;
  std::vector<double> sums(width);
  std::vector<double> squares(width);
  examples.for_each([&](const Example& example) {
    stop.check();
    if (centre.empty()) centre.assign(example.features.begin(), example.features.end());
    for (std::size_t f = 0; f < width; ++f) {
      const double offset = example.features[f] - centre[f];
      sums[f] += offset;
      squares[f] += offset * offset;
    }
  });
  const auto count = static_cast<double>(examples.size());
  for (std::size_t f = 0; f < width; ++f) {
    const double shift = sums[f] / count;
    const double variance = squares[f] / count - shift * shift;
    if (variance <= 0) continue;
    const double step = std::exp2(std::ceil(std::log2(8 * std::sqrt(variance))));
    centre[f] = static_cast<Real>(std::round((centre[f] + shift) / step) * step);
  }
  return centre;
}

Shape shape_of(const Dataset& examples) {
  Shape shape{examples.size(), examples.width(), 0};
  for (std::size_t c = 0; c < examples.classes().size(); ++c) {
    if (examples.count(c) > 0) ++shape.classes;
  }
  return shape;
}

TrainingSet::TrainingSet(const Dataset& examples, bool balance, Cleaning cleaning, const Stop& stop,
                         const std::vector<Real>& origin)
    : centre(origin.empty() ? round_centre(examples, stop) : origin), balanced(balance) {
  std::vector<std::int32_t> index_of_class;
  for (std::size_t c = 0; c < examples.classes().size(); ++c) {
    index_of_class.push_back(static_cast<std::int32_t>(keys.size()));
    if (examples.count(c) == 0) continue;
    keys.push_back(examples.classes()[c].key);
    codes.push_back(examples.classes()[c].code);
  }
  x.columns = examples.width();
  x.values.reserve(examples.size() * width());
  examples.for_each([&](const Example& example) {
    stop.check();
    x.values.resize(x.values.size() + width());
    const std::span<float> row = x.row(size());
    for (std::size_t f = 0; f < row.size(); ++f) {
      row[f] = static_cast<float>(example.features[f] - centre[f]) + 0;  // turns -0 into 0
    }
    classes.push_back(index_of_class[example.class_index]);
    takes.push_back(example.take);
  });

  const std::vector<std::uint32_t> distinct = link_copies(*this, stop);
  if (cleaning == Cleaning::all && distinct.size() < size())
    *this = TrainingSet(*this, distinct, stop);
  weigh();
  if (cleaning != Cleaning::none) mend_glitches(*this, stop);
  find_lone_classes(*this, stop);
}

TrainingSet training_set_of(const Dataset& examples, const Settings& settings, const Stop& stop,
                            const std::vector<Real>& origin) {
  return {examples, settings[param::balance] != 0,
          is_textbook(settings) ? Cleaning::none : Cleaning::all, stop, origin};
}

std::size_t TrainingSet::observations() const {
  std::size_t count = 0;
  for (std::size_t c = 0; c < class_count(); ++c) count += is_lone[c] ? 1 : counts[c];
  return count;
}

TrainingSet::TrainingSet(const TrainingSet& whole, std::span<const std::uint32_t> rows,
                         const Stop& stop)
    : centre(whole.centre),
      keys(whole.keys),
      codes(whole.codes),
      is_lone(whole.is_lone),
      balanced(whole.balanced) {
  x.values.reserve(rows.size() * whole.width());
  for (const std::uint32_t row : rows) {
    stop.check();
    x.add_row(whole.x.row(row));
    classes.push_back(whole.classes[row]);
    takes.push_back(whole.takes[row]);
  }
  weigh();
}

void TrainingSet::weigh() {
  counts.assign(class_count(), 0);
  class_weights.clear();
  weights.clear();
  for (const std::int32_t c : classes) ++counts[c];
  for (const std::size_t count : counts) {
    class_weights.push_back(
        balanced ? static_cast<float>(size()) / static_cast<float>(count * class_count()) : 1);
  }
  weights.reserve(size());
  for (const std::int32_t c : classes) weights.push_back(class_weights[c]);
}

std::vector<std::vector<std::uint32_t>> TrainingSet::rows_by_class() const {
  std::vector<std::vector<std::uint32_t>> rows(class_count());
  for (std::uint32_t row = 0; row < size(); ++row) rows[classes[row]].push_back(row);
  return rows;
}

}  // namespace discern
