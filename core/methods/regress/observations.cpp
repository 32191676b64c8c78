#include "core/methods/regress/observations.hpp"

#include <cfloat>

#include "core/methods/preparation/repeats.hpp"
#include "core/methods/preparation/wild_values.hpp"
#include "core/numeric/sampling.hpp"

namespace discern {
namespace {

using ExactArray = Eigen::ArrayXd;

// Consecutive rows that have one target.
struct TargetRun {
  Index first;
  Index size;

  [[nodiscard]] auto of(const MatrixRef& rows) const { return rows.middleRows(first, size); }
};

using TargetRuns = std::vector<TargetRun>;

// Whether a take's target keeps within the tolerances. An output that only jitters may exceed them,
// if another shows that the target was set for this take.
bool keeps_target(const MatrixRef& take, const ExactArray& tolerances) {
  const ExactArray variances = feature_variances(take);
  const auto is_still = variances <= tolerances;
  if (is_still.all()) return true;
  if (take.rows() < 10 || !(is_still && tolerances > 0).any()) return false;
  // From frame to frame, jitter changes by twice its variance, and a movement by far less.
  const Index steps = take.rows() - 1;
  return (is_still || feature_variances(take.bottomRows(steps) - take.topRows(steps)) > variances)
      .all();
}

// Each take whose target hardly moves is a run. Among the other rows, so are several in a row with
// the very same target, since a file may not tell its takes. Any other row is a run by itself.
TargetRuns target_runs(const MatrixRef& y, std::span<const ExampleId> takes, const Stop& stop) {
  constexpr Index least_repeats = 4;
  const ExactArray tolerances = 0.02 * feature_variances(y);
  TargetRuns runs;
  const auto add_repeats = [&](Index first, Index end) {
    while (first < end) {
      Index size = 1;
      while (first + size < end && y.row(first + size) == y.row(first)) ++size;
      runs.push_back({first, size >= least_repeats ? size : 1});
      first += runs.back().size;
    }
  };
  Index done = 0;
  for (TargetRun take{0, 0}; take.first < y.rows(); take.first += take.size) {
    stop.check();
    take.size = 1;
    while (take.first + take.size < y.rows() && takes[take.first + take.size] == takes[take.first])
      ++take.size;
    if (take.size == 1 || !keeps_target(take.of(y), tolerances)) continue;
    add_repeats(done, take.first);
    runs.push_back(take);
    done = take.first + take.size;
  }
  add_repeats(done, y.rows());
  return runs;
}

// The rows that were taught one at a time, unless they are so many that they came as a table.
Rows taught_alone(std::span<const ExampleId> takes) {
  Rows rows;
  for (std::uint32_t row = 0; row < takes.size(); ++row) {
    const bool begins = row == 0 || takes[row - 1] != takes[row];
    const bool ends = row + 1 == takes.size() || takes[row + 1] != takes[row];
    if (begins && ends) rows.push_back(row);
  }
  if (std::ssize(rows) > most_poses) rows.clear();
  return rows;
}

// A row that was taught alone was meant, unless it lies so far out that keeping it would leave the
// others no room.
void mend_unmeant_glitches(TrainingSet& set, const Stop& stop) {
  constexpr float most_excess = 200;
  const Rows alone = taught_alone(set.takes);
  const Matrix taught = gather_rows(as_matrix(set.x), alone);
  mend_glitches(set, stop);
  for (Index i = 0; i < taught.rows(); ++i) {
    const auto glitch = set.glitches.find(alone[i]);
    if (glitch == set.glitches.end() || glitch->second > most_excess) continue;
    std::ranges::copy(taught.row(i), set.x.row(alone[i]).begin());
    set.glitches.erase(glitch);
  }
}

// The set must hold the inputs alone. A run is treated as a class, so a pose that lies far from all
// others is no glitch; but among many runs, a single row must agree with the other single ones.
void mend_inputs(TrainingSet& set, const TargetRuns& runs, const Stop& stop) {
  const bool are_few = runs.size() <= 12;
  std::int32_t classes = 0;
  std::optional<std::int32_t> singles;
  for (const TargetRun& run : runs) {
    const bool is_apart = are_few || run.size > 2;
    if (!is_apart && !singles) singles = classes++;
    std::fill_n(set.classes.begin() + run.first, run.size, is_apart ? classes++ : *singles);
  }
  set.keys.resize(classes);
  mend_unmeant_glitches(set, stop);
}

Matrix means_of(const MatrixRef& rows, const TargetRuns& runs) {
  Matrix means(runs.size(), rows.cols());
  for (Index i = 0; i < means.rows(); ++i) {
    if (runs[i].size == 1) {
      means.row(i) = runs[i].of(rows);
    } else {
      means.row(i) = group_means(runs[i].of(rows), {}, 1).cast<float>();
    }
  }
  return means;
}

// Of each input, where every run counts once.
struct InputSpread {
  ExactArray variances;
  ExactArray reliability;  // 1 if it keeps still within runs, and 0 if it differs only within them

