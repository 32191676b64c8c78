#pragma once

#include "core/methods/preparation/training_set.hpp"

namespace discern {

// Puts features whose spread grows with their value, as that of energies and frequencies does, on a
// logarithmic scale: x becomes ±log(1 + |t|), where t = slope (x - origin).
struct Compression {
  std::vector<float> origins;
  std::vector<float> slopes;  // 0 leaves a feature as it is

  // `out` is another array, with room_for() the features. They are followed by zeros there.
  void apply(const float* x, float* out) const noexcept;
};

// Gives each feature the slope under which its classes are likeliest as Gaussians of equal spread,
// as Box and Cox (1964) choose a power.
Compression learn_compression(const TrainingSet& set, const Stop& stop);

struct CompressedSet {
  Compression compression;
  TrainingSet set;
};

// Computed once for each set.
const CompressedSet& compressed_set_of(const TrainingSet& set, const Stop& stop);

// The rough cost of compressed_set_of(), in nanoseconds.
double compression_work(const Shape& shape);

}  // namespace discern
