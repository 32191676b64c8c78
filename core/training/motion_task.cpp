#include "core/training/motion_task.hpp"

#include <numeric>

#include "core/methods/answering/parameters.hpp"
#include "core/methods/motion/motion_model.hpp"
#include "core/methods/motion/parameters.hpp"
#include "core/methods/parameters.hpp"
#include "core/training/recorded_examples.hpp"

namespace discern {
namespace {

// For frames whose timing is not known, where no other take tells.
constexpr float usual_frame_ms = 1000.0F / 30;

// Its classes are those that have takes; `keys` gets theirs.
template <class Convert>
MovementSet movement_set(const RecordedExamples& examples, Convert convert,
                         std::vector<ClassKey>& keys) {
  keys = examples.keys();
  MovementSet set;
  set.class_count = keys.size();
  set.classes = examples.model_classes();
  for (const Example& take : examples.takes) set.takes.push_back(convert(*take.recording));
  for (const RecordingPtr& each : examples.ignored) set.ignored.push_back(convert(*each));
  return set;
}

// The mean spacing of the frames that have a timing.
std::optional<float> frame_ms_of(const RecordedExamples& examples) {
  double duration = 0;
  double frames = 0;
  for (const Example& take : examples.takes) {
    if (take.recording->duration_ms() == 0) continue;
    duration += take.recording->duration_ms();
    frames += static_cast<double>(take.recording->frames.rows() -
                                  (take.recording->times_ms.empty() ? 0 : 1));
  }
  return frames > 0 ? std::optional(static_cast<float>(duration / frames)) : std::nullopt;
}

bool wants_spotting(const Settings& settings) {
  return motion_param::spots(settings) || settings[motion_param::follow] != 0;
}

TrainedModel train_namer(const RecordedExamples& examples, const Settings& settings,
                         const Stop& stop) {
  TrainedModel trained;
  trained.methods = {"motion"};
  if (examples.takes.empty()) return trained;  // with no classes, it never answers

  const bool has_rate = !settings.is_auto(motion_param::rate);
  const std::optional<float> known = frame_ms_of(examples);
  const float frame_ms = has_rate ? static_cast<float>(1000 / settings[motion_param::rate])
                                  : known.value_or(usual_frame_ms);
  const auto raw = [frame_ms](const Recording& each) { return timed(each, frame_ms); };
  auto model = std::make_shared<MotionModel>(
      ChannelMap(movement_set(examples, raw, trained.keys), stop), frame_ms, !has_rate && !known);
  const auto mapped = [&model](const Recording& each) { return model->movement_of(each); };
  model->namer.emplace(movement_set(examples, mapped, trained.keys),
                       settings.as<unsigned>(param::seed), stop);
  trained.channels = model->channels.inputs();
  trained.analysis = std::move(model);
  return trained;
}

// Names recordings, by the present classes.
class Judge {
 public:
  Judge(const TrainedModel& trained, const Classes& classes, const Settings& settings)
      : model_(std::static_pointer_cast<const MotionModel>(trained.analysis)),
        indices_(class_indices(trained.keys, classes)),
        least_confidence_(static_cast<float>(settings[param::minconfidence])),
        scratch_(model_->namer.value().scratch_size()),
        probabilities_(indices_.size()) {}

  Answer operator()(const Recording& recording) {
    model_->namer.value().name(model_->movement_of(recording).view(), scratch_.data(),
                               probabilities_);
    return likeliest_answer(probabilities_, indices_, least_confidence_);
  }

 private:
  std::shared_ptr<const MotionModel> model_;
  std::vector<std::int32_t> indices_;
  float least_confidence_;
  simd::Buffer scratch_;
  std::vector<float> probabilities_;
};

class MotionTask final : public Task {
 public:
  [[nodiscard]] std::string_view name() const override { return "motion"; }
  [[nodiscard]] std::size_t most_classes() const override { return limits::classes; }
  [[nodiscard]] bool has_drafts() const override { return false; }
  [[nodiscard]] std::optional<Recording::Kind> recording_kind() const override {
    return Recording::Kind::movement;
  }

  [[nodiscard]] std::vector<const Parameter*> parameters() const override {
    return {&motion_param::mode, &motion_param::sensitivity, &motion_param::follow,
            &motion_param::rate, &param::minconfidence,      &param::scores,
            &param::seed};
  }

  [[nodiscard]] TrainedModel train(const Dataset& dataset, const Settings& settings,
                                   Effort /*effort*/, const Stop& stop) const override {
    return train_namer(RecordedExamples(dataset), settings, stop);
  }

  [[nodiscard]] double training_work(const Dataset& dataset, const Settings& /*settings*/,
                                     Effort /*effort*/) const override {
    return 5e6 * static_cast<double>(dataset.size());
  }

  void complete(TrainedModel& trained, const Dataset& dataset, const Settings& settings,
                const Stop& stop) const override {
    if (is_complete(trained, settings)) return;
    auto model = std::make_shared<MotionModel>(static_cast<const MotionModel&>(*trained.analysis));
    const auto mapped = [&model](const Recording& each) { return model->movement_of(each); };
    const RecordedExamples examples(dataset);
    if (examples.takes.empty()) return;
    const MovementSet set = movement_set(examples, mapped, model->spotting_keys);
    model->spotting =
        std::make_shared<const SpottingModel>(set, settings.as<unsigned>(param::seed), stop);
    trained.analysis = std::move(model);
  }

  [[nodiscard]] bool is_complete(const TrainedModel& trained,
                                 const Settings& settings) const override {
    return !trained.analysis || !wants_spotting(settings) ||
           static_cast<const MotionModel&>(*trained.analysis).spotting != nullptr;
  }

  [[nodiscard]] double completion_work(const Dataset& dataset,
                                       const Settings& settings) const override {
    return wants_spotting(settings) ? training_work(dataset, settings, Effort::full) : 0;
  }

  [[nodiscard]] Report cross_validate(const Dataset& dataset, const Settings& settings,
                                      const Stop& stop) const override {
    return cross_validate_recordings(dataset, [&](const RecordedExamples& kept) {
      return Judge(train_namer(kept, settings, stop), kept.classes, settings);
    });
  }

  [[nodiscard]] Report test(const TrainedModelPtr& trained, const Dataset& dataset,
                            const Table& table, const Settings& settings,
                            const Stop& stop) const override {
    if (!trained->analysis) fail("there is no model to evaluate; record a gesture first");
    Judge judge(*trained, dataset.classes(), settings);
    return test_with(table, dataset.classes(), stop,
                     [&](std::size_t row) { return judge(*table.input(row).recording); });
  }
};

}  // namespace

const Task& motion_task() {
  static const MotionTask task;
  return task;
}

}  // namespace discern