  InputSpread(const MatrixRef& x, const TargetRuns& runs, const Stop& stop) {
    ExactArray within = ExactArray::Zero(x.cols());
    double count = 0;
    for (const TargetRun& run : runs) {
      if (run.size == 1) continue;
      stop.check();
      within += feature_variances(run.of(x));
      ++count;
    }
    const ExactArray between = feature_variances(means_of(x, runs));
    variances = between + within / std::max(1.0, count);
    // The means of mere noise differ a little too.
    constexpr double chance = 0.2;
    reliability = (between / (variances + DBL_MIN) - chance).max(0) / (1 - chance);
  }
};

// A run is a held pose if its inputs keep close together. Otherwise it shows a whole region that
// should have its target, and is parted into single rows.
TargetRuns held_poses(const MatrixRef& x, const TargetRuns& runs, const Stop& stop) {
  if (std::ssize(runs) == x.rows()) return runs;
  const InputSpread spread(x, runs, stop);
  const ExactArray weights = spread.reliability.square();
  const auto keeps_within = [&](const TargetRun& run, double share) {
    if (run.size == 1) return true;
    stop.check();
    const ExactArray shares = feature_variances(run.of(x)) / (spread.variances + DBL_MIN);
    return (weights * shares).sum() < share * weights.sum();
  };
  // Wide regions make small ones look like poses, and would outvote them by their many rows. So
  // where such rows abound, a pose must keep much closer together.
  constexpr double loose = 0.2;
  constexpr double tight = 0.003;
  Index roaming = 0;
  for (const TargetRun& run : runs) roaming += keeps_within(run, loose) ? 0 : run.size;
  const double share = roaming > most_poses ? tight : loose;
  TargetRuns held;
  for (const TargetRun& run : runs) {
    if (keeps_within(run, share)) {
      held.push_back(run);
    } else {
      for (Index i = 0; i < run.size; ++i) held.push_back({run.first + i, 1});
    }
  }
  return held;
}

// A row by itself has no other frames that could stand in for its glitch, so it is left out, unless
// such rows are too common to be glitches.
void drop_glitches(TargetRuns& runs, const TrainingSet& set) {
  if (10 * set.glitches.size() > runs.size()) return;
  std::erase_if(runs, [&set](const TargetRun& run) {
    return run.size == 1 && set.glitches.contains(static_cast<std::uint32_t>(run.first));
  });
}

// Moves each column's mean to 0, and returns the means.
Row centre_columns(Matrix& rows) {
  Row means = group_means(rows, {}, 1).cast<float>();
  rows.rowwise() -= means;
  return means;
}

// 0 for a column that does not vary, as far as single precision can tell.
Row inverse_deviations(const ExactArray& variances) {
  return (variances > 1e-70).select(variances.rsqrt(), 0).cast<float>().transpose();
}

// If no input varies, only their size hints at what would be far from them.
void guess_units(std::vector<RegressionModel::InputScale>& inputs) {
  double size = 0;
  for (const RegressionModel::InputScale& input : inputs)
    size = std::max(size, std::abs(input.centre));
  for (RegressionModel::InputScale& input : inputs)
    input = {.centre = input.centre, .factor = size > 1e-30 ? 1 / size : 1};
}

void note_ranges(const Dataset& examples, std::vector<RegressionModel::OutputScale>& outputs,
                 const Stop& stop) {
  examples.for_each([&](const Example& example) {
    stop.check();
    const std::span<const Real> target = example.features.last(outputs.size());
    for (std::size_t j = 0; j < target.size(); ++j) {
      outputs[j].low = std::min<double>(outputs[j].low, target[j]);
      outputs[j].high = std::max<double>(outputs[j].high, target[j]);
    }
  });
}

}  // namespace

Observations::Observations(const Dataset& examples, const Stop& stop) {
  TrainingSet set(examples, false, Cleaning::none, stop);
  if (const Rows distinct = link_copies(set, stop); distinct.size() < set.size())
    set = TrainingSet(set, distinct, stop);
  const auto width = static_cast<Index>(examples.inputs());
  const Matrix targets = as_matrix(set.x).rightCols(static_cast<Index>(examples.outputs()));
  set.x = to_grid(Matrix(as_matrix(set.x).leftCols(width)));

  TargetRuns runs = target_runs(targets, set.takes, stop);
  mend_inputs(set, runs, stop);
  const MatrixRef frames = as_matrix(set.x);
  runs = held_poses(frames, runs, stop);
  drop_glitches(runs, set);
  for (std::uint32_t i = 0; i < runs.size(); ++i) {
    takes.push_back(set.takes[runs[i].first]);
    if (runs[i].size > 1) poses.push_back(i);
  }

  const InputSpread spread(frames, runs, stop);
  Row factors = inverse_deviations(spread.variances);
  if (2 * poses.size() >= runs.size())
    factors.array() *= spread.reliability.cast<float>().transpose();
  stop.check();
  x = means_of(frames, runs);
  const Row input_means = centre_columns(x);
  // A plane is followed this many ranges beyond the examples. Few of them understate the range.
  const double margin = 1 + 24 / static_cast<double>(size());
  Row lows = x.row(0);
  Row highs = lows;
  for (Index i = 1; i < size(); ++i) {
    stop.check();
    lows = lows.cwiseMin(x.row(i));
    highs = highs.cwiseMax(x.row(i));
  }
  for (Index f = 0; f < width; ++f) {
    const double beyond = margin * (highs[f] - lows[f]);
    inputs.push_back(
        {double{set.centre[f]} + input_means[f], lows[f] - beyond, highs[f] + beyond, factors[f]});
  }
  if (factors.isZero(0)) guess_units(inputs);
  x.array().rowwise() *= factors.array();
  jitter.resize(std::ssize(poses), width);
  for (Index i = 0; i < jitter.rows(); ++i) {
    const ExactArray deviations = feature_variances(runs[poses[i]].of(frames)).sqrt();
    jitter.row(i) = deviations.cast<float>().transpose() * factors.array();
  }

  y = means_of(targets, runs);
  const Row output_means = centre_columns(y);
  const Row output_factors = inverse_deviations(feature_variances(y));
  y.array().rowwise() *= output_factors.array();
  for (Index j = 0; j < y.cols(); ++j) {
    outputs.push_back({double{set.centre[width + j]} + output_means[j],
                       output_factors[j] > 0 ? 1.0 / output_factors[j] : 0, HUGE_VAL, -HUGE_VAL});
  }
  note_ranges(examples, outputs, stop);
}

}  // namespace discern
