#include "core/evaluate/train.hpp"

#include <algorithm>
#include <cmath>

#include "core/evaluate/calibration.hpp"
#include "core/evaluate/folds.hpp"
#include "core/learn/sampling.hpp"
#include "core/model/ensemble_model.hpp"
#include "core/model/workspace.hpp"

namespace discern {
namespace {

constexpr std::size_t fold_count = 4;
// This many held-out examples rank the candidates well enough, so a large set needs only one fold.
constexpr std::size_t enough_held_out = 2000;
constexpr std::size_t most_held_out = 4000;

struct Trial {
  HeldOut held_out;
  double taught_errors = 0;  // the share of its own training examples that the candidate gets wrong
  double cost = 0;           // the functions that it evaluates for a held-out example
};

double error_share(const Model& model, const TrainingSet& set, const Stop& stop) {
  Workspace workspace(model);
  double wrong = 0;
  double all = 0;
  for (const std::uint32_t row : thinned(first_rows(set.size()), 128)) {
    stop.check();
    const auto winner = static_cast<std::int32_t>(workspace.decide(set.x.row(row)).winner);
    wrong += winner == set.classes[row] ? 0 : set.weights[row];
    all += set.weights[row];
  }
  return wrong / all;
}

std::vector<Trial> cross_validate(const TrainingSet& set, const Candidates& candidates,
                                  const Stop& stop) {
  std::vector<Trial> trials(candidates.size(), {HeldOut(set.class_count())});
  std::size_t seen = 0;
  for (const Fold& fold : make_folds(set, fold_count)) {
    if (seen >= enough_held_out) break;
    const TrainingSet kept(set, fold.kept, stop);
    const Rows asked = thinned(fold.held_out, most_held_out);
    for (std::size_t c = 0; c < candidates.size(); ++c) {
      const Fit fit = candidates[c].method->fit(kept, candidates[c].settings, stop);
      if (seen == 0) trials[c].taught_errors = error_share(*fit.model, kept, stop);
      Workspace workspace(*fit.model);
      for (const std::uint32_t row : asked) {
        stop.check();
        trials[c].cost += workspace.decide(set.x.row(row)).cost;
        trials[c].held_out.add(workspace.evidence(), fit.sharpness, set.classes[row],
                               set.weights[row]);
      }
    }
    seen += asked.size();
  }
  for (Trial& trial : trials) {
    trial.held_out.calibrate(stop);
    trial.cost /= static_cast<double>(seen);
  }
  return trials;
}

// In Brier score. A thousand functions, a microsecond or so, are free; each further thousand must
// be worth about half a point of accuracy.
double price_of(double cost) { return 1e-5 * std::max(0.0, cost - 1000); }

// The indices of the best few by Brier score, the best first. Of equals, the earlier wins.
//
// When each take of a class is a different pose, no candidate can foresee one that is held out, and
// all score near chance. The nearer, the more it counts to get the taught examples right.
std::vector<std::uint32_t> best_few(const std::vector<Trial>& trials, std::size_t classes,
                                    std::size_t count) {
  std::vector<double> scores;
  scores.reserve(trials.size());
  for (const Trial& trial : trials) scores.push_back(trial.held_out.brier_score());
  const double chance = 1 - 1 / static_cast<double>(classes);
  const double blindness = std::pow(*std::min_element(scores.begin(), scores.end()) / chance, 6);
  for (std::size_t c = 0; c < trials.size(); ++c) {
    scores[c] += 2 * blindness * trials[c].taught_errors + price_of(trials[c].cost);
  }
  Rows order = first_rows(trials.size());
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return scores[a] < scores[b]; });
  order.resize(std::min(count, order.size()));
  return order;
}

void fit_validated(Machine& machine, const TrainingSet& set, const Candidates& candidates,
                   std::size_t member_count, const Stop& stop) {
  const std::vector<Trial> trials = cross_validate(set, candidates, stop);
  std::vector<Fit> members;
  std::vector<const HeldOut*> member_results;
  for (const std::size_t c : best_few(trials, set.class_count(), member_count)) {
    members.push_back(candidates[c].method->fit(set, candidates[c].settings, stop));
    members.back().sharpness *= trials[c].held_out.factor();
    member_results.push_back(&trials[c].held_out);
    machine.methods.emplace_back(candidates[c].method->name);
  }
  if (members.size() == 1) {
    machine.fit = members[0];
    return;
  }
  HeldOut together = HeldOut::averaged(member_results);
  together.calibrate(stop);
  machine.fit = {std::make_shared<EnsembleModel>(std::move(members)), together.factor()};
}

// Measured a little way from one example towards another of its class, because a search ends at
// once on an example itself.
std::array<float, 2> mean_cost(const Model& model, const TrainingSet& set, const Stop& stop) {
  Workspace workspace(model);
  const std::vector<std::vector<std::uint32_t>> rows = set.rows_by_class();
  const std::size_t samples = std::min<std::size_t>(set.size(), 256);
  std::array<float, 2> total{};
  for (std::size_t i = 0; i < samples; ++i) {
    stop.check();
    const std::size_t row = i * set.size() / samples;
    const std::vector<std::uint32_t>& kin = rows[set.classes[row]];
    const std::span<const float> other = set.x.row(kin[i * 7919 % kin.size()]);
    for (std::size_t f = 0; f < set.width(); ++f) {
      workspace.input()[f] = 0.8F * set.x.row(row)[f] + 0.2F * other[f];
    }
    total[0] += static_cast<float>(workspace.decide(false).cost);
    total[1] += static_cast<float>(workspace.decide(true).cost);
  }
  return {total[0] / static_cast<float>(samples), total[1] / static_cast<float>(samples)};
}

}  // namespace

MachinePtr train(const Examples& examples, const Method& method, const Settings& settings,
                 Effort effort, const Stop& stop) {
  const TrainingSet set(examples, settings[param::balance] != 0, stop);
  const Candidates candidates = method.candidates(settings, set.shape());
  Machine machine;
  if (effort == Effort::full && can_validate(set.shape())) {
    // A pinned method answers as its own object would.
    const std::size_t members = settings.is_auto(param::method) ? method.members : 1;
    fit_validated(machine, set, candidates, members, stop);
  } else {
    machine.fit = candidates[0].method->fit(set, candidates[0].settings, stop);
    machine.methods.emplace_back(candidates[0].method->name);
  }
  machine.centre = set.centre;
  machine.keys = set.keys;
  machine.cost = mean_cost(*machine.fit.model, set, stop);
  return std::make_shared<const Machine>(std::move(machine));
}

double training_work(const Shape& shape, const Method& method, const Settings& settings,
                     Effort effort) {
  const Candidates candidates = method.candidates(settings, shape);
  const auto examples = static_cast<double>(shape.examples);
  const auto work = [&](const Candidate& each) { return each.method->work(shape, each.settings); };
  double total = work(candidates[0]) + 300 * examples;
  if (effort == Effort::draft || !can_validate(shape)) return total;
  for (const Candidate& each : candidates) total += fold_count * work(each) + 1000 * examples;
  return total;
}

}  // namespace discern
