#include "tests/bench/in_core.hpp"

#include <cctype>
#include <sstream>

#include "core/live/classifier.hpp"
#include "core/numeric/neighbours.hpp"
#include "core/training/train.hpp"

namespace discern::testing {
namespace {

const Method& method_of(const std::string& object) {
  for (const Method* method : plain_methods) {
    if (object == text("discern.", method->name)) return *method;
  }
  return auto_method;
}

}  // namespace

Measurement measure_in_core(const std::string& typed, const Table& train, const Table& test) {
  std::istringstream words(typed + " -balance 0");
  std::string object;
  words >> object;
  const Method& method = method_of(object);
  Configuration configuration(classification_task(method).parameters());
  for (std::string flag, word; words >> flag >> word;) {
    const Parameter& parameter = *find_parameter(configuration.parameters(), flag.substr(1));
    const Label value =
        std::isdigit(word[0]) != 0 ? Label(static_cast<Real>(std::stod(word))) : Label(word);
    configuration.set_flag(parameter, value);
  }
  Dataset examples;
  examples.append(train);

  Measurement result;
  TrainedModelPtr trained;
  result.training_seconds =
      time_once([&] {
        const NoDenormals no_denormals;
        trained = std::make_shared<const TrainedModel>(
            discern::train(examples, method, configuration.settings(), Effort::full, Stop()));
      }).wall;
  Decider decider(trained, examples.classes());
  volatile float confidence = 0;
  result.decision_ns = best_ns_per_item(test.size(), [&] {
    for (std::size_t row = 0; row < test.size(); ++row)
      confidence = decider.decide(test.features(row), {}).confidence;
  });
  return result;
}

double index_seconds(const PeerRows& rows) {
  const std::vector<std::int32_t> classes(rows.classes.begin(), rows.classes.end());
  return time_once([&] { const Neighbours index(rows.numbers, classes, Stop()); }).wall;
}

}  // namespace discern::testing
