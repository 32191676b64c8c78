#include "core/evaluate/train.hpp"

#include <algorithm>

#include "core/evaluate/selection.hpp"
#include "core/model/ensemble_model.hpp"
#include "core/model/workspace.hpp"

namespace discern {
namespace {

void fit_validated(Machine& machine, const TrainingSet& set, const Candidates& candidates,
                   std::size_t member_count, const Stop& stop) {
  const std::vector<Trial> trials = cross_validate(set, candidates, stop);
  std::vector<Fit> members;
  std::vector<const HeldOut*> member_results;
  for (const std::size_t c : best_few(trials, member_count, stop)) {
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
    const Verdict strict = workspace.decide(true);
    total[0] += static_cast<float>(strict.decided ? strict.cost : workspace.decide(false).cost);
    total[1] += static_cast<float>(strict.cost);
  }
  return {total[0] / static_cast<float>(samples), total[1] / static_cast<float>(samples)};
}

}  // namespace

MachinePtr train(const Examples& examples, const Method& method, const Settings& settings,
                 Companions companions, Effort effort, const Stop& stop) {
  TrainingSet set(examples, settings[param::balance] != 0, stop);
  if (effort == Effort::draft)
    set = TrainingSet(set, trial_rows(set, first_rows(set.size())), stop);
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
  add_companions(machine, set, settings, companions, stop);
  return std::make_shared<const Machine>(std::move(machine));
}

MachinePtr with_companions(Machine machine, const Examples& examples, const Settings& settings,
                           Companions companions, const Stop& stop) {
  const TrainingSet set(examples, settings[param::balance] != 0, stop, machine.centre);
  add_companions(machine, set, settings, companions.lacking_in(machine), stop);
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
