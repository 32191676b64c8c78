#include "tests/common/messy.hpp"

#include <cmath>
#include <numeric>
#include <random>

namespace discern::testing {

std::vector<double> deviations_of(const Table& table) {
  const auto count = static_cast<double>(table.size());
  std::vector<double> deviations;
  for (std::size_t f = 0; f < table.width(); ++f) {
    double sum = 0;
    double squares = 0;
    for (std::size_t row = 0; row < table.size(); ++row) {
      const double value = table.features(row)[f];
      sum += value;
      squares += value * value;
    }
    deviations.push_back(std::sqrt(std::max(0.0, squares / count - std::pow(sum / count, 2))));
  }
  return deviations;
}

Table changed(const Table& table,
              const std::function<void(std::size_t, std::vector<Real>&)>& change) {
  Table result;
  for (std::size_t row = 0; row < table.size(); ++row) {
    std::vector<Real> features(table.features(row).begin(), table.features(row).end());
    change(row, features);
    result.add(table.label(row), features, table.continues_take(row));
  }
  return result;
}

Table with_glitch(const Table& table, std::size_t row) {
  return changed(table, [row](std::size_t each, std::vector<Real>& features) {
    if (each == row) features[features.size() / 3] = 1e9F;
  });
}

Table with_idle_feature(const Table& table, Real level) {
  std::mt19937 random(static_cast<unsigned>(table.size()));
  std::normal_distribution<Real> noise(level, 1e-4F);
  return changed(
      table, [&](std::size_t, std::vector<Real>& features) { features.push_back(noise(random)); });
}

Table doubled(const Table& table) {
  Table twice = table;
  for (std::size_t row = 0; row < table.size(); ++row)
    twice.add(table.label(row), table.features(row));
  return twice;
}

Table moved_out(const Table& table, const Table& examples, double deviations) {
  const std::vector<double> units = deviations_of(examples);
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  return changed(table, [&](std::size_t, std::vector<Real>& features) {
    std::vector<double> way(units.size());
    for (std::size_t f = 0; f < way.size(); ++f) way[f] = units[f] > 0 ? normal(random) : 0;
    const double length = std::sqrt(std::inner_product(way.begin(), way.end(), way.begin(), 0.0));
    for (std::size_t f = 0; f < way.size(); ++f) {
      features[f] += static_cast<Real>(deviations * units[f] * way[f] / length);
    }
  });
}

Table drifting_takes(const Table& examples, unsigned seed) {
  const std::vector<double> units = deviations_of(examples);
  std::mt19937 random(seed);
  std::normal_distribution<double> step(0, 0.02);
  Table takes;
  for (const Label& label : examples.labels()) {
    std::size_t start = random() % examples.size();
    while (examples.label(start) != label) start = random() % examples.size();
    std::vector<Real> frame(examples.features(start).begin(), examples.features(start).end());
    for (int i = 0; i < 100; ++i) {
      for (std::size_t f = 0; f < frame.size(); ++f)
        frame[f] += static_cast<Real>(units[f] * step(random));
      takes.add(label, frame, i > 0);
    }
  }
  return takes;
}

}  // namespace discern::testing
