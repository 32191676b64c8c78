#include "core/live/trainer.hpp"

namespace discern {
namespace {

// Leaves room for cold caches within the quarter of a millisecond that a message may take.
constexpr double small_work = 130'000;
// A box that cannot answer yet goes before jobs that are this many times shorter.
constexpr double first_model_urgency = 8;

}  // namespace

void Trainer::estimate_work() {
  const Request& request = latest_.value();
  const double completion = task_.completion_work(request.dataset, request.settings);
  for (const Effort effort : {Effort::draft, Effort::full}) {
    work_.at(static_cast<std::size_t>(effort)) =
        completion +
        (request.to_complete ? 0 : task_.training_work(request.dataset, request.settings, effort));
  }
}

Trainer::Running Trainer::start(Effort effort, TrainingJobs& shared) const {
  const Request& request = latest_.value();
  Provenance provenance = request.provenance;
  provenance.effort = effort;
  Running running{nullptr, requests_, !request.to_complete, request.dataset.shared_classes()};
  if (running.learns) running.job = shared.find(provenance);
  // Whoever asks again for the model that they have wants it learnt again.
  if (running.job && running.job != delivered_) {
    running.was_done_at_once = running.job->done();
    return running;
  }

  auto compute = [request, provenance, &task = task_](const Stop& stop) {
    TrainedModel model = request.to_complete ? *request.to_complete
                                             : task.train(request.dataset, request.settings,
                                                          provenance.effort, stop);
    if (!request.to_complete) model.provenance = provenance;
    task.complete(model, request.dataset, request.settings, stop);
    return std::make_shared<const TrainedModel>(std::move(model));
  };
  using ModelJob = Job<TrainedModelPtr>;
  const double cost = work(effort);
  const bool is_first =
      request.needs_first_model && (effort == Effort::draft || !task_.has_drafts());
  running.was_done_at_once = cost <= small_work;
  running.job = std::make_shared<ModelJob>(
      running.was_done_at_once
          ? ModelJob::on_this_thread(std::move(compute))
          : ModelJob(is_first ? cost / first_model_urgency : cost, std::move(compute)));
  if (running.learns) shared.add(provenance, running.job);
  return running;
}

void Trainer::request(Request request, TrainingJobs& shared) {
  latest_ = std::move(request);
  ++requests_;
  estimate_work();
  if (work(Effort::draft) <= small_work) {
    const bool needs_draft = work(Effort::full) > small_work;
    draft_ = needs_draft ? start(Effort::draft, shared) : Running();
    latest_->needs_first_model = false;
    full_ = {};
    protected_ = false;
  } else if (latest_->needs_first_model && task_.has_drafts() && !draft_.job) {
    draft_ = start(Effort::draft, shared);
  }
  if (protected_) return;
  protected_ = full_.job != nullptr;
  full_ = start(Effort::full, shared);
}

std::optional<Trainer::Delivery> Trainer::collect(TrainingJobs& shared, Ready which) {
  if (full_.done(which)) {
    const Running finished = std::exchange(full_, {});
    if (draft_.request <= finished.request) draft_ = {};
    protected_ = false;
    delivered_ = finished.job;
    if (finished.request == requests_) {
      latest_.reset();
    } else {
      full_ = start(Effort::full, shared);
    }
    return Delivery{finished.job->result(), finished.learns};
  }
  if (!draft_.done(which)) return std::nullopt;

  const Running finished = std::exchange(draft_, {});
  // The search that is running knows less than this draft, so it must not follow it.
  if (full_.request < finished.request) full_ = start(Effort::full, shared);
  if (latest_.value().needs_first_model && latest_->dataset.shared_classes() != finished.classes) {
    draft_ = start(Effort::draft, shared);
  }
  delivered_ = finished.job;
  return Delivery{finished.job->result(), false};
}

void Trainer::wait(TrainingJobs& shared) {
  if (!latest_) return;
  if (full_.request != requests_) full_ = start(Effort::full, shared);
  full_.job->wait();
}

void Trainer::cancel() {
  latest_.reset();
  draft_ = full_ = {};
  protected_ = false;
}

}  // namespace discern
