#include "core/learn/linear_solver.hpp"

#include "core/learn/lbfgs.hpp"
#include "core/learn/perceptron.hpp"

namespace discern {
namespace {

// The inverse of the Hessian that the loss would have if it curved the same at every row. It takes
// away the features' offsets and correlations, which would otherwise slow the descent.
class Preconditioner {
 public:
  Preconditioner(const LinearProblem& problem, float curvature, float penalty, const Stop& stop)
      : width_(problem.x.cols() - 1) {
    const MatrixRef x = problem.x.leftCols(width_);
    const auto rows = static_cast<float>(x.rows());
    mean_ = group_means(x, {}, 1).cast<float>();
    bias_factor_ = 1 / (curvature * rows);
    if (x.rows() >= 2 * width_ && width_ <= 256) {
      Matrix hessian = curvature * scatter(x, mean_, {}, {}, stop);
      hessian.diagonal().array() += penalty + 1e-4F * hessian.diagonal().array();
      const Matrix root = whitener(hessian);
      inverse_ = Matrix::Zero(width_, width_);
      add_transposed_times(root, root, inverse_);
    } else {
      Row squares = Row::Zero(width_);
      for (Index i = 0; i < x.rows(); ++i) squares += (x.row(i) - mean_).cwiseAbs2();
      factors_ = (curvature * squares.array() + penalty).inverse();
    }
  }

  Matrix operator()(const Matrix& gradient) const {
    Matrix step(gradient.rows(), width_ + 1);
    auto weights = step.leftCols(width_);
    for (Index f = 0; f < step.rows(); ++f) {
      weights.row(f) = gradient.row(f).head(width_) - gradient(f, width_) * mean_;
      if (factors_.size() > 0) weights.row(f).array() *= factors_.array();
    }
    if (inverse_.size() > 0) weights = times_transposed(weights, inverse_);
    for (Index f = 0; f < step.rows(); ++f) {
      step(f, width_) = bias_factor_ * gradient(f, width_) - weights.row(f).dot(mean_.row(0));
    }
    return step;
  }

 private:
  Index width_;
  Matrix mean_;
  Matrix inverse_;
  Row factors_;  // in place of the inverse, where that would cost more than it saves
  float bias_factor_;
};

}  // namespace

LinearSolver::LinearSolver(const Settings& settings, const Metric& metric, const Stop& stop)
    : rule_(settings.as<Rule>(param::rule)),
      variance_(metric.total_variance()),
      // Some penalty always stays: on separable data the weights would grow for ever.
      penalty_(std::max(1e-6F, static_cast<float>(settings[param::regularize])) * variance_),
      seed_(settings.as<unsigned>(param::seed)),
      stop_(stop) {}

Matrix LinearSolver::solve(const LinearProblem& problem) const {
  if (problem.class_count == 1) return Matrix::Zero(1, problem.x.cols());
  return rule_ == Rule::perceptron ? solve_perceptron(problem)
                                   : solve_smooth(problem, rule_, penalty_);
}

Row LinearSolver::separate(const Matrix& x, std::span<const float> weights,
                           std::span<const std::uint32_t> positive,
                           std::span<const std::uint32_t> negative, bool even) const {
  if (positive.empty() || negative.empty()) {
    Row constant = Row::Zero(x.cols());
    constant[x.cols() - 1] = (positive.empty() ? 0.0F : 1.0F) - (negative.empty() ? 0.0F : 1.0F);
    return constant;
  }
  std::vector<std::uint32_t> rows(positive.begin(), positive.end());
  rows.insert(rows.end(), negative.begin(), negative.end());
  std::vector<std::int32_t> sides(positive.size(), 0);
  sides.resize(rows.size(), 1);
  std::vector<float> row_weights(rows.size());
  std::array<double, 2> totals{};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    row_weights[i] = weights[rows[i]];
    totals[sides[i]] += row_weights[i];
  }
  for (std::size_t i = 0; even && i < rows.size(); ++i) {
    row_weights[i] *= static_cast<float>((totals[0] + totals[1]) / (2 * totals[sides[i]]));
  }
  const Matrix gathered = gather_rows(x, rows);
  return solve({gathered, sides, row_weights, 2});
}

Matrix LinearSolver::solve_smooth(const LinearProblem& problem, Rule rule, float penalty) const {
  const float curvature = rule == Rule::logistic ? 0.05F : (rule == Rule::margin ? 0.5F : 2);
  const Preconditioner preconditioner(problem, curvature, penalty, stop_);
  const Objective objective{[&](const Matrix& planes, Matrix& gradient) {
                              return linear_loss(problem, rule, penalty, planes, gradient, stop_);
                            },
                            std::cref(preconditioner)};
  // A step that gains a small part of one example's loss changes no answer.
  const double tolerance = problem.x.rows() < 100 ? 1e-4 : 3e-4;
  return lbfgs(objective, Matrix::Zero(problem.functions(), problem.x.cols()), tolerance);
}

// The rule ends only on separable data, and even there it can take very long. So a margin fit tells
// whether patience will pay, and stands in if that runs out.
Matrix LinearSolver::solve_perceptron(const LinearProblem& problem) const {
  Matrix separating = solve_smooth(problem, Rule::margin, 1e-6F * variance_);
  const bool separable = weighted_errors(problem, separating, stop_) == 0;
  const auto pass_work = static_cast<std::size_t>(problem.x.size() * problem.functions());
  const std::size_t patience =
      std::clamp<std::size_t>(50'000'000 / pass_work, 30, 30 * problem.x.rows() + 30);
  std::mt19937 random(seed_);
  Matrix planes = train_perceptron(problem, separable ? patience : 30, random, stop_);
  if (separable && weighted_errors(problem, planes, stop_) > 0) return separating;

  // The size of the weights is an accident of the corrections, so bring it to a standard.
  const Matrix sample = problem.x.topRows(std::min<Index>(problem.x.rows(), 1024));
  const float size = times_transposed(sample, planes).cwiseAbs().mean();
  return size > 0 ? Matrix(planes / size) : planes;
}

float LinearSolver::sharpness() const { return rule_ == Rule::logistic ? 1 : 3; }

Candidates LinearSolver::candidates(const Method& method, const Settings& settings) {
  const bool regularised = settings.as<Rule>(param::rule) != Rule::perceptron;
  return vary(each_scale(method, settings), param::regularize,
              regularised ? std::vector{0.01, 0.1, 1.0, 10.0, 100.0} : std::vector{0.0});
}

double LinearSolver::work(const Shape& shape, const Settings& settings) {
  const auto examples = static_cast<double>(shape.examples);
  const auto weights =
      static_cast<double>((shape.classes == 2 ? 1 : shape.classes) * (shape.features + 1));
  // Few examples, and few functions, take few steps.
  const double steps = std::min(40.0, 3 + examples * (shape.classes == 2 ? 0.7 : 1.2));
  const double passes = settings.as<Rule>(param::rule) == Rule::perceptron ? 3 * steps : steps;
  return passes *
         (1200 + 20 * weights + examples * ((shape.classes == 2 ? 10 : 60) + 0.2 * weights));
}

}  // namespace discern
