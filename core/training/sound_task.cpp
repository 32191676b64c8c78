#include "core/training/sound_task.hpp"

#include <deque>
#include <map>

#include "core/methods/parameters.hpp"
#include "core/methods/sound/held_tracker.hpp"
#include "core/methods/sound/parameters.hpp"
#include "core/methods/sound/sound_model.hpp"
#include "core/signal/sound/hit_analyser.hpp"
#include "core/signal/sound/resampling.hpp"
#include "core/training/recorded_examples.hpp"

namespace discern {
namespace {

// A label track's time may be this far from the onset that would be noticed live.
constexpr double marking_error_ms = 30;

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
  [[nodiscard]] std::size_t onset_in(const Recording& sound) const {
    const double samples_per_ms = sound.rate / 1000;
    const auto lead = static_cast<std::size_t>(std::llround(sound_lead_ms * samples_per_ms));
    const std::span<const float> all = sound.frames.values;
    double least_error = marking_error_ms * samples_per_ms;
    std::size_t nearest = lead;
    for (const std::size_t onset : find_onsets(all.first(std::min(all.size(), 2 * lead)),
                                               sound.rate, model_->options.onsets)) {
      const double error = std::abs(static_cast<double>(onset) - static_cast<double>(lead));
      if (error < least_error) nearest = onset;
      least_error = std::min(least_error, error);
    }
    return nearest;
  }

  [[nodiscard]] Answer name_hit(const HitModel& model, const Recording& sound) const {
    HitAnalyser analyser(sound.rate, model_->options.window_ms);
    simd::Buffer scratch(model.scratch_size());
    std::vector<float> probabilities(indices_.size());
    const HitModel::Decision decision = model.decide(
        analyser.describe_at(sound.frames.values, onset_in(sound)), scratch.data(), probabilities);
    if (decision.nothing) return {Answer::Kind::ambiguous};
    return sound_answer(probabilities, decision.novelty, indices_, abstention_);
  }

  // By the first name that it would get.
  [[nodiscard]] Answer name_note(const HeldModel& model, const Recording& sound) const {
    HeldTracker tracker(sound.rate);
    // The faint noise before it stands for a room that is quieter than any note.
    std::vector<float> played(tracker.length() + tracker.hop(), 1e-7F);
    played.insert(played.end(), sound.frames.values.begin(), sound.frames.values.end());
    const auto threshold_db = static_cast<float>(model_->options.onsets.threshold_db);
    for (std::size_t at = 0; at + tracker.length() <= played.size(); at += tracker.hop()) {
      const std::span latest = std::span(played).subspan(at, tracker.length());
      if (tracker.hear(latest, &model, threshold_db) == HeldTracker::Event::named)
        return sound_answer(tracker.probabilities(), tracker.novelty(), indices_, abstention_);
    }
    return {Answer::Kind::ambiguous};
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

  // A model of sounds needs no post-processing.
  void complete(TrainedModel& /*trained*/, const Dataset& /*dataset*/, const Settings& /*settings*/,
                const Stop& /*stop*/) const override {}
  [[nodiscard]] bool is_complete(const TrainedModel& /*trained*/,
                                 const Settings& /*settings*/) const override {
    return true;
  }
  [[nodiscard]] double completion_work(const Dataset& /*dataset*/,
                                       const Settings& /*settings*/) const override {
    return 0;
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
