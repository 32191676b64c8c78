#include "core/training/train.hpp"

#include <algorithm>

#include "core/methods/catalogue.hpp"
#include "core/methods/ensemble/ensemble_model.hpp"
#include "core/methods/preparation/wild_values.hpp"
#include "core/methods/workspace.hpp"
#include "core/training/post_processing.hpp"
#include "core/training/selection.hpp"

namespace discern {
namespace {

void fit_validated(TrainedModel& trained, const TrainingSet& set, const Candidates& candidates,
                   std::size_t member_count, const Stop& stop) {
  const std::vector<Validation> validations = cross_validate(set, candidates, stop);
  std::vector<CalibratedModel> members;
  std::vector<const HeldOut*> member_results;
  for (const std::size_t c : best_few(validations, member_count, stop)) {
    members.push_back(candidates[c].method->fit(set, candidates[c].settings, stop));
    members.back().sharpness *= validations[c].held_out.factor();
    member_results.push_back(&validations[c].held_out);
    trained.methods.emplace_back(candidates[c].method->name);
  }
  if (members.size() == 1) {
    trained.calibrated = members[0];
    return;
  }
  HeldOut together = HeldOut::averaged(member_results);
  together.calibrate(stop);
  trained.calibrated = {std::make_shared<EnsembleModel>(std::move(members)), together.factor()};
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
    const Decision strict = workspace.decide(true);
    total[0] += static_cast<float>(strict.decided ? strict.cost : workspace.decide(false).cost);
    total[1] += static_cast<float>(strict.cost);
  }
  return {total[0] / static_cast<float>(samples), total[1] / static_cast<float>(samples)};
}

}  // namespace

TrainedModel train(const Dataset& examples, const Method& method, const Settings& settings,
                   Effort effort, const Stop& stop) {
  TrainingSet set = training_set_of(examples, settings, stop);
  TrainedModel trained;
  if (!is_textbook(settings)) trained.limits = limits_of(set, stop);
  if (effort == Effort::draft)
    set = TrainingSet(set, validation_rows(set, first_rows(set.size())), stop);
  const Candidates candidates = method.candidates(settings, set.shape());
  if (effort == Effort::full && can_validate(set.shape())) {
    // A pinned method answers as its own object would.
    const std::size_t members = settings.is_auto(param::method) ? method.members : 1;
    fit_validated(trained, set, candidates, members, stop);
  } else {
    trained.calibrated = candidates[0].method->fit(set, candidates[0].settings, stop);
    trained.methods.emplace_back(candidates[0].method->name);
  }
  trained.centre = set.centre;
  trained.keys = set.keys;
  trained.cost = mean_cost(*trained.calibrated.model, set, stop);
  add_post_processing(trained, set, settings, stop);
  return trained;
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
