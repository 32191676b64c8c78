#include "core/training/selection.hpp"

#include <algorithm>
#include <cmath>

#include "core/methods/workspace.hpp"
#include "core/numeric/sampling.hpp"
#include "core/training/folds.hpp"
#include "core/training/imagined_takes.hpp"

namespace discern {
namespace {

// How many examples are worth holding out. Once there are enough, no further fold is trained.
struct Quota {
  std::size_t enough;
  std::size_t most;  // from one fold
};
constexpr Quota to_rank{2000, 4000};
constexpr Quota to_calibrate{128, 1000};  // where there is only one candidate

// What the candidates are asked after training on a fold.
struct Questions {
  Grid<float> x;
  std::vector<std::int32_t> classes;
  std::vector<float> weights;
};

Questions questions_of(const TrainingSet& set, const Rows& held_out, ImaginedTakes& imagined) {
  Questions questions;
  const auto ask = [&](std::uint32_t row, float share) {
    questions.x.add_row(set.x.row(row));
    imagined.move(set.classes[row], questions.x.row(questions.classes.size()));
    questions.classes.push_back(set.classes[row]);
    questions.weights.push_back(share * set.weights[row]);
  };
  for (const std::uint32_t row : held_out) ask(row, 1);
  // A class's only example is never held out, but its class must count too.
  const auto singles = static_cast<std::size_t>(std::ranges::count(set.counts, 1));
  const std::size_t times = singles == 0 ? 0 : std::clamp<std::size_t>(32 / singles, 1, 16);
  for (std::uint32_t row = 0; times > 0 && row < set.size(); ++row) {
    for (std::size_t i = 0; i < times && set.counts[set.classes[row]] == 1; ++i) {
      ask(row, 1 / static_cast<float>(times * fold_count));
    }
  }
  return questions;
}

double error_share(const Model& model, const TrainingSet& set, const Stop& stop) {
  Workspace workspace(model);
  double wrong = 0;
  double all = 0;
  for (const std::uint32_t row : thinned(first_rows(set.size()), 512)) {
    stop.check();
    const auto winner = static_cast<std::int32_t>(workspace.decide(set.x.row(row)).winner);
    wrong += winner == set.classes[row] ? 0 : set.weights[row];
    all += set.weights[row];
  }
  return wrong / all;
}

// When each take of a class is a different pose, no candidate can foresee one that is held out, and
// all score near chance. The nearer, the more it counts to get the taught examples right.
void penalise_training_errors(std::vector<Validation>& validations, const TrainingSet& set,
                              const Candidates& candidates, const Stop& stop) {
  if (validations.size() == 1) return;
  double least = 2;
  for (const Validation& validation : validations)
    least = std::min(least, HeldOut::brier_score(std::array{&validation.held_out}));
  const double blindness = std::pow(least / (1 - 1 / static_cast<double>(set.class_count())), 6);
  if (blindness < 0.1) return;
  for (std::size_t c = 0; c < validations.size(); ++c) {
    const CalibratedModel fit = candidates[c].method->fit(set, candidates[c].settings, stop);
    validations[c].penalty = 2 * blindness * error_share(*fit.model, set, stop);
  }
}

// In Brier score. A microsecond or two of functions is free; each further thousand must be worth
// about half a point of accuracy.
double price_of(double cost, std::size_t members) {
  return 1e-5 * std::max(0.0, cost - (members > 1 ? 2000 : 1000));
}

}  // namespace

Rows validation_rows(const TrainingSet& set, const Rows& kept) {
  constexpr std::size_t most_rows = 30'000;
  if (kept.size() <= most_rows) return kept;
  std::vector<Rows> by_class(set.class_count());
  for (const std::uint32_t row : kept) by_class[set.classes[row]].push_back(row);
  Rows rows;
  for (const Rows& own : by_class) {
    const Rows some = thinned(own, std::max<std::size_t>(20, own.size() * most_rows / kept.size()));
    rows.insert(rows.end(), some.begin(), some.end());
  }
  std::sort(rows.begin(), rows.end());
  return rows;
}

std::vector<Validation> cross_validate(const TrainingSet& set, const Candidates& candidates,
                                       const Stop& stop) {
  std::vector<Validation> validations(candidates.size(), {HeldOut(set.class_count())});
  const Quota quota = candidates.size() > 1 ? to_rank : to_calibrate;
  std::size_t seen = 0;
  ImaginedTakes imagined(set);
  for (const Fold& fold : make_folds(set, fold_count)) {
    if (seen >= quota.enough) break;
    const TrainingSet kept(set, validation_rows(set, fold.kept), stop);
    const Questions asked = questions_of(set, thinned(fold.held_out, quota.most), imagined);
    for (std::size_t c = 0; c < candidates.size(); ++c) {
      const CalibratedModel fit = candidates[c].method->fit(kept, candidates[c].settings, stop);
      Workspace workspace(*fit.model);
      for (std::size_t row = 0; row < asked.classes.size(); ++row) {
        stop.check();
        validations[c].cost += static_cast<double>(workspace.decide(asked.x.row(row)).cost);
        validations[c].held_out.add(workspace.evidence(), fit.sharpness, asked.classes[row],
                                    asked.weights[row]);
      }
    }
    seen += asked.classes.size();
  }
  for (Validation& validation : validations) {
    validation.held_out.calibrate(stop);
    validation.cost /= static_cast<double>(seen);
  }
  penalise_training_errors(validations, set, candidates, stop);
  return validations;
}

std::vector<std::size_t> best_few(const std::vector<Validation>& validations, std::size_t count,
                                  const Stop& stop) {
  if (validations.size() == 1) return {0};
  std::vector<std::size_t> chosen;
  std::vector<const HeldOut*> members;
  double cost = 0;
  double score = HUGE_VAL;
  while (chosen.size() < std::min(count, validations.size())) {
    std::size_t best = 0;
    double best_score = HUGE_VAL;
    members.push_back(nullptr);
    for (std::size_t c = 0; c < validations.size(); ++c) {
      if (std::find(chosen.begin(), chosen.end(), c) != chosen.end()) continue;
      stop.check();
      members.back() = &validations[c].held_out;
      const double tried = HeldOut::brier_score(members) +
                           price_of(cost + validations[c].cost, count) + validations[c].penalty;
      if (tried < best_score) {
        best_score = tried;
        best = c;
      }
    }
    // On few examples a member that seems to gain nothing still steadies the mean.
    if (best_score > score * (1 + 30 / static_cast<double>(validations[0].held_out.size()))) break;
    score = std::min(score, best_score);
    cost += validations[best].cost;
    members.back() = &validations[best].held_out;
    chosen.push_back(best);
  }
  return chosen;
}

}  // namespace discern
