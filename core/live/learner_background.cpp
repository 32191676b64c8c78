// A Learner's background work.
#include "core/live/learner.hpp"
#include "core/training/example_indexing.hpp"

namespace discern {
namespace {

constexpr std::size_t most_waiting_evaluations = 16;
// Cross-validation trains once for each fold.
constexpr double trainings_per_report = 5;

}  // namespace

bool Learner::needs_completion() const {
  if (!model_ || examples().size() == 0 || trainer_.busy()) return false;
  // `nearest` follows the examples even where the model does not, as with `autotrain 0`.
  return !task_.is_complete(*model_, settings()) ||
         (!store_->has_open_take() && lacks_index_of(examples(), *model_, settings()));
}

void Learner::start_training() {
  const bool forced = std::exchange(training_forced_, false);
  const bool requested = std::exchange(training_requested_, false) && is_stale();
  training_due_ = false;
  if (examples().size() == 0) return;
  if (forced || requested) {
    store_->close_model_step();
    const bool needs_first_model = !model_ || !model_->knows_all_of(examples().classes());
    trainer_.request({examples(), settings(), provenance(), needs_first_model},
                     store_->training_jobs);
  } else if (needs_completion()) {
    trainer_.request({examples(), settings(), provenance(), false, model_}, store_->training_jobs);
  }
}

// Returns whether that ends a training.
bool Learner::collect_model(Trainer::Ready which) {
  const std::optional<Trainer::Delivery> delivery = trainer_.collect(store_->training_jobs, which);
  if (!delivery) return false;
  set_model(delivery->model);
  unlearnable_ = model_->keys.empty() ? model_->provenance : Provenance();
  if (model_->is_learnt) store_->drop_empty_classes();
  catch_up(false);
  if (delivery->ends_training) note_for_file();
  return delivery->ends_training;
}

void Learner::evaluate(std::optional<Table> table) {
  const std::size_t width =
      model_ && !model_->analysis ? model_->centre.size() : examples().width();
  const bool trains = examples().size() > 0 && (training_forced_ || trainer_.is_learning() ||
                                                (training_requested_ && is_stale()));
  if (!table && examples().size() == 0) fail("there are no examples to evaluate");
  if (const RecordingPtr first = table ? table->input(0).recording : nullptr; table) {
    check_kind({first ? std::optional(first->kind) : std::nullopt, table->outputs() > 0});
    for (std::size_t row = 0; first && examples().size() > 0 && row < table->size(); ++row) {
      const std::size_t channels = table->input(row).recording->frames.columns;
      if (channels != examples().channels()) fail_channels(channels, examples().channels());
    }
  }
  if (table && table->outputs() > 0 && examples().size() > 0 &&
      (table->inputs() != examples().inputs() || table->outputs() != examples().outputs())) {
    fail("the file to test on maps ", table->inputs(), " numbers to ", table->outputs(),
         ", but the examples map ", examples().inputs(), " to ", examples().outputs());
  }
  if (table) table->match_columns(examples().names());
  if (table && width > 0 && table->width() != width) {
    fail("the file to test on has ", table->width(), " features, but the examples have ", width);
  }
  if (table && !model_ && !trains) {
    fail("there is no model to evaluate; add examples and train first");
  }
  if (evaluations_.waiting() == most_waiting_evaluations) fail("too many evaluations are waiting");

  // It measures things as they stand now, whatever is sent next. So if a model is on its way, it
  // trains its own: the same one.
  const double training =
      table && !trains ? 0 : task_.training_work(examples(), settings(), Effort::full);
  const double work = table ? training + 1000 * static_cast<double>(table->size())
                            : trainings_per_report * training;
  evaluations_.push(work, [table = std::move(table), &task = task_, dataset = examples(),
                           standing = trains ? nullptr : model_,
                           settings = settings()](const Stop& stop) {
    if (!table) return task.cross_validate(dataset, settings, stop);
    TrainedModel model = standing ? *standing : task.train(dataset, settings, Effort::full, stop);
    if (dataset.size() > 0 && !model.analysis) task.complete(model, dataset, settings, stop);
    return task.test(std::make_shared<const TrainedModel>(std::move(model)), dataset, *table,
                     settings, stop);
  });
}

Mapper::Subject Learner::map_subject() const {
  return {examples(), model_, Abstention::of(settings())};
}

bool Learner::busy() const {
  return training_due() || trainer_.busy() || evaluations_.busy() || mapper_.busy(map_subject());
}

std::optional<Learner::News> Learner::poll() {
  apply_load_time_lesson();
  bool trained = collect_model(Trainer::Ready::by_now);
  // A model that another learner has trained may lack the post-processing that this one wants.
  for (int round = 0; round < 2 && training_due_; ++round) {
    start_training();
    // What a message sends must not depend on how quick a worker happens to be.
    trained = collect_model(Trainer::Ready::at_once) || trained;
  }
  evaluations_.start_next();
  if (trained) return Trained{};
  if (std::optional<Report> report = evaluations_.collect()) return std::move(*report);
  if (auto news = mapper_.poll(map_subject())) {
    return std::visit([](auto& each) { return News(std::move(each)); }, *news);
  }
  return std::nullopt;
}

void Learner::wait() {
  trainer_.wait(store_->training_jobs);
  evaluations_.wait();
  mapper_.wait();
}

}  // namespace discern
