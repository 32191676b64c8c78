#include "core/training/sound_task.hpp"

#include <deque>
#include <map>

#include "core/methods/parameters.hpp"
#include "core/methods/sound/held_tracker.hpp"
#include "core/methods/sound/parameters.hpp"
#include "core/methods/sound/sound_model.hpp"
#include "core/signal/sound/hit_analyser.hpp"
#include "core/signal/sound/resampling.hpp"
#include "core/training/example_indexing.hpp"
#include "core/training/recorded_examples.hpp"
#include "core/training/sound_replay.hpp"

namespace discern {
namespace {

// The rate of most takes, so that the fewest have to be resampled.
float commonest_rate(const RecordedExamples& examples) {
  std::map<float, std::size_t> counts;
  for (const Example& take : examples.takes) ++counts[take.recording->rate];
  return std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; })->first;
}

TrainedModel train_on_sounds(const RecordedExamples& examples, const Settings& settings,
                             const Stop& stop) {
  TrainedModel trained;
  trained.methods = {"sound"};
  if (examples.takes.empty()) return trained;  // with no classes, it never answers
  trained.keys = examples.keys();
  trained.channels = 1;

  SoundSet set;
  set.rate = commonest_rate(examples);
  set.classes = examples.model_classes();
  set.class_count = trained.keys.size();
  std::deque<std::vector<float>> resampled;
  const auto at_one_rate = [&](const Recording& sound) -> std::span<const float> {
    if (sound.rate == set.rate) return sound.frames.values;
    return resampled.emplace_back(resample(sound.frames.values, sound.rate, set.rate, stop));
  };
  for (const Example& take : examples.takes) set.sounds.push_back(at_one_rate(*take.recording));
  for (const RecordingPtr& each : examples.ignored) set.ignored.push_back(at_one_rate(*each));

  const SoundCutting cutting = sound_param::cutting_of(settings);
  auto model = std::make_shared<SoundModel>();
  model->options = {settings[sound_param::window], settings[sound_param::together] != 0,
                    cutting.onsets, settings.as<unsigned>(param::seed)};
  if (cutting.mode == SoundCutting::Mode::hits) {
    model->hits.emplace(set, model->options, stop);
  } else {
    model->held.emplace(set, model->options.seed, stop);
  }
  trained.analysis = std::move(model);
  return trained;
}

// Names recordings as if each were played alone. One that would get no output is `ambiguous`.
class SoundJudge {
 public:
  SoundJudge(const TrainedModel& trained, const Classes& classes, const Settings& settings)
      : model_(std::static_pointer_cast<const SoundModel>(trained.analysis)),
        indices_(class_indices(trained.keys, classes)),
        abstention_(Abstention::of(settings)) {}

  Answer operator()(const Recording& sound) const {
    return model_->hits ? name_hit(*model_->hits, sound) : name_note(model_->held.value(), sound);
  }

 private:
  [[nodiscard]] Answer name_hit(const HitModel& model, const Recording& sound) const {
    HitAnalyser analyser(sound.rate, model_->options.window_ms);
    simd::Buffer scratch(model.scratch_size());
    std::vector<float> probabilities(indices_.size());
    const HitModel::Decision decision = model.decide(
        analyser.describe_at(sound.frames.values, onset_in(sound, model_->options.onsets)),
        scratch.data(), probabilities);
    if (decision.nothing) return {Answer::Kind::ambiguous};
    return sound_answer(probabilities, decision.novelty, indices_, abstention_);
  }

  // By the first name that it would get.
  [[nodiscard]] Answer name_note(const HeldModel& model, const Recording& sound) const {
    HeldTracker tracker(sound.rate);
    if (!play_until_answer(sound, &model, model_->options.onsets.threshold_db, tracker))
      return {Answer::Kind::ambiguous};
    return sound_answer(tracker.probabilities(), tracker.novelty(), indices_, abstention_);
  }

  std::shared_ptr<const SoundModel> model_;
  std::vector<std::int32_t> indices_;
  Abstention abstention_;
};

class SoundTask final : public Task {
 public:
  [[nodiscard]] std::string_view name() const override { return "sound"; }
  [[nodiscard]] std::size_t most_classes() const override { return limits::classes; }
  [[nodiscard]] bool has_drafts() const override { return false; }
  [[nodiscard]] std::optional<Recording::Kind> recording_kind() const override {
    return Recording::Kind::sound;
  }

  [[nodiscard]] std::vector<const Parameter*> parameters() const override {
    return {&sound_param::mode,
            &sound_param::window,
            &sound_param::sensitivity,
            &sound_param::threshold,
            &sound_param::debounce,
            &sound_param::together,
            &param::reject,
            &param::minconfidence,
            &param::scores,
            &param::nearest,
            &param::seed};
  }

  [[nodiscard]] TrainedModel train(const Dataset& dataset, const Settings& settings,
                                   Effort /*effort*/, const Stop& stop) const override {
    return train_on_sounds(RecordedExamples(dataset), settings, stop);
  }

  [[nodiscard]] double training_work(const Dataset& dataset, const Settings& /*settings*/,
                                     Effort /*effort*/) const override {
    return 2e7 * static_cast<double>(dataset.size());
  }

  // The examples are described as the model hears, which a stale one does in its old way.
  void complete(TrainedModel& trained, const Dataset& dataset, const Settings& settings,
                const Stop& stop) const override {
    if (!lacks_index_of(dataset, trained, settings)) return;
    const auto& model = static_cast<const SoundModel&>(*trained.analysis);
    const SoundCutting cutting{model.hits ? SoundCutting::Mode::hits : SoundCutting::Mode::held,
                               model.options.onsets};
    trained.example_index = index_descriptions(
        dataset, describe_sounds(dataset, cutting, model.options.window_ms, stop), stop);
  }
  [[nodiscard]] bool is_complete(const TrainedModel& trained,
                                 const Settings& settings) const override {
    return !lacks_index(trained, settings);
  }
  [[nodiscard]] double completion_work(const Dataset& dataset,
                                       const Settings& settings) const override {
    return settings[param::nearest] > 0 ? describing_work(dataset) : 0;
  }

  [[nodiscard]] Report cross_validate(const Dataset& dataset, const Settings& settings,
                                      const Stop& stop) const override {
    return cross_validate_recordings(dataset, [&](const RecordedExamples& kept) {
      return SoundJudge(train_on_sounds(kept, settings, stop), kept.classes, settings);
    });
  }

  [[nodiscard]] Report test(const TrainedModelPtr& trained, const Dataset& dataset,
                            const Table& table, const Settings& settings,
                            const Stop& stop) const override {
    if (!trained->analysis) fail("there is no model to evaluate; record a sound first");
    const SoundJudge judge(*trained, dataset.classes(), settings);
    return test_with(table, dataset.classes(), stop,
                     [&](std::size_t row) { return judge(*table.input(row).recording); });
  }
};

}  // namespace

const Task& sound_task() {
  static const SoundTask task;
  return task;
}

}  // namespace discern
