#pragma once

#include <map>
#include <set>
#include <vector>

#include "core/base/stop.hpp"
#include "core/data/dataset.hpp"
#include "core/data/table.hpp"
#include "core/methods/answering/decider.hpp"

namespace discern {

// How a model did on labelled examples.
struct Report {
  struct Suspect {
    ExampleId id;
    std::size_t taught_as;
    std::size_t looks_like;
    float doubt;
  };

  struct OutputFit {
    double r2;    // 1 is perfect, and 0 no better than the mean of the tested targets
    double rmse;  // in the output's own unit
  };

  // The taught classes, then any others that the test holds. The rest is indexed by these.
  std::vector<Label> labels;
  std::vector<std::size_t> tested;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> confusion;  // by truth, then answer
  std::size_t total = 0;
  std::size_t right = 0;
  std::size_t undecided = 0;
  // These come from cross-validation alone.
  std::set<std::size_t> unproven;  // the lone classes, whose figures are a guess
  std::vector<Suspect> suspects;   // the worst first
  std::vector<std::pair<std::size_t, double>> features;  // by index and help, the best first
  // For regression, which has only these and `total`.
  std::vector<OutputFit> outputs;
  double r2 = 0;  // their mean

  explicit Report(const Classes& classes);
  void count(std::size_t truth, const Answer& answer);
  // The same, and one that is taken for another class becomes a suspect.
  void count_held_out(const Example& example, const Answer& answer);
  void rank_suspects();
  [[nodiscard]] double recall(std::size_t truth) const;
  [[nodiscard]] double share(std::size_t part) const;
};

// `answer` is given each row's number.
Report test_with(const Table& table, const Classes& classes, const Stop& stop,
                 const std::function<Answer(std::size_t)>& answer);

// The table's rows must be as wide as the model.
Report test_on(const Table& table, const TrainedModelPtr& trained, const Classes& classes,
               const Abstention& abstention, const Stop& stop);

}  // namespace discern
