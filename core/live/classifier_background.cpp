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
  if (table && !machine() && !(examples_.size() > 0 && (training_due_ || trainer_.is_learning()))) {
    fail("there is no model to evaluate; add examples and train first");
  }
  if (evaluations_.size() == most_waiting_evaluations) fail("too many evaluations are waiting");
  // It measures things as they stand now, whatever is sent next. So if a model is on its way, it
  // trains its own: the same one.
  const bool trains = training_due_ || trainer_.is_learning();
  evaluations_.emplace_back([table = std::move(table), &method = method_,
                             standing = trains && examples_.size() > 0 ? nullptr : machine(),
                             examples = examples_, settings = settings(),
                             caution = caution_](const Stop& stop) {
    if (!table) return audit(examples, method, settings, caution, stop);
    const Companions guard{.guard = caution.reject > 0 && examples.size() > 0};
    MachinePtr tested =
        standing ? standing : discern::train(examples, method, settings, guard, Effort::full, stop);
    if (guard.lacking_in(*tested).any())
      tested = with_companions(*tested, examples, settings, guard, stop);
    return test_on(*table, tested, examples.classes(), caution, stop);
  });
}

bool Classifier::map_is_stale() const {
  return mapped_ && (mapped_->edits != edits_ || mapped_->machine.lock() != machine() ||
                     mapped_->caution != caution_);
}

std::optional<Classifier::News> Classifier::poll_map() {
  if (mapping_.active())
    return mapping_.done() ? std::optional<News>(mapping_.take()) : std::nullopt;
  if (map_request_) {
    mapped_ = {edits_, machine(), caution_};
    mapping_ = Job<Map>([examples = examples_, machine = machine(), caution = caution_,
                         request = *std::exchange(map_request_, std::nullopt)](const Stop& stop) {
      return make_map(examples, machine, caution, request, stop);
    });
  } else if (map_is_stale()) {
    mapped_.reset();
    return MapIsStale{};
  }
  return std::nullopt;
}

bool Classifier::busy() const {
  return training_due() || trainer_.busy() || evaluation_.active() || !evaluations_.empty() ||
         load_time_lesson_ || map_request_ || mapping_.active() || map_is_stale();
}

// Returns whether a new model has been finished.
bool Classifier::adopt(std::optional<Trainer::Outcome> outcome) {
  if (!outcome) return false;
  Examples examples = examples_;
  if (!outcome->machine->by_hand) examples.drop_empty_classes();
  install(std::move(examples), std::move(outcome->machine));
  apply_settings();
  return outcome->is_final;
}

bool Classifier::start_training() {
  const bool anew = std::exchange(training_due_, false);
  companions_due_ = false;
  if (examples_.size() == 0 || (!anew && !machine())) return false;
  if (shape_of(examples_).classes > method_.most_classes) {
    fail("too many classes to train; the limit for this method is ", method_.most_classes);
  }
  behind_ = behind_ && !anew;
  by_hand_in_step_ = by_hand_in_step_ && !anew;
  return adopt(
      trainer_.request({examples_, settings(), wanted_companions(), anew ? nullptr : machine(),
                        anew && !decider_.knows_all_classes()}));
}

std::optional<Classifier::News> Classifier::poll() {
  apply_load_time_lesson();
  bool trained = adopt(trainer_.collect());
  if (training_due()) trained = start_training() || trained;
  if (!evaluation_.active() && !evaluations_.empty()) {
    evaluation_ = Job<Report>(std::move(evaluations_.front()));
    evaluations_.pop_front();
  }
  if (trained) return Trained{};
  if (evaluation_.done()) return evaluation_.take();
  return poll_map();
}

void Classifier::wait() {
  trainer_.wait();
  evaluation_.wait();
  mapping_.wait();
}

}  // namespace discern
