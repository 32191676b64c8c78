#include "core/live/trainer.hpp"

#include <utility>

namespace discern {
namespace {

// Leaves room for cold caches within the quarter of a millisecond that a message may take.
constexpr double small_work = 130'000;

MachinePtr fulfil(const Trainer::Request& request, const Method& method, Effort effort,
                  const Stop& stop) {
  return request.standing
             ? with_companions(*request.standing, request.examples, request.settings,
                               request.companions, stop)
             : train(request.examples, method, request.settings, request.companions, effort, stop);
}

}  // namespace

bool Trainer::is_small(const Request& request, Effort effort) const {
  constexpr std::size_t surely_large = 1000;
  if (request.examples.size() >= surely_large) return false;
  const Shape shape = shape_of(request.examples);
  const double learning =
      request.standing ? 0 : training_work(shape, method_, request.settings, effort);
  return learning + companions_work(shape, request.companions) <= small_work;
}

Job<MachinePtr> Trainer::launch(const Request& request, Effort effort) const {
  return Job<MachinePtr>([request, effort, &method = method_](const Stop& stop) {
    return fulfil(request, method, effort, stop);
  });
}

std::optional<Trainer::Outcome> Trainer::request(Request request) {
  std::optional<Outcome> ready;
  if (is_small(request, Effort::draft)) {
    cancel();
    const Effort effort = is_small(request, Effort::full) ? Effort::full : Effort::draft;
    const NoDenormals no_denormals;
    ready = {fulfil(request, method_, effort, Stop()), effort == Effort::full && !request.standing};
    if (effort == Effort::full) return ready;
    request.needs_first_model = false;
  }
  if (request.needs_first_model && method_.members > 1 && !draft_.active()) {
    draft_ = launch(request, Effort::draft);
  }
  waiting_ = std::move(request);
  if (!protected_) {
    protected_ = full_.active();
    start_waiting();
  }
  return ready;
}

void Trainer::start_waiting() {
  if (!waiting_) return;
  full_ = launch(*waiting_, Effort::full);
  full_learns_ = !waiting_->standing;
  waiting_.reset();
}

std::optional<Trainer::Outcome> Trainer::collect() {
  if (full_.done()) {
    Job<MachinePtr> finished = std::move(full_);
    const bool learnt = full_learns_;
    if (!waiting_) draft_ = {};
    protected_ = false;
    start_waiting();
    return Outcome{finished.take(), learnt};
  }
  if (draft_.done()) return Outcome{draft_.take(), false};
  return std::nullopt;
}

void Trainer::wait() {
  start_waiting();
  full_.wait();
}

void Trainer::cancel() {
  waiting_.reset();
  draft_ = {};
  full_ = {};
  protected_ = false;
}

}  // namespace discern
