#include "core/methods/regress/smooth_fit.hpp"

#include "core/numeric/kmeans.hpp"
#include "core/numeric/sampling.hpp"

namespace discern {
namespace {

// The most rows for each step, which bound its time and the model's size.
struct FitBudget {
  std::size_t likelihood;
  std::size_t centres;
  std::size_t validation;
  std::size_t fit;

  FitBudget(Index inputs, Effort effort)
      : likelihood(inputs > 1024 ? 128 : 256),
        centres(std::clamp<std::size_t>(1'000'000 / inputs, 64, 384)),
        validation(4096),
        fit(65'536) {
    if (effort == Effort::full) return;
    likelihood = centres = 64;
    validation = 0;
    fit = 1024;
  }
};

Matrix centres_among(const Matrix& x, std::size_t most, const Covariance& covariance,
                     std::mt19937& random, const Stop& stop) {
  const auto size = static_cast<std::size_t>(x.rows());
  if (size <= most) return covariance.mapped(x);
  const Rows rows = sample_of(first_rows(size), 8 * most, random);
  return kmeans(covariance.mapped(gather_rows(x, rows)), most, random, stop);
}

// Features whose products are the covariance, as far as the centres can show it (Nyström). The
// penalty on roughness is then a plain ridge, and the equations stay fit for single precision.
class CentreFeatures {
 public:
  CentreFeatures(const Covariance& covariance, const Matrix& centres)
      : covariance_(covariance), centres_(centres), root_(whitener(covariance.among(centres))) {}

  [[nodiscard]] Matrix of(const MatrixRef& x) const {
    return times_transposed(covariance_.between(covariance_.mapped(x), centres_), root_);
  }
  // From a column of weights on the features to a row of weights on the covariances.
  [[nodiscard]] Matrix on_centres(const Matrix& weights) const {
    Matrix result = Matrix::Zero(weights.cols(), weights.rows());
    add_transposed_times(weights, root_, result);
    return result;
  }

 private:
  const Covariance& covariance_;
  const Matrix& centres_;
  Matrix root_;
};

struct NormalEquations {
  Matrix gram;  // its lower triangle
  Matrix sums;

  NormalEquations(Index features, Index outputs)
      : gram(Matrix::Zero(features, features)), sums(Matrix::Zero(features, outputs)) {}

