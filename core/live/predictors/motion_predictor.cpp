#include "core/live/predictors/motion_predictor.hpp"

#include "core/live/scheduling/scheduler.hpp"
#include "core/live/teaching/pause_finder.hpp"
#include "core/methods/motion/parameters.hpp"

namespace discern {
namespace {

// Of the longest take.
constexpr double slowest_gesture = 2;
constexpr std::size_t most_frames_per_call = 4;
constexpr double latest_news_ms = 500;
// How long the user may take to say what a missed movement was.
constexpr double correction_ms = 10'000;

}  // namespace

void MotionPredictor::follow(const TrainedModelPtr& trained, const Dataset& dataset,
                             const Settings& settings) {
  sensitivity_ = static_cast<float>(settings[motion_param::sensitivity]);
  least_confidence_ = static_cast<float>(settings[param::minconfidence]);
  frame_ms_ = settings.is_auto(motion_param::rate) ? 0 : 1000 / settings[motion_param::rate];
  lesson_channels_ = dataset.channels();
  if (lesson_channels_ > 0 && lesson_channels_ != history_.channels()) {
    history_.set_channels(lesson_channels_);
    reset();
  }
  spots_ = motion_param::spots(settings);
  const bool followed = std::exchange(follows_, settings[motion_param::follow] != 0);
  if (follows_ && !followed) restart_spotter();
  if (trained == stream_.trained && dataset.shared_classes() == classes_) return;

  if (trained != stream_.trained) {
    dispose(std::exchange(stream_, {}));
    stream_.trained = trained;
    longest_take_ms_ = 0;
    dataset.for_each([&](const Example& example) {
      if (!example.recording || is_ignore(dataset.classes()[example.class_index].label)) return;
      longest_take_ms_ = std::max(longest_take_ms_, example.recording->duration_ms());
    });
    restart_spotter();
  }
  if (trained && stream_.model == nullptr) {
    const auto& model = static_cast<const MotionModel&>(*trained->analysis);
    stream_.model = &model;
    if (model.spotting) stream_.spotter.emplace(model.spotting);
    stream_.scratch.resize(model.namer.value().scratch_size());
    stream_.model_probabilities.resize(trained->keys.size());
    stream_.mapped.resize(2 * model.channels.outputs());
    stream_.gated_values =
        std::make_unique_for_overwrite<float[]>(history_.capacity() * model.channels.outputs());
    stream_.gated_times_ms = std::make_unique_for_overwrite<float[]>(history_.capacity());
  }
  classes_ = dataset.shared_classes();
  probabilities_.resize(classes_->size());
  if (!trained) return;
  namer_indices_ = class_indices(trained->keys, *classes_);
  spotter_indices_ = class_indices(stream_.model->spotting_keys, *classes_);
}

void MotionPredictor::restart_spotter() {
  is_spotter_new_ = true;
  following_.reset();
  next_frame_ = history_.end();
  if (history_.end() == history_.begin()) return;
  const double now_ms = history_.time_ms(history_.end() - 1);
  const double from_ms = now_ms - slowest_gesture * longest_take_ms_ - latest_news_ms;
  next_frame_ = std::max(unanswered_, history_.first_from(from_ms, history_.end()));
  oldest_news_ = history_.first_from(now_ms - latest_news_ms, history_.end());
}

void MotionPredictor::skip() {
  unanswered_ = next_frame_ = history_.end();
  is_spotter_new_ = true;
  following_.reset();
}

void MotionPredictor::reset() {
  skip();
  gate_.reset();
  latest_ = {};
  reset_at_ = history_.end();
}

void MotionPredictor::hear(std::span<const Real> frame, double now_ms) {
  if (frame.size() != history_.channels()) {
    if (lesson_channels_ > 0) fail_channels(frame.size(), lesson_channels_);
    limits::check_channels(frame.size());
    history_.set_channels(frame.size());
    if (gate_) open_gate();
  }
  // With a rate, the stream's clock leaves the host's, but it never runs backwards.
  double ms = history_ms(now_ms);
  if (history_.end() > history_.begin()) {
    const double before_ms = history_.time_ms(history_.end() - 1);
    ms = frame_ms_ > 0 ? before_ms + frame_ms_ : std::max(ms, before_ms);
  }
  history_.push(frame, ms);
  clock_offset_ms_ = ms - now_ms;
}

double MotionPredictor::model_ms(std::size_t frame) const {
  const MotionModel& model = *stream_.model;
  return model.counts_frames ? model.frame_ms * static_cast<double>(frame)
                             : history_.time_ms(frame);
}

std::size_t MotionPredictor::frame_at(double ms) const {
  if (!stream_.model->counts_frames) return history_.first_from(ms, history_.end());
  const auto frame =
      static_cast<std::size_t>(std::max(0.0, std::ceil(ms / stream_.model->frame_ms)));
  return std::clamp(frame, history_.begin(), history_.end());
}

Answer MotionPredictor::answer_of(std::span<const float> probabilities,
                                  std::span<const std::int32_t> indices) {
  std::ranges::fill(probabilities_, 0.0F);
  for (std::size_t c = 0; c < indices.size(); ++c) {
    if (indices[c] >= 0) probabilities_[indices[c]] += probabilities[c];
  }
  return likeliest_answer(probabilities, indices, least_confidence_);
}

std::optional<MotionPredictor::Result> MotionPredictor::result_of(
    const std::optional<Spotter::Spot>& spot) {
  if (!spot || spotter_indices_[spot->class_index] < 0) return std::nullopt;
  answer_of(stream_.spotter.value().probabilities(), spotter_indices_);
  const Answer answer{
      spot->confidence < least_confidence_ ? Answer::Kind::ambiguous : Answer::Kind::label,
      static_cast<std::uint32_t>(spotter_indices_[spot->class_index]), spot->confidence};
  const std::size_t last = std::min(frame_at(spot->end_ms), history_.end() - 1);
  const std::size_t first = std::min(frame_at(spot->start_ms), last);
  if (last < oldest_news_) return std::nullopt;
  latest_ = {first, last + 1};
  unanswered_ = std::max(unanswered_, latest_.end);
  const double duration = stream_.model->counts_frames
                              ? history_.time_ms(last) - history_.time_ms(first)
                              : spot->end_ms - spot->start_ms;
  return Result{answer, static_cast<float>(duration), spot->speed, spot->size};
}

std::optional<MotionPredictor::Result> MotionPredictor::spot() {
  if (!stream_.spotter) {
    skip();
    return std::nullopt;
  }
  next_frame_ = std::max(next_frame_, history_.begin());
  for (std::size_t i = 0; i < most_frames_per_call && next_frame_ < history_.end(); ++i) {
    if (const std::optional<Result> result = result_of(spot_next_frame())) return result;
  }
  return std::nullopt;
}

std::optional<Spotter::Spot> MotionPredictor::spot_next_frame() {
  Spotter& spotter = stream_.spotter.value();
  const std::size_t frame = next_frame_++;
  const bool continues = !std::exchange(is_spotter_new_, false);
  if (!continues) spotter.reset();
  const std::size_t width = stream_.mapped.size() / 2;
  const std::span<float> mapped = std::span(stream_.mapped).subspan(frame % 2 * width, width);
  const std::span<float> before =
      std::span(stream_.mapped).subspan((frame + 1) % 2 * width, continues ? width : 0);
  stream_.model->channels.apply(history_.frame(frame), before, mapped);
  const std::optional<Spotter::Spot> spot = spotter.frame(mapped, model_ms(frame), sensitivity_);
  if (follows_) following_ = spotter.follow();
  return spot;
}

std::optional<double> MotionPredictor::deadline_ms() const {
  if (!stream_.spotter || !spots_) return std::nullopt;
  if (next_frame_ < history_.end()) return history_.time_ms(history_.end() - 1);
  // Where frames are counted, time does not pass without one.
  if (is_spotter_new_ || frame_ms_ > 0 || stream_.model->counts_frames) return std::nullopt;
  return stream_.spotter->deadline_ms();
}

std::optional<MotionPredictor::Result> MotionPredictor::time_passed(double ms) {
  if (ms < deadline_ms().value_or(HUGE_VAL)) return std::nullopt;
  if (next_frame_ < history_.end()) return spot();
  return result_of(stream_.spotter.value().time_passed(ms, sensitivity_));
}

std::optional<Spotter::Following> MotionPredictor::following() const {
  if (!follows_ || !following_) return std::nullopt;
  Spotter::Following found = *following_;
  if (spotter_indices_[found.class_index] < 0) return std::nullopt;
  found.class_index = spotter_indices_[found.class_index];
  return found;
}

MotionPredictor::Result MotionPredictor::close_gate() {
  const std::size_t first = std::exchange(gate_, std::nullopt).value();
  const std::size_t count = history_.end() - first;
  if (count == 0) fail("no frame came between 'gate 1' and 'gate 0'");
  const double duration = history_.duration_ms({first, history_.end()});
  limits::check_movement(duration);
  latest_ = {first, history_.end()};
  Result result{{}, static_cast<float>(duration)};
  if (stream_.model == nullptr) return result;

  const MotionModel& model = *stream_.model;
  const std::size_t width = model.channels.outputs();
  const std::span values(stream_.gated_values.get(), count * width);
  const std::span times(stream_.gated_times_ms.get(), count);
  for (std::size_t i = 0; i < count; ++i) {
    model.channels.apply(history_.frame(first + i),
                         i > 0 ? values.subspan((i - 1) * width, width) : std::span<float>(),
                         values.subspan(i * width, width));
    times[i] = duration > 0 ? static_cast<float>(model_ms(first + i) - model_ms(first))
                            : model.frame_ms * static_cast<float>(i);
  }
  model.namer.value().name({values, times}, stream_.scratch.data(), stream_.model_probabilities);
  result.answer = answer_of(stream_.model_probabilities, namer_indices_);
  if (result.answer.kind != Answer::Kind::label) return result;
  const auto named =
      std::ranges::find(namer_indices_, result.answer.class_index) - namer_indices_.begin();
  const Namer::Ratios ratios =
      model.namer.value().ratios({values, times}, named, stream_.scratch.data());
  result.speed = ratios.speed;
  result.size = ratios.size;
  return result;
}

Recording MotionPredictor::latest_movement(double now_ms) const {
  FrameRange latest = latest_;
  if (spots_) {
    const double ms = history_ms(now_ms);
    const std::size_t earliest = std::max(
        reset_at_, history_.first_from(ms - correction_ms - longest_take_ms_, history_.end()));
    // What is left of a movement after its label is not another one.
    const std::optional<FrameRange> last = last_movement(history_, earliest, ms);
    if (last && last->first >= latest.end && last->first > earliest) latest = *last;
    if (last && latest.size() == 0) latest = *last;
  }
  if (latest.size() == 0 || latest.first < history_.begin()) {
    fail("there has been no movement lately; 'record' teaches a new one");
  }
  return history_.cut(latest);
}

}  // namespace discern
