#include "core/evaluate/audit.hpp"
#include "core/live/classifier.hpp"

namespace discern {
namespace {

constexpr std::size_t most_waiting_evaluations = 16;

}  // namespace

void Classifier::evaluate(std::optional<Table> table) {
  const std::size_t width = examples_.size() > 0 ? examples_.width() : decider_.width();
  if (!table && examples_.size() == 0) fail("there are no examples to evaluate");
  if (table && width > 0 && table->width() != width) {
    fail("the file to test on has ", table->width(), " features, but the examples have ", width);
  }
  if (table && !machine() && !(examples_.size() > 0 && (training_due_ || trainer_.busy()))) {
    fail("there is no model to evaluate; add examples and train first");
  }
  if (evaluations_.size() == most_waiting_evaluations) fail("too many evaluations are waiting");
  evaluations_.push_back(std::move(table));
}

void Classifier::start_evaluation() {
  auto table = std::make_shared<const std::optional<Table>>(std::move(evaluations_.front()));
  evaluations_.pop_front();
  evaluation_ = Job<Report>([table, &method = method_, machine = machine(), examples = examples_,
                             settings = settings(), caution = caution_](const Stop& stop) {
    if (!*table && examples.size() > 0) return audit(examples, method, settings, caution, stop);
    if (!*table || !machine || machine->centre.size() != (*table)->width()) {
      fail("the examples were replaced before the evaluation could start");
    }
    return test_on(**table, machine, examples.classes(), caution, stop);
  });
}

bool Classifier::busy() const {
  return training_due() || trainer_.busy() || evaluation_.active() || !evaluations_.empty();
}

// Returns whether it is the finished machine.
bool Classifier::adopt(std::optional<Trainer::Outcome> outcome) {
  if (!outcome) return false;
  Examples examples = examples_;
  if (!outcome->machine->by_hand) examples.drop_empty_classes();
  install(std::move(examples), std::move(outcome->machine));
  apply_settings();
  return outcome->effort == Effort::full;
}

bool Classifier::start_training() {
  const bool anew = std::exchange(training_due_, false);
  companions_due_ = false;
  if (examples_.size() == 0 || (!anew && !machine())) return false;
  if (shape_of(examples_).classes > method_.most_classes) {
    fail("too many classes to train; the limit for this method is ", method_.most_classes);
  }
  behind_ = behind_ && !anew;
  return adopt(
      trainer_.request({examples_, settings(), wanted_companions(), anew ? nullptr : machine(),
                        anew && !decider_.knows_all_classes()}));
}

std::optional<Classifier::News> Classifier::poll() {
  bool trained = adopt(trainer_.collect());
  if (training_due()) trained = start_training() || trained;
  // A test on a file waits for the model that is on its way.
  if (!evaluation_.active() && !evaluations_.empty() &&
      (!evaluations_.front() || !trainer_.busy())) {
    start_evaluation();
  }
  if (trained) return Trained{};
  if (evaluation_.done()) return evaluation_.take();
  return std::nullopt;
}

void Classifier::wait() {
  trainer_.wait();
  evaluation_.wait();
}

}  // namespace discern