  void add(const MatrixRef& features, const MatrixRef& y) {
    add_lower_gram(features, gram);
    add_transposed_times(features, y, sums);
  }
  [[nodiscard]] Matrix solve(float ridge, const Stop& stop) const {
    Matrix system = gram;
    system.diagonal().array() += ridge;
    return solve_positive(system, sums, stop);
  }
};

constexpr std::array ridge_ratios{1.0F, 0.2F, 5.0F, 40.0F, 500.0F, 20000.0F};

struct ValidationFolds {
  std::array<Rows, 4> rows;
  bool has_roaming = false;  // whether a take roams with one target
};

// The cuts between four folds. Each moves on to the end of its take, unless that is a long way.
std::array<Index, 3> fold_cuts(std::span<const ExampleId> takes) {
  const Index size = std::ssize(takes);
  std::array<Index, 3> cuts{size / 4, size / 2, 3 * size / 4};
  for (Index& cut : cuts) {
    Index end = cut;
    while (end < size && takes[end] == takes[cut - 1]) ++end;
    if (end - cut < size / 5) cut = end;
  }
  return cuts;
}

// A take that roams with one target is a wish of its own, which the other takes cannot foretell.
// Held out whole, it would pass for noise and be smoothed away. So each fold gets a quarter of it.
ValidationFolds validation_folds(const Matrix& y, std::span<const ExampleId> takes) {
  constexpr Index least_roaming = 8;
  const std::array<Index, 3> cuts = fold_cuts(takes);
  ValidationFolds folds;
  for (Index first = 0, size = 0; first < y.rows(); first += size) {
    size = 1;
    while (first + size < y.rows() && y.row(first + size) == y.row(first)) ++size;
    folds.has_roaming |= size >= least_roaming;
    for (Index i = 0; i < size; ++i) {
      const Index fold = size >= least_roaming
                             ? std::ssize(folds.rows) * i / size
                             : std::ranges::upper_bound(cuts, first + i) - cuts.begin();
      folds.rows[fold].push_back(static_cast<std::uint32_t>(first + i));
    }
  }
  return folds;
}

// The held-out squared error: a row for each of the ridge ratios, and a column for each output.
Matrix held_out_errors(const SmoothFit& fit, const Matrix& x, const Matrix& y,
                       const ValidationFolds& folds, const Stop& stop) {
  const CentreFeatures map(fit.covariance, fit.centres);
  std::vector<Matrix> features;
  std::vector<NormalEquations> parts;
  NormalEquations whole(fit.centres.rows(), y.cols());
  const auto fold_of = [&folds](const Matrix& rows, std::size_t fold) {
    return gather_rows(rows, folds.rows[fold]);
  };
  for (std::size_t fold = 0; fold < folds.rows.size(); ++fold) {
    stop.check();
    features.push_back(map.of(fold_of(x, fold)));
    parts.emplace_back(fit.centres.rows(), y.cols()).add(features.back(), fold_of(y, fold));
    whole.gram += parts.back().gram;
    whole.sums += parts.back().sums;
  }
  Matrix errors = Matrix::Zero(ridge_ratios.size(), y.cols());
  for (std::size_t fold = 0; fold < parts.size(); ++fold) {
    NormalEquations& others = parts[fold];
    others.gram = whole.gram - others.gram;
    others.sums = whole.sums - others.sums;
    for (Index r = 0; r < errors.rows(); ++r) {
      const Matrix weights = others.solve(fit.covariance.noise * ridge_ratios[r], stop).transpose();
      errors.row(r) +=
          (times_transposed(features[fold], weights) - fold_of(y, fold)).colwise().squaredNorm();
    }
  }
  return errors;
}

// The likelihood saw only a sample, took neighbouring frames for independent, and gave all outputs
// one noise. This corrects the width, and returns the place of each output's ridge ratio.
std::vector<Index> validate_fit(SmoothFit& fit, const Matrix& x, const Matrix& y,
                                std::span<const ExampleId> takes, const FitBudget& budget,
                                const Stop& stop) {
  const Rows rows = thinned(first_rows(takes.size()), budget.validation);
  const Matrix some_x = gather_rows(x, rows);
  const Matrix some_y = gather_rows(y, rows);
  std::vector<ExampleId> some_takes;
  for (const std::uint32_t row : rows) some_takes.push_back(takes[row]);
  const ValidationFolds folds = validation_folds(some_y, some_takes);

  std::vector<Index> ridges(y.cols());
  const SmoothFit start = fit;
  float least = HUGE_VALF;
  // The borders between regions may be far sharper than the likelihood can believe.
  static constexpr std::array ratios{1.0F, 0.65F, 1.5F, 2.2F, 4.0F, 7.0F, 12.0F};
  for (const float ratio : std::span(ratios).first(folds.has_roaming ? ratios.size() : 4)) {
    SmoothFit trial = start;
    trial.covariance.factors *= ratio;
    trial.centres *= ratio;
    const Matrix errors = held_out_errors(trial, some_x, some_y, folds, stop);
    const float error = errors.colwise().minCoeff().sum();
    if (error < least) {
      least = error;
      fit = std::move(trial);
      for (Index j = 0; j < y.cols(); ++j) errors.col(j).minCoeff(&ridges[j]);
    } else if (ratio > 1 && !folds.has_roaming) {
      break;
    }
    if (takes.size() <= budget.likelihood && !folds.has_roaming) break;
  }
  return ridges;
}

Matrix weights_on_centres(const SmoothFit& fit, const Matrix& x, const Matrix& y,
                          const std::vector<Index>& ridges, const FitBudget& budget,
                          const Stop& stop) {
  std::function<Matrix(float)> solve;
  if (fit.centres.rows() == x.rows()) {  // every row is a centre, and the features cancel
    solve = [&, system = fit.covariance.among(fit.centres)](float ridge) {
      const Matrix lift = ridge * Matrix::Identity(x.rows(), x.rows());
      return Matrix(solve_positive(system + lift, y, stop).transpose());
    };
  } else {
    const CentreFeatures map(fit.covariance, fit.centres);
    NormalEquations equations(fit.centres.rows(), y.cols());
    const Rows rows = thinned(first_rows(x.rows()), budget.fit);
    in_row_blocks(std::ssize(rows), stop, [&](Index first, Index count) {
      const auto block = std::span(rows).subspan(first, count);
      equations.add(map.of(gather_rows(x, block)), gather_rows(y, block));
    });
    solve = [&stop, map, equations](float ridge) {
      return map.on_centres(equations.solve(ridge, stop));
    };
  }
  Matrix weights(y.cols(), fit.centres.rows());
  for (Index r = 0; r < std::ssize(ridge_ratios); ++r) {
    if (std::ranges::count(ridges, r) == 0) continue;
    const Matrix solved = solve(fit.covariance.noise * ridge_ratios[r]);
    for (Index j = 0; j < y.cols(); ++j) {
      if (ridges[j] == r) weights.row(j) = solved.row(j);
    }
  }
  return weights;
}

// With fewer rows, held-out errors are mostly chance.
bool is_worth_validating(std::size_t rows, Index outputs, const FitBudget& budget) {
  return budget.validation > 0 && rows > (outputs > 1 ? 64 : budget.likelihood);
}

}  // namespace

SmoothFit fit_smooth(const Matrix& x, const Matrix& y, std::span<const ExampleId> takes,
                     unsigned seed, Effort effort, const Stop& stop) {
  std::mt19937 random(seed);
  if (y.cols() == 0) {
    const Covariance covariance = prior_covariance(x);
    const Matrix centres = centres_among(x, 64, covariance, random, stop);
    return {covariance, centres, Matrix(0, centres.rows())};
  }
  const FitBudget budget(x.cols(), effort);
  const Rows sample = sample_of(first_rows(x.rows()), budget.likelihood, random);
  SmoothFit fit;
  fit.covariance = likeliest_covariance(gather_rows(x, sample), gather_rows(y, sample), stop);
  fit.centres = centres_among(x, budget.centres, fit.covariance, random, stop);
  const std::vector<Index> ridges = is_worth_validating(takes.size(), y.cols(), budget)
                                        ? validate_fit(fit, x, y, takes, budget, stop)
                                        : std::vector<Index>(y.cols());
  fit.weights = weights_on_centres(fit, x, y, ridges, budget, stop);
  return fit;
}

double smooth_fit_work(Index rows, Index inputs, Index outputs, Effort effort) {
  const FitBudget budget(inputs, effort);
  const auto up_to = [rows](std::size_t most) {
    return static_cast<double>(std::min<std::size_t>(rows, most));
  };
  const auto columns = static_cast<double>(inputs + outputs);
  const double sample = up_to(budget.likelihood);
  const double centres = up_to(budget.centres);
  const double likelihood = 15 * (4000 + sample * sample * (10 + 0.15 * sample + 0.2 * columns));
  const double per_row = centres * (3 + 0.06 * centres + 0.1 * columns);
  const double validation =
      is_worth_validating(rows, outputs, budget)
          ? 3 * (up_to(budget.validation) * per_row + centres * centres * (centres + columns))
          : 0;
  return likelihood + validation + up_to(budget.fit) * per_row;
}

}  // namespace discern
