#pragma once

#include <string_view>
#include <vector>

#include "core/base/limits.hpp"
#include "core/learn/parameters.hpp"
#include "core/learn/training_set.hpp"
#include "core/model/model.hpp"

namespace discern {

struct Method;

// A method with settings in which nothing is left to `auto`.
struct Candidate {
  const Method* method;
  Settings settings;
};

using Candidates = std::vector<Candidate>;

// How the `plane` message names a function.
enum class PlaneForm { none, label, label_index, label_pair, index };

// What a machine is put together from when its planes are set by hand.
struct Parts {
  std::vector<Plane> planes;  // on centred features
  const Classes& classes;
  const Settings& settings;
  const Model* previous;  // of the same method, or null
  // For each of the previous model's classes, its index now, or -1.
  std::vector<std::int32_t> class_now;
  bool plain_prototypes = false;  // as in Model::has_plain_prototypes()
};

// A way of turning examples into a model. Validation, calibration, threads and storage are shared.
struct Method {
  std::string_view name;
  Parameters parameters = {};  // beyond param::learning

  // The ways to settle every `auto`. The first is used where there is too little to validate on.
  Candidates (*candidates)(const Settings&, const Shape&);
  Fit (*fit)(const TrainingSet&, const Settings&, const Stop&) = nullptr;
  // The rough cost of fit(), in nanoseconds on a laptop. It tells small jobs from large ones.
  double (*work)(const Shape&, const Settings&) = nullptr;

  std::size_t members = 1;  // how many of the best candidates answer together
  std::size_t most_classes = limits::classes;

  PlaneForm form = PlaneForm::none;
  std::shared_ptr<const Model> (*assemble)(Parts) = nullptr;
};

extern const Method mindist_method;
extern const Method linear_method;
extern const Method signs_method;
extern const Method pairwise_method;
extern const Method tree_method;
extern const Method proto_method;
extern const Method piecewise_method;
extern const Method knn_method;
extern const Method potential_method;
extern const Method auto_method;

// In the order of param::methods.
std::span<const Method* const> plain_methods();

// Replaces each candidate that leaves `parameter` to auto by one for each of the values.
Candidates vary(const Candidates& candidates, const Parameter& parameter,
                const std::vector<double>& values);

// The method with each metric that `scale` allows.
Candidates each_scale(const Method& method, const Settings& settings);

// For the methods that end as a PlaneModel.
std::shared_ptr<const Model> assemble_plane_model(Parts parts);

}  // namespace discern
