#include "core/methods/linear/linear_solver.hpp"

#include "core/methods/linear/perceptron.hpp"

namespace discern {
namespace {

// With nothing on one side, the plane is a constant.
Row constant_plane(Index columns, bool any_positive, bool any_negative) {
  Row constant = Row::Zero(columns);
  constant[columns - 1] = (any_positive ? 1.0F : 0.0F) - (any_negative ? 1.0F : 0.0F);
  return constant;
}

}  // namespace

LinearSolver::LinearSolver(const Settings& settings, const Metric& metric, const Stop& stop)
    : rule_(settings.as<Rule>(param::rule)),
      variance_(metric.total_variance()),
      // Some penalty always stays: on separable data the weights would grow for ever.
      penalty_(std::max(1e-6F, static_cast<float>(settings[param::regularize])) * variance_),
      seed_(settings.as<unsigned>(param::seed)),
      stop_(stop) {}

Descent LinearSolver::descent_on(const MatrixRef& x) const {
  if (rule_ == Rule::perceptron) return {x, Rule::margin, 1e-6F * variance_, stop_};
  return {x, rule_, penalty_, stop_};
}

Matrix LinearSolver::solve(const LinearProblem& problem) const {
  if (problem.class_count == 1) return Matrix::Zero(1, problem.x.cols());
  Descent descent = descent_on(problem.x);
  return solve(problem, descent);
}

Row LinearSolver::separate(const Matrix& x, std::span<const float> weights,
                           std::span<const std::uint32_t> positive,
                           std::span<const std::uint32_t> negative) const {
  if (positive.empty() || negative.empty())
    return constant_plane(x.cols(), !positive.empty(), !negative.empty());
  std::vector<std::uint32_t> rows(positive.begin(), positive.end());
  rows.insert(rows.end(), negative.begin(), negative.end());
  std::vector<std::int32_t> sides(positive.size(), 0);
  sides.resize(rows.size(), 1);
  std::vector<float> row_weights(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) row_weights[i] = weights[rows[i]];
  const Matrix gathered = gather_rows(x, rows);
  return solve({gathered, sides, row_weights, 2});
}

Matrix LinearSolver::split(const Matrix& x, const TrainingSet& set,
                           const Grid<std::int8_t>& signs) const {
  Descent descent = descent_on(x);
  Matrix planes(signs.columns, x.cols());
  std::vector<std::int32_t> sides(set.size());
  std::vector<float> weights(set.size());
  for (Index f = 0; f < planes.rows(); ++f) {
    std::array<float, 2> totals{};
    for (std::size_t c = 0; c < set.class_count(); ++c) {
      if (const std::int8_t sign = signs.row(c)[f]; sign != 0)
        totals[sign < 0 ? 1 : 0] += set.class_weights[c] * static_cast<float>(set.counts[c]);
    }
    if (totals[0] == 0 || totals[1] == 0) {
      planes.row(f) = constant_plane(x.cols(), totals[0] > 0, totals[1] > 0);
      continue;
    }
    const float half = (totals[0] + totals[1]) / 2;
    const std::array<float, 3> by_sign{half / totals[1], 0, half / totals[0]};
    for (std::size_t row = 0; row < set.size(); ++row) {
      const std::int8_t sign = signs.row(set.classes[row])[f];
      sides[row] = sign < 0 ? 1 : 0;
      weights[row] = set.weights[row] * by_sign[sign + 1];
    }
    planes.row(f) = solve({x, sides, weights, 2}, descent);
  }
  return planes;
}

Matrix LinearSolver::solve(const LinearProblem& problem, Descent& descent) const {
  Matrix smooth = descent.solve(problem);
  return rule_ == Rule::perceptron ? solve_perceptron(problem, std::move(smooth)) : smooth;
}

// The rule ends only on separable data, and even there it can take very long. So a margin fit tells
// whether patience will pay, and stands in if that runs out.
Matrix LinearSolver::solve_perceptron(const LinearProblem& problem, Matrix separating) const {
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
  // Whoever names the penalty wants no search.
  const bool settled = !settings.is_auto(param::regularize) && settings.is_auto(param::scale);
  return vary(
      each_scale(method, settled ? settings.with(param::scale, static_cast<double>(Scale::whiten))
                                 : settings),
      param::regularize, regularised ? std::vector{0.01, 0.1, 1.0, 10.0, 100.0} : std::vector{0.0});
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
