#pragma once

#include <string_view>
#include <vector>

#include "core/base/limits.hpp"
#include "core/methods/model.hpp"
#include "core/methods/parameters.hpp"
#include "core/methods/preparation/training_set.hpp"

namespace discern {

struct Method;
struct PlaneFamily;

// A method with settings in which nothing is left to `auto`.
struct Candidate {
  const Method* method;
  Settings settings;
};

using Candidates = std::vector<Candidate>;

// A way of turning examples into a model. Validation, calibration, threads and storage are shared.
struct Method {
  std::string_view name;
  Parameters parameters = {};  // beyond param::learning

  // The ways to settle every `auto`. The first is used where there is too little to validate on.
  // Null in a method that only competes in [discern].
  Candidates (*candidates)(const Settings&, const Shape&);
  CalibratedModel (*fit)(const TrainingSet&, const Settings&, const Stop&) = nullptr;
  // The rough cost of fit(), in nanoseconds on a laptop. It tells small jobs from large ones.
  double (*work)(const Shape&, const Settings&) = nullptr;

  std::size_t members = 1;  // how many of the best candidates answer together
  std::size_t most_classes = limits::classes;

  const PlaneFamily* planes = nullptr;  // if its models are made of planes
};

// Replaces each candidate that leaves `parameter` to auto by one for each of the values.
Candidates vary(const Candidates& candidates, const Parameter& parameter,
                const std::vector<double>& values);

// The method with each metric that `scale` allows.
Candidates each_scale(const Method& method, const Settings& settings);

}  // namespace discern
