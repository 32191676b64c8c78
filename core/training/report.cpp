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

double Report::recall(std::size_t truth) const {
  const auto hits = confusion.find({truth, truth});
  if (hits == confusion.end()) return 0;
  return static_cast<double>(hits->second) / static_cast<double>(tested[truth]);
}

double Report::share(std::size_t part) const {
  return static_cast<double>(part) / static_cast<double>(total);
}

Report test_on(const Table& table, const TrainedModelPtr& trained, const Classes& classes,
               const Abstention& abstention, const Stop& stop) {
  Report report(classes);
  std::vector<std::size_t> truths;
  for (const Label& label : table.labels()) {
    truths.push_back(classes.find(label).value_or(report.labels.size()));
    if (truths.back() == report.labels.size()) report.labels.push_back(label);
  }
  report.tested.resize(report.labels.size());
  Decider decider(trained, classes);
  for (std::size_t row = 0; row < table.size(); ++row) {
    stop.check();
    report.count(truths[table.class_of(row)], decider.decide(table.features(row), abstention));
  }
  return report;
}

}  // namespace discern
