#include "core/methods/motion/spotter.hpp"

#include <utility>

namespace discern {
namespace {

// A candidate is sent once nothing better has come for this share of its duration, up to a limit,
// and for a share of the time by which it is shorter than its take.
constexpr float patience_share = 0.07F;
constexpr float longest_patience_ms = 60;
constexpr float missing_share = 0.1F;

// How much worse than the candidate a beginning of another class may fit, and be waited for.
constexpr float containing_margin = 0.2F;
// Of the longer gesture, for each unit of misfit that its beginning has to spare.
constexpr float waiting_share = 0.35F;
// A clear beginning that has outrun the candidate gets until its next but one, as one may slip by.
constexpr float least_waiting_share = 0.35F;
constexpr float latest_progress = 1.1F;

// A rival of a longer take explains more, so it wins with a misfit greater by this much times the
// logarithm of the ratio of their durations.
constexpr float length_weight = 0.15F;
// Of two windows, one is a part of the other from this ratio of durations.
constexpr float longer_ratio = 1.25F;
// A beginning this much longer than the candidate explains more than it.
constexpr float inside_ratio = 1.1F;
// A fit this close leaves no doubt, so a part that fits closer still does not beat it.
constexpr float clear_misfit = -0.7F;
// The same, between two windows of one class.
constexpr float exact_misfit = -1;
// A misfit greater by this much is e times less likely, and by the margin not worth measuring.
constexpr float misfit_temperature = 0.1F;
constexpr float rival_margin = 0.2F;

// A decoy that misses by more than this is harmless, and could only cost a true gesture.
constexpr float decoy_margin = 0.2F;

// A window may share so much of its duration with the gesture before it.
constexpr float most_overlap_share = 0.15F;
// Of the longest take: how far a window may run on after the source has fallen silent.
constexpr float coda_share = 0.15F;

bool overlaps(double start_ms, double end_ms, double earlier_end_ms) {
  return earlier_end_ms - start_ms > most_overlap_share * (end_ms - start_ms);
}

// The misfit that a window of this duration must get under, with this pattern.
float limit_to_beat(const Match& candidate, const Pattern& pattern, double duration_ms) {
  const float limit =
      candidate.misfit + length_weight * (pattern.log_duration - candidate.pattern->log_duration);
  const bool is_same = pattern.class_index == candidate.pattern->class_index;
  const float clear = is_same ? exact_misfit : clear_misfit;
  if (duration_ms > longer_ratio * candidate.duration_ms()) return std::max(limit, clear);
  const bool is_part = longer_ratio * duration_ms < candidate.duration_ms();
  return is_part && candidate.misfit < clear ? -HUGE_VALF : limit;
}

// A hurried fit may be only the first part of a gesture, and so waits longer.
double patience_ms(const Match& match) {
  const double missing_ms = std::max(0.0, match.pattern->duration_ms - match.duration_ms());
  return std::min<double>(patience_share * match.duration_ms(), longest_patience_ms) +
         missing_share * missing_ms;
}

}  // namespace

Spotter::Spotter(std::shared_ptr<const SpottingModel> model)
    : model_(std::move(model)),
      scratch_(model_->channels()),
      legs_(model_->longest_leg_ms()),
      scanner_(model_->gesture_scanner()),
      follower_(*model_),
      coda_ms_(model_->longest_leg_ms()),
      class_misfits_(model_->class_count(), HUGE_VALF),
      probabilities_(model_->class_count()) {
  for (const Pattern& gesture : model_->gestures()) {
    coda_ms_ = std::max<double>(coda_ms_, coda_share * gesture.duration_ms);
  }
}

void Spotter::reset() noexcept {
  frame_ms_.reset();
  candidate_.reset();
  container_.reset();
  spot_.reset();
  std::ranges::fill(class_misfits_, HUGE_VALF);
  sent_end_ms_ = -HUGE_VAL;
}

std::optional<Spotter::Spot> Spotter::frame(std::span<const float> values, double now_ms,
                                            float sensitivity) noexcept {
  const Pose pose = model_->pose_of(values, scratch_);
  if (!frame_ms_) {
    legs_.start(pose, now_ms);
    scanner_.start(pose, now_ms);
    follower_.start(pose, now_ms, scanner_.shortest_window_ms());
    is_following_ = false;
  }
  const auto visit = [&](const Leg& leg) { advance(leg, SpottingModel::limit_of(sensitivity)); };
  legs_.wait(now_ms, visit);
  frame_ms_ = now_ms;
  legs_.add(pose, now_ms, visit);
  is_following_ = is_following_ && std::exchange(was_asked_to_follow_, false);
  return take_spot();
}

std::optional<double> Spotter::deadline_ms() const noexcept {
  if (!frame_ms_ || (!candidate_ && legs_.done_ms() > *frame_ms_ + coda_ms_)) return std::nullopt;
  return legs_.done_ms() + model_->longest_leg_ms() * 4 / 3;
}

std::optional<Spotter::Spot> Spotter::time_passed(double now_ms, float sensitivity) noexcept {
  if (!frame_ms_) return std::nullopt;
  legs_.wait(now_ms, [&](const Leg& leg) { advance(leg, SpottingModel::limit_of(sensitivity)); });
  return take_spot();
}

Spotter::Following Spotter::follow() noexcept {
  was_asked_to_follow_ = true;
  if (!std::exchange(is_following_, true)) follower_.start(legs_.pose(), legs_.done_ms(), 0);
  return follower_.likeliest();
}

void Spotter::advance(const Leg& leg, float limit) noexcept {
  const double until_ms = frame_ms_.value_or(0) + coda_ms_;
  const auto limit_for = [&](const Pattern& pattern, const Window& window) {
    if (window.end_ms() > until_ms || overlaps(window.start_ms(), window.end_ms(), sent_end_ms_)) {
      return -HUGE_VALF;
    }
    const float own = std::min(limit, pattern.most_misfit);
    const bool is_rival =
        candidate_ && overlaps(window.start_ms(), window.end_ms(), candidate_->end_ms);
    return is_rival ? std::min(own, limit_to_beat(*candidate_, pattern, window.duration_ms()) +
                                        rival_margin)
                    : own;
  };
  scanner_.advance(leg, limit_for, [this](const Match& match, const WindowShape& shape) {
    consider(match, shape);
  });
  if (!is_following_ && !candidate_) return follower_.skip(leg);
  const auto beginning_limit_for = [&](const Pattern& pattern, const Window& window) {
    if (window.end_ms() > until_ms) return -HUGE_VALF;
    return std::max(is_following_ ? follower_.limit_to_lead(pattern) : -HUGE_VALF,
                    limit_to_contain(pattern, window.start_ms()));
  };
  follower_.advance(leg, beginning_limit_for, [this](const Match& match) {
    if (waiting_until_ms(match) > waiting_until_ms(container_)) container_ = match;
  });
}

// The misfit under which a beginning shows that the candidate may be part of an unfinished gesture.
float Spotter::limit_to_contain(const Pattern& beginning, double start_ms) const noexcept {
  if (!candidate_ || !covers(start_ms, *candidate_)) return -HUGE_VALF;
  const std::size_t inner = candidate_->pattern->class_index;
  if (beginning.class_index == inner) {
    if (beginning.progress == 1) return -HUGE_VALF;
    // The middle of a vee is a smaller vee, and fits as well as the whole will.
    const bool is_inside = candidate_->end_ms - start_ms > inside_ratio * candidate_->duration_ms();
    return is_inside ? std::max(candidate_->misfit, exact_misfit) : candidate_->misfit;
  }
  if (!model_->is_within(inner, beginning.class_index)) return -HUGE_VALF;
  return std::max(candidate_->misfit + containing_margin, clear_misfit);
}

// The better a beginning fits, the longer the candidate waits for more of it.
double Spotter::waiting_until_ms(const std::optional<Match>& beginning) const noexcept {
  if (!beginning) return -HUGE_VAL;
  const Pattern& pattern = *beginning->pattern;
  const float lead = limit_to_contain(pattern, beginning->start_ms) - beginning->misfit;
  if (lead < 0) return -HUGE_VAL;
  const bool goes_on =
      beginning->end_ms - candidate_->start_ms > longer_ratio * candidate_->duration_ms();
  const float least = goes_on && beginning->misfit < clear_misfit ? least_waiting_share : 0;
  const float share =
      std::min(std::max(least, waiting_share * lead), latest_progress - pattern.progress);
  return beginning->end_ms + share * beginning->duration_ms() / pattern.progress;
}

void Spotter::consider(const Match& match, const WindowShape& shape) noexcept {
  const Pattern& pattern = *match.pattern;

  if (!pattern.decoys.empty()) {
    const float distance = pattern.shape.distance(shape, HUGE_VALF);
    for (const Decoy& decoy : pattern.decoys) {
      if (decoy.misfit > std::max(match.misfit, 0.0F) + decoy_margin) break;
      if (decoy.shape.distance(shape, distance) < distance) return;
    }
  }
  if (candidate_ && !spot_ && !overlaps(match.start_ms, match.end_ms, candidate_->end_ms) &&
      !covers(match.start_ms, *candidate_)) {
    accept();
  }
  float& least = class_misfits_[pattern.class_index];
  least = std::min(least, match.misfit);
  if (!candidate_ || match.misfit < limit_to_beat(*candidate_, pattern, match.duration_ms()))
    candidate_ = match;
}

bool Spotter::is_ripe() const noexcept {
  return candidate_ && legs_.done_ms() >= std::max(candidate_->end_ms + patience_ms(*candidate_),
                                                   waiting_until_ms(container_));
}

void Spotter::accept() noexcept {
  if (!candidate_) return;
  const Match match = *candidate_;
  candidate_.reset();
  container_.reset();
  const Pattern& pattern = *match.pattern;
  const float own = class_misfits_[pattern.class_index];
  float total = 0;
  for (std::size_t c = 0; c < probabilities_.size(); ++c) {
    // A shorter gesture that fitted better has lost to this one, so it is at most as likely.
    probabilities_[c] = std::exp(-std::abs(own - class_misfits_[c]) / misfit_temperature);
    total += probabilities_[c];
  }
  for (float& probability : probabilities_) probability /= total;
  std::ranges::fill(class_misfits_, HUGE_VALF);
  sent_end_ms_ = match.end_ms;
  spot_ = {pattern.class_index,
           match.start_ms,
           match.end_ms,
           static_cast<float>(pattern.duration_ms / match.duration_ms()),
           match.size / pattern.shape.size(),
           probabilities_[pattern.class_index]};
}

std::optional<Spotter::Spot> Spotter::take_spot() noexcept {
  if (!spot_ && is_ripe()) accept();
  return std::exchange(spot_, std::nullopt);
}

}  // namespace discern
