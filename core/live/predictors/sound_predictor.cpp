#include "core/live/predictors/sound_predictor.hpp"

#include "core/base/limits.hpp"
#include "core/live/scheduling/scheduler.hpp"
#include "core/methods/sound/held_tracker.hpp"
#include "core/methods/sound/parameters.hpp"
#include "core/methods/sound/sound_model.hpp"
#include "core/signal/sound/hit_analyser.hpp"
#include "core/signal/sound/offset.hpp"
#include "core/signal/sound/sample.hpp"

namespace discern {
namespace {

// The history outlasts the longest recording by this much, in which a worker copies it.
constexpr double copying_slack_ms = 2000;
// Bad samples are told of again only after so long without any.
constexpr double garbled_pause_ms = 1000;
// A held sound has changed about this long before it is named anew.
constexpr double renaming_delay_ms = 100;
// One for each millisecond of the longest window, at the shortest debounce.
constexpr std::size_t most_waiting_hits = 128;
// A hit may be of every class, and one hop may bring a few other events.
constexpr std::size_t most_sound_events = limits::classes + 8;

std::size_t history_capacity(double rate, std::size_t block) {
  return static_cast<std::size_t>(rate * (longest_part_ms + copying_slack_ms) / 1000) + block;
}

// On Pd's scale, where 100 is full scale.
float peak_db_of(std::span<const float> sound) {
  float peak = 1e-5F;
  for (const float sample : sound) peak = std::max(peak, std::abs(sample));
  return 100 + 20 * std::log10(peak);
}

}  // namespace

// All that depends on the sample rate.
struct SoundPredictor::Stream {
  struct Window {
    double ms;
    HitAnalyser analyser;
    std::vector<float> samples;

    Window(double rate, double window_ms)
        : ms(window_ms), analyser(rate, ms), samples(analyser.before() + analyser.after()) {}
  };

  Stream(double rate, std::size_t its_block, const SoundCutting& cutting)
      : history(std::make_shared<SoundHistory>(rate, history_capacity(rate, its_block))),
        block(static_cast<std::int64_t>(its_block)),
        offset(rate),
        detector(rate, cutting.onsets),
        cutter(rate, cutting),
        latest(history),
        hop(detector.hop()),
        tracker(rate),
        frame(tracker.length()) {
    waiting_hits.reserve(most_waiting_hits);
  }

  std::shared_ptr<SoundHistory> history;
  std::int64_t block;
  std::int64_t analysed = 0;               // the time up to which the history has been
  std::optional<std::int64_t> noticed_at;  // that time at the latest onset, until it is named
  std::int64_t clean_from = 0;
  DcOffset offset;
  OnsetDetector detector;
  SoundCutter cutter;
  LatestSound latest;
  std::vector<float> hop;

  std::vector<std::int64_t> waiting_hits;  // onsets whose window is not over, the oldest first
  std::unique_ptr<Window> window;          // the model's
  std::unique_ptr<Window> next_window;  // made when it is set, so that a new model finds it ready

