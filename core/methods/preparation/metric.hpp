#pragma once

#include "core/methods/parameters.hpp"
#include "core/methods/preparation/training_set.hpp"
#include "core/numeric/algebra.hpp"
#include "core/numeric/transform.hpp"

namespace discern {

// An affine map into a space where plain distances make sense.
class Metric {
 public:
  Metric(const TrainingSet& set, Scale scale, const Stop& stop);

  // This map followed by u -> mixing u.
  [[nodiscard]] Metric then(const Matrix& mixing) const;

  // Maps each row, and appends `ones` columns of 1 for the bias.
  [[nodiscard]] Matrix apply(const MatrixRef& x, const Stop& stop, Index ones = 0) const;
  // Turns planes in the mapped space, w… b, into the same functions of the centred features.
  [[nodiscard]] Grid<double> fold_into(const ExactMatrix& planes) const;
  [[nodiscard]] Transform::Spec transform() const;
  // The centred features that map to these points, and are otherwise as near the mean as can be.
  [[nodiscard]] Matrix pull_back(const Matrix& points, const Stop& stop) const;

  // The variance of a typical mapped feature within a class, and over all classes.
  [[nodiscard]] float within_variance() const { return within_variance_; }
  [[nodiscard]] float total_variance() const { return total_variance_; }

 private:
  void whiten(const TrainingSet& set, const Matrix& class_means, const Row& within,
              const Stop& stop);

  // u = mixing ((x - mean) * factors); no mixing stands for the identity.
  Row mean_;
  Row factors_;
  Matrix mixing_;
  float within_variance_ = 1;
  float total_variance_ = 1;
};

// The metric that `scale` names, computed once for each set.
const Metric& metric_of(const TrainingSet& set, const Settings& settings, const Stop& stop);

// The rough cost of metric_of() and apply(), in nanoseconds.
double metric_work(const Shape& shape, const Settings& settings);

// The planes 2 x·z - z·z, the largest of which belongs to the nearest prototype z.
ExactMatrix planes_of_prototypes(const ExactMatrix& prototypes);

}  // namespace discern
