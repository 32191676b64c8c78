#include "core/training/report.hpp"

namespace discern {

Report::Report(const Classes& classes) : tested(classes.size()) {
  for (std::size_t c = 0; c < classes.size(); ++c) labels.push_back(classes[c].label);
}

void Report::count(std::size_t truth, const Answer& answer) {
  ++total;
  ++tested[truth];
  if (answer.kind != Answer::Kind::label) {
    ++undecided;
    return;
  }
  ++confusion[{truth, answer.class_index}];
  if (answer.class_index == truth) ++right;
}

void Report::count_held_out(const Example& example, const Answer& answer) {
  count(example.class_index, answer);
  if (answer.kind != Answer::Kind::label || answer.class_index == example.class_index) return;
  suspects.push_back({example.id, example.class_index, answer.class_index, answer.confidence});
}

void Report::rank_suspects() {
  constexpr std::size_t most_suspects = 2000;
  std::ranges::stable_sort(suspects, std::greater(), &Suspect::doubt);
  suspects.resize(std::min(suspects.size(), most_suspects));
}

double Report::recall(std::size_t truth) const {
  const auto hits = confusion.find({truth, truth});
  if (hits == confusion.end()) return 0;
  return static_cast<double>(hits->second) / static_cast<double>(tested[truth]);
}

double Report::share(std::size_t part) const {
  return static_cast<double>(part) / static_cast<double>(total);
}

Report test_with(const Table& table, const Classes& classes, const Stop& stop,
                 const std::function<Answer(std::size_t)>& answer) {
  Report report(classes);
  std::vector<std::size_t> truths;
  for (const Label& label : table.labels()) {
    truths.push_back(classes.find(label).value_or(report.labels.size()));
    if (truths.back() == report.labels.size()) report.labels.push_back(label);
  }
  report.tested.resize(report.labels.size());
  for (std::size_t row = 0; row < table.size(); ++row) {
    stop.check();
    report.count(truths[table.class_of(row)], answer(row));
  }
  return report;
}

Report test_on(const Table& table, const TrainedModelPtr& trained, const Classes& classes,
               const Abstention& abstention, const Stop& stop) {
  Decider decider(trained, classes);
  return test_with(table, classes, stop, [&](std::size_t row) {
    return decider.decide(table.features(row), abstention);
  });
}

}  // namespace discern