  HeldTracker tracker;
  std::vector<float> frame;
  std::int64_t next_frame = 0;
};

SoundPredictor::SoundPredictor() {
  events_.reserve(most_sound_events);
  description_.reserve(std::max(HitAnalyser::Fingerprint().size(), HeldFrame::size));
}

SoundPredictor::~SoundPredictor() { dispose(std::pair(std::move(stream_), std::move(trained_))); }

void SoundPredictor::follow(const TrainedModelPtr& trained, const Dataset& dataset,
                            const Settings& settings) {
  const SoundCutting before = std::exchange(cutting_, sound_param::cutting_of(settings));
  window_ms_ = settings[sound_param::window];
  abstention_ = Abstention::of(settings);
  describes_ = settings[param::nearest] > 0;
  if (!describes_) description_.clear();
  if (cutting_.mode != before.mode) {
    reset();
    if (stream_) stream_->detector.restart();
  }
  if (stream_ && cutting_ != before) {
    stream_->detector.set(cutting_.onsets);
    stream_->cutter.set(cutting_);
  }

  const auto* model = trained ? static_cast<const SoundModel*>(trained->analysis.get()) : nullptr;
  if (model != nullptr && model->hits.has_value() != hears_hits()) model = nullptr;
  const bool is_new_model = std::exchange(model_, model) != model;
  if (is_new_model && stream_) stream_->tracker.forget_evidence();
  if (trained != trained_) {
    // Whoever made it may have let go, and it is too large to free here.
    if (trained_) dispose(std::move(trained_));
    trained_ = trained;
  }
  if (is_new_model || dataset.shared_classes() != classes_) {
    if (std::exchange(classes_, dataset.shared_classes()) != dataset.shared_classes()) {
      std::erase_if(events_, [](const Event& each) { return std::holds_alternative<Named>(each); });
    }
    probabilities_.resize(classes_->size());
    if (model_ != nullptr) {
      indices_ = class_indices(trained_->keys, *classes_);
      model_probabilities_.resize(indices_.size());
      if (model_->hits) scratch_.resize(model_->hits->scratch_size());
    }
  }
  if (stream_) fit_stream();
}

// A model that is stale goes on with the window that it learnt.
void SoundPredictor::fit_stream() {
  Stream& stream = *stream_;
  const double in_use = model_ != nullptr ? model_->options.window_ms : window_ms_;
  const auto has = [](const auto& window, double ms) { return window && window->ms == ms; };
  const auto make = [&](double ms) {
    return std::make_unique<Stream::Window>(stream.history->rate(), ms);
  };
  if (has(stream.next_window, in_use)) std::swap(stream.window, stream.next_window);
  if (!has(stream.window, in_use)) stream.window = make(in_use);
  if (window_ms_ != in_use && !has(stream.next_window, window_ms_))
    stream.next_window = make(window_ms_);
}

bool SoundPredictor::is_prepared(double rate, std::size_t block) const {
  return stream_ && stream_->history->rate() == rate &&
         std::cmp_greater_equal(stream_->history->capacity(), history_capacity(rate, block));
}

void SoundPredictor::prepare(double rate, std::size_t block) {
  if (!is_prepared(rate, block)) {
    dispose(std::exchange(stream_, std::make_unique<Stream>(rate, block, cutting_)));
    fit_stream();
    end_note();
  }
  stream_->block = static_cast<std::int64_t>(block);
}

void SoundPredictor::reset() noexcept {
  std::erase_if(events_, [](const Event& each) { return !std::holds_alternative<Silent>(each); });
  if (!stream_) return;
  end_note();
  stream_->waiting_hits.clear();
  stream_->cutter.begin_take();
  stream_->latest.forget();
}

void SoundPredictor::end_note() noexcept {
  stream_->tracker.restart();
  if (std::exchange(is_sounding_, false)) tell(Silent());
}

void SoundPredictor::restart() noexcept {
  stream_->waiting_hits.clear();
  stream_->detector.restart();
  // Less than a hop is left from before, which the detector must not join to what follows.
  SoundHistory& history = *stream_->history;
  const auto left = static_cast<std::size_t>(history.end() - stream_->analysed);
  if (left == 0 || left >= stream_->hop.size()) return;
  const std::span rest = std::span(stream_->hop).first(left);
  history.copy(stream_->analysed, rest);
  stream_->analysed = history.end();
  if (const auto cut = stream_->cutter.hear(rest, stream_->offset.value(), std::nullopt))
    tell(*cut);
}

void SoundPredictor::hear(std::span<const Real> samples) noexcept {
  if (!stream_) return;
  SoundHistory& history = *stream_->history;
  const float silence = stream_->offset.value();
  bool is_garbled = false;
  history.append(samples.size(), [&](std::size_t i) {
    const bool is_sound = is_sane_sample(samples[i]);
    is_garbled |= !is_sound;
    return is_sound ? static_cast<float>(samples[i]) : silence;
  });
  if (!is_garbled) return;
  if (history.end() >= stream_->clean_from) tell(Garbled());
  stream_->clean_from = history.end() + stream_->block + history.samples_in(garbled_pause_ms);
}

void SoundPredictor::tell(const Event& event) {
  if (events_.size() < events_.capacity()) events_.push_back(event);
}

void SoundPredictor::tell_onset() {
  stream_->noticed_at = stream_->analysed;
  tell(Noticed());
}

std::optional<SoundPredictor::Event> SoundPredictor::next() noexcept {
  while (events_.empty()) {
    if (!stream_) return std::nullopt;
    const Stream& stream = *stream_;
    const bool has_hop = stream.history->end() - stream.analysed >= std::ssize(stream.hop);
    // Events keep their order in a long block, but none waits for the next hop to be full.
    const std::int64_t heard = has_hop ? stream.analysed : stream.history->end();
    if (!stream.waiting_hits.empty() &&
        std::cmp_greater_equal(heard - stream.waiting_hits[0], stream.window->analyser.after())) {
      answer_hit();
    } else if (!hears_hits() && heard >= stream.next_frame) {
      track_note();
    } else if (has_hop) {
      hear_hop();
    } else {
      return std::nullopt;
    }
  }
  const Event event = events_.front();
  events_.erase(events_.begin());
  return event;
}

void SoundPredictor::hear_hop() {
  Stream& stream = *stream_;
  stream.history->copy(stream.analysed, stream.hop);
  stream.analysed += std::ssize(stream.hop);
  for (const float sample : stream.hop) stream.offset.hear(sample);

  std::optional<std::int64_t> onset;
  if (hears_hits()) {
    stream.next_frame = stream.analysed;
    if (const std::optional<Onset> found = stream.detector.hear(stream.hop))
      onset = stream.analysed - static_cast<std::int64_t>(found->samples_ago);
  }
  if (onset) {
    tell_onset();
    if (stream.waiting_hits.size() < most_waiting_hits) stream.waiting_hits.push_back(*onset);
  }
  if (const auto cut = stream.cutter.hear(stream.hop, stream.offset.value(), onset)) {
    stream.latest.note_cut(*cut);
    tell(*cut);
  }
  stream.latest.preserve();
}

void SoundPredictor::answer_hit() {
  Stream& stream = *stream_;
  const std::int64_t onset = stream.waiting_hits.front();
  stream.waiting_hits.erase(stream.waiting_hits.begin());
  if (!answers_) return;
  if (model_ == nullptr) return tell(Named{{}, 0, true});

  ++work_.hits;
  auto& [ms, analyser, samples] = *stream.window;
  stream.history->copy(onset - static_cast<std::int64_t>(analyser.before()), samples,
                       stream.offset.value());
  const std::span<const float> features = analyser.describe(samples);
  const HitModel::Decision decision =
      model_->hits->decide(features, scratch_.data(), model_probabilities_);
  if (decision.nothing) return;
  stream.latest.note_named(onset);
  if (describes_) describe(HitAnalyser::fingerprint(features));
  name(model_probabilities_, decision.novelty,
       peak_db_of(std::span(samples).last(analyser.after())));
}

void SoundPredictor::track_note() {
  Stream& stream = *stream_;
  ++work_.frames;
  const std::int64_t end = stream.next_frame;
  stream.next_frame += static_cast<std::int64_t>(stream.tracker.hop());
  stream.history->copy(end - std::ssize(stream.frame), stream.frame, stream.offset.value());
  const HeldTracker::Event event =
      stream.tracker.hear(stream.frame, model_ != nullptr ? &*model_->held : nullptr,
                          static_cast<float>(cutting_.onsets.threshold_db));
  if (event == HeldTracker::Event::began) tell_onset();
  if (event == HeldTracker::Event::ended && std::exchange(is_sounding_, false)) tell(Silent());
  if (!answers_) return;
  if (event == HeldTracker::Event::unnamed) {
    is_sounding_ = true;
    tell(Named{{}, 0, true});
  } else if (event == HeldTracker::Event::named) {
    is_sounding_ = true;
    stream.latest.note_named(end - stream.history->samples_in(renaming_delay_ms));
    if (describes_) describe(stream.tracker.description());
    name(stream.tracker.probabilities(), stream.tracker.novelty(), stream.tracker.level_db());
  }
}

void SoundPredictor::describe(std::span<const float> description) {
  description_.assign(description.begin(), description.end());
}

void SoundPredictor::name(std::span<const float> probabilities, float novelty, float level_db) {
  std::ranges::fill(probabilities_, 0.0F);
  stream_->noticed_at.reset();
  for (std::size_t c = 0; c < indices_.size(); ++c) {
    if (indices_[c] >= 0) probabilities_[indices_[c]] = probabilities[c];
  }
  const Answer first = sound_answer(probabilities, novelty, indices_, abstention_);
  tell(Named{first, level_db, true});
  if (!hears_hits() || !model_->options.together || first.kind != Answer::Kind::label) return;
  for (std::uint32_t c = 0; c < probabilities_.size(); ++c) {
    const bool is_present =
        probabilities_[c] > 0.5F && probabilities_[c] >= abstention_.least_confidence;
    if (is_present && c != first.class_index)
      tell(Named{{Answer::Kind::label, c, probabilities_[c]}, level_db, false});
  }
}

std::int64_t SoundPredictor::now() const { return stream_ ? stream_->analysed : 0; }

std::int64_t SoundPredictor::samples_in(double ms) const {
  return stream_->history->samples_in(ms);
}

std::int64_t SoundPredictor::copy_deadline(std::int64_t start) const {
  return start + stream_->history->capacity() - stream_->block - samples_in(copying_slack_ms / 4);
}

void SoundPredictor::begin_take() noexcept {
  if (!stream_) return;
  // The sound under way is no part of the take, but it is still the latest.
  SoundCutter cutter = stream_->cutter;
  while (const std::optional<SoundCut> cut = cutter.finish()) stream_->latest.note_cut(*cut);
  stream_->cutter.begin_take();
}

std::optional<SoundCut> SoundPredictor::finish_cut() noexcept {
  const std::optional<SoundCut> cut = stream_ ? stream_->cutter.finish() : std::nullopt;
  if (cut) stream_->latest.note_cut(*cut);
  return cut;
}

SoundExcerpt SoundPredictor::excerpt(std::int64_t start, std::int64_t end) const {
  return {stream_->history, start, end, stream_->offset.value()};
}

SoundExcerpt SoundPredictor::latest_sound() const {
  // The cutter knows nothing of it yet, and would give the sound before.
  if (stream_ && stream_->noticed_at == stream_->analysed)
    fail("the latest sound has only just begun; send 'add' after its answer, or use 'record'");
  std::optional<SoundExcerpt> sound =
      stream_ ? stream_->latest.excerpt(stream_->cutter, stream_->offset.value()) : std::nullopt;
  if (!sound) {
    fail("there has been no ", hears_hits() ? "hit" : "note",
         " to add; play one first, or name an array");
  }
  return std::move(*sound);
}

}  // namespace discern
