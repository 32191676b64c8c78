#include "core/methods/preparation/metric.hpp"

namespace discern {
namespace {

// Wider sets are whitened feature by feature: a full matrix would cost more than the model.
constexpr std::size_t widest_mixing = 256;

// The share by which a covariance from `samples` should be shrunk towards a sphere: the oracle
// approximating shrinkage of Chen, Wiesel, Eldar and Hero (2010).
float oas_shrinkage(const Matrix& covariance, float samples) {
  const auto width = static_cast<float>(covariance.rows());
  const float squares = covariance.squaredNorm();
  const float trace = covariance.trace();
  const float excess = (samples + 1) * (squares - trace * trace / width);
  return excess > 0 ? std::min(1.0F, (squares + trace * trace) / excess) : 1;
}

// What is left to estimate a spread from, once the class means are fixed.
float degrees_of_freedom(const TrainingSet& set) {
  const auto size = static_cast<float>(set.size());
  const float effective = size * size / as_column(set.weights).squaredNorm();
  return std::max(1.0F, effective - static_cast<float>(set.class_count()));
}

}  // namespace

Metric::Metric(const TrainingSet& set, Scale scale, const Stop& stop) {
  const Eigen::Map<const Matrix> x = as_matrix(set.x);
  const ExactMatrix class_means = group_means(x, set.classes, set.class_count());
  const auto size = static_cast<double>(set.size());
  Eigen::RowVectorXd mean = Eigen::RowVectorXd::Zero(x.cols());
  Eigen::RowVectorXd within = mean;
  for (Index i = 0; i < x.rows(); ++i) {
    stop.check();
    within += (set.weights[i] / size) *
              (x.row(i).cast<double>() - class_means.row(set.classes[i])).cwiseAbs2();
  }
  for (Index c = 0; c < class_means.rows(); ++c) mean += set.share_of(c) * class_means.row(c);
  Eigen::RowVectorXd total = within;
  for (Index c = 0; c < class_means.rows(); ++c) {
    total += set.share_of(c) * (class_means.row(c) - mean).cwiseAbs2();
  }

  // A constant feature tells nothing, and is left out.
  const Eigen::Array<bool, 1, Eigen::Dynamic> varies =
      total.array() > 1e-12 * mean.array().square() + 1e-36;
  const auto varying = static_cast<float>(std::max<Index>(1, varies.count()));
  if (scale == Scale::off) {
    mean_ = Row::Zero(x.cols());
    factors_ = Row::Ones(x.cols());
    total_variance_ = varies.any() ? static_cast<float>(total.sum()) / varying : 1;
  } else {
    mean_ = mean.cast<float>();
    factors_ = varies.select(total.array().rsqrt(), 0).cast<float>();
  }
  const Row scaled_within =
      (within.array() * factors_.cast<double>().array().square()).cast<float>();
  within_variance_ = scaled_within.sum() / varying;
  if (within_variance_ < 1e-8F * total_variance_) {
    within_variance_ = total_variance_ / 2;  // one example per class leaves only a guess
  } else if (scale == Scale::whiten) {
    whiten(set, class_means.cast<float>(), scaled_within, stop);
  }
}

// Makes the spread within classes round, as far as there are examples to tell.
void Metric::whiten(const TrainingSet& set, const Matrix& class_means, const Row& within,
                    const Stop& stop) {
  const float samples = degrees_of_freedom(set);
  if (set.width() > widest_mixing) {
    const float shrinkage = std::max(0.01F, 10 / (10 + samples));
    const Row variances = (1 - shrinkage) * within.array() + shrinkage * within_variance_;
    factors_.array() *= (within_variance_ / variances.array()).sqrt();
    return;
  }
  const Eigen::Map<const Matrix> x = as_matrix(set.x);
  const Matrix scaled_means = class_means.array().rowwise() * factors_.array();
  Matrix covariance = Matrix::Zero(x.cols(), x.cols());
  in_row_blocks(x.rows(), stop, [&](Index first, Index count) {
    const Matrix scaled = x.middleRows(first, count).array().rowwise() * factors_.array();
    covariance += scatter(scaled, scaled_means, std::span(set.classes).subspan(first),
                          std::span(set.weights).subspan(first), stop);
  });
  covariance /= static_cast<float>(set.size()) * within_variance_;
  // The floor keeps features that are sums of others from blowing up their rounding errors.
  const float shrinkage = std::max(1e-3F, oas_shrinkage(covariance, samples));
  covariance *= 1 - shrinkage;
  covariance.diagonal().array() += shrinkage;
  mixing_ = whitener(covariance);
}

Metric Metric::then(const Matrix& mixing) const {
  Metric combined = *this;
  combined.mixing_ = mixing_.size() == 0 ? mixing : times_transposed(mixing, mixing_.transpose());
  return combined;
}

Matrix Metric::apply(const MatrixRef& x, const Stop& stop, Index ones) const {
  const Index outputs = mixing_.size() == 0 ? x.cols() : mixing_.rows();
  Matrix mapped(x.rows(), outputs + ones);
  Matrix block;
  in_row_blocks(x.rows(), stop, [&](Index first, Index count) {
    block = (x.middleRows(first, count).rowwise() - mean_).array().rowwise() * factors_.array();
    if (mixing_.size() > 0) block = times_transposed(block, mixing_);
    mapped.block(first, 0, count, outputs) = block;
    mapped.block(first, outputs, count, ones).setOnes();
  });
  return mapped;
}

Grid<double> Metric::fold_into(const ExactMatrix& planes) const {
  const Index width = mean_.size();
  const Index mapped = planes.cols() - 1;
  ExactMatrix folded(planes.rows(), width + 1);
  if (mixing_.size() == 0) {
    folded.leftCols(width) = planes.leftCols(mapped);
  } else {
    folded.leftCols(width) =
        times_transposed(planes.leftCols(mapped).cast<float>(), mixing_.transpose()).cast<double>();
  }
  for (Index p = 0; p < planes.rows(); ++p) {
    auto weights = folded.row(p).head(width);
    weights.array() *= factors_.cast<double>().array();
    folded(p, width) = planes(p, mapped) - weights.dot(mean_.cast<double>());
  }
  return to_grid(folded);
}

Matrix Metric::pull_back(const Matrix& points, const Stop& stop) const {
  Matrix scaled = points;
  if (mixing_.size() > 0) {
    const Matrix inverse =
        solve_positive(times_transposed(mixing_, mixing_), mixing_, stop).transpose();
    scaled = times_transposed(points, inverse);
    // One round of refinement makes up for what the solver adds to the diagonal.
    scaled += times_transposed(points - times_transposed(scaled, mixing_), inverse);
  }
  const Row units = (factors_.array() > 0).select(factors_.cwiseInverse(), 0);
  return (scaled.array().rowwise() * units.array()).matrix().rowwise() + mean_;
}

Transform::Spec Metric::transform() const {
  if (mixing_.size() > 0) {
    return {fold_into(ExactMatrix::Identity(mixing_.rows(), mixing_.rows() + 1)), true};
  }
  Grid<double> rows;
  for (Index f = 0; f < mean_.size(); ++f) {
    rows.add_row(std::array<double, 2>{factors_[f], -factors_[f] * mean_[f]});
  }
  return {std::move(rows), false};
}

const Metric& metric_of(const TrainingSet& set, const Settings& settings, const Stop& stop) {
  std::shared_ptr<const Metric>& metric = set.metrics.at(settings.as<std::size_t>(param::scale));
  if (!metric) metric = std::make_shared<Metric>(set, settings.as<Scale>(param::scale), stop);
  return *metric;
}

double metric_work(const Shape& shape, const Settings& settings) {
  const auto examples = static_cast<double>(shape.examples);
  const auto width = static_cast<double>(shape.features);
  const bool mixes = settings.as<Scale>(param::scale) == Scale::whiten &&
                     shape.features <= widest_mixing && shape.examples > shape.classes;
  return 3000 + 30 * width + examples * (60 + 5 * width) +
         (mixes ? width * width * (20 + 0.3 * width + 0.2 * examples) : 0);
}

ExactMatrix planes_of_prototypes(const ExactMatrix& prototypes) {
  ExactMatrix planes(prototypes.rows(), prototypes.cols() + 1);
  planes.leftCols(prototypes.cols()) = 2 * prototypes;
  planes.col(prototypes.cols()) = -prototypes.rowwise().squaredNorm();
  return planes;
}

}  // namespace discern
