#include "core/methods/motion/spotting/spotting_model.hpp"

#include <numeric>

#include "core/base/order_statistics.hpp"
#include "core/methods/motion/spotting/fillers.hpp"
#include "core/signal/motion/channel_scales.hpp"
#include "core/signal/motion/stillness.hpp"
#include "core/signal/motion/windows/noise_channels.hpp"

namespace discern {
namespace {

// A pattern's tolerance is a share of its chance distance: this factor times the lesson's mean
// chance distance to this power. With many channels, chance comes less near and varies less.
constexpr float tolerance_factor = 0.68F;
constexpr float tolerance_power = 1.3F;
constexpr float greatest_tolerance_share = 1.1F;
constexpr float least_tolerance = 0.15F;
// How far a pattern's chance distance is its own, rather than the mean of all.
constexpr float own_chance_share = 0.8F;
// The nearest of several takes is nearer, for gestures and for chance alike.
constexpr float many_takes_weight = 0.15F;
// Fillers cut from few gestures come nearer to those than real movement does.
constexpr float few_classes_weight = 0.6F;
// One gesture says little about chance: fillers cut from a plain one come very near, and those from
// a busy one not at all. So its tolerance goes this share of the way into the usual range. That
// starts higher with more axes, along each of which takes differ.
constexpr float lone_gesture_doubt = 0.5F;
constexpr float least_usual_tolerance = 0.33F;  // times the root of the number of axes
constexpr float most_usual_tolerance = 1.1F;
constexpr float misfit_per_sensitivity = 1.6F;

constexpr std::size_t beginnings_per_take = 8;
constexpr std::size_t most_followed_takes = 3;  // of a class
constexpr int trimming_passes = 2;
constexpr float shortest_pattern_ms = 10;
constexpr float following_hop_share = 0.025F;

// A gesture is within another if it fits this well, and ends in this share of the other.
constexpr float within_misfit = -0.2F;
constexpr float within_share = 0.85F;
// A part that is too brief to be a gesture may be one when the whole is played more slowly.
constexpr std::array within_stretches{1.0F, 1.4F};

constexpr std::size_t most_decoys = 8;
// Movement like the ignored comes this much nearer than it did in one short recording.
constexpr float ignored_margin = 0.7F;

// Noise in large units would outweigh all movement, so a channel of nothing else is left out.
std::vector<float> spotting_scales(const MovementSet& set, const Stop& stop) {
  std::vector<float> scales = balancing_scales(set, stop);
  for (const std::size_t channel : noise_channels(set, stop)) scales[channel] = 0;
  return scales;
}

MovementSet without_signs(MovementSet set, const ChannelMap& channels) {
  for (std::vector<Movement>* movements : {&set.takes, &set.ignored}) {
    for (Movement& each : *movements) {
      for (std::size_t i = 0; i < each.frames.rows(); ++i) channels.drop_signs(each.frames.row(i));
    }
  }
  return set;
}

// A window may run on into a rest, so a pattern is better without the slow creep at a take's ends
// too, which further passes remove.
std::vector<MovementView> moving_parts(const MovementSet& set, std::span<const float> scales) {
  std::vector<MovementView> takes;
  for (const Movement& take : set.takes) {
    MovementView part = take.view();
    for (int pass = 0; pass < trimming_passes; ++pass) part = without_stillness(part, scales);
    takes.push_back(part);
  }
  return takes;
}

// Three usual intervals, so that jitter and a dropped frame are bridged.
double longest_leg_ms_of(std::span<const MovementView> takes) {
  std::vector<float> intervals;
  for (const MovementView& take : takes) {
    for (std::size_t i = 1; i < take.size(); ++i) {
      const float interval = take.times_ms[i] - take.times_ms[i - 1];
      if (interval > 0) intervals.push_back(interval);
    }
  }
  if (intervals.empty()) return shortest_pattern_ms;
  return 3 * median_of(intervals);
}

// Where takes start and end at one resting pose, as on a body, the place of a movement says much.
// A pen starts anywhere.
float place_weight_of(std::span<const MovementView> takes, const MotionAxes& axes) {
  float apart = 0;
  float reach = 0;
  for (std::size_t t = 0; t < takes.size(); ++t) {
    const MovementView& next = takes[(t + 1) % takes.size()];
    const Pose last = axes.pose_of(takes[t].frame(takes[t].size() - 1));
    apart += squared_pose_distance(last, axes.pose_of(next.frame(0)));
    float farthest = 0;
    for (std::size_t i = 0; i < takes[t].size(); ++i) {
      farthest = std::max(farthest, squared_pose_distance(last, axes.pose_of(takes[t].frame(i))));
    }
    reach += farthest;
  }
  return apart < reach ? std::clamp(1.5F - 4 * apart / reach, 0.0F, 1.0F) : 0;
}

void set_tolerances(std::span<Pattern> patterns, std::span<const WindowShape> fillers,
                    const Stop& stop) {
  float mean = 0;
  for (Pattern& pattern : patterns) {
    stop.check();
    pattern.log_tolerance = std::log(chance_distance(pattern.shape, fillers) + 1e-3F);
    mean += pattern.log_tolerance / static_cast<float>(patterns.size());
  }
  for (Pattern& pattern : patterns) {
    const float log_share = std::min(std::log(tolerance_factor) + tolerance_power * mean,
                                     std::log(greatest_tolerance_share));
    pattern.log_tolerance =
        std::max(std::log(least_tolerance),
                 log_share + std::lerp(mean, pattern.log_tolerance, own_chance_share));
  }
}

float log_tolerance_alone(float log_tolerance, std::size_t axes) {
  const float least = least_usual_tolerance * std::sqrt(static_cast<float>(axes));
  const float usual = std::clamp(log_tolerance, std::log(least), std::log(most_usual_tolerance));
  return std::lerp(log_tolerance, usual, lone_gesture_doubt);
}

}  // namespace

struct SpottingModel::Lesson {
  Lesson(const MovementSet& given, const Stop& stop)
      : channels(given, stop),
        set(without_signs(given, channels)),
        scales(spotting_scales(set, stop)),
        takes(moving_parts(set, scales)) {}

  ChannelMap channels;
  MovementSet set;
  std::vector<float> scales;
  std::vector<MovementView> takes;  // views of `set`
};

SpottingModel::SpottingModel(const MovementSet& set, unsigned seed, const Stop& stop)
    : SpottingModel(Lesson(set, stop), seed, stop) {}

SpottingModel::SpottingModel(const Lesson& lesson, unsigned seed, const Stop& stop)
    : channels_(lesson.channels),
      axes_(lesson.takes, lesson.scales, stop),
      class_count_(lesson.set.class_count),
      longest_leg_ms_(longest_leg_ms_of(lesson.takes)),
      place_weight_(place_weight_of(lesson.takes, axes_)),
      within_(class_count_, class_count_) {
  const MovementSet& set = lesson.set;
  const std::vector<MovementView>& takes = lesson.takes;
  std::mt19937 random(seed);
  const auto add_patterns = [&](std::span<const std::size_t> chosen, float progress,
                                std::vector<Pattern>& patterns) {
    const std::size_t first = patterns.size();
    std::vector<Window> windows;
    for (const std::size_t t : chosen) {
      stop.check();
      const Window window = window_of(takes[t], progress);
      WindowShape shape(axes_.count());
      shape.measure(window);
      if (!std::isnormal(shape.size())) continue;
      shape.describe(window);
      patterns.push_back({shape, t, static_cast<std::size_t>(set.classes[t]),
                          static_cast<float>(window.duration_ms()), progress,
                          std::log(shape.size())});
      windows.push_back(window);
    }
    if (windows.empty()) return;
    set_tolerances(std::span(patterns).subspan(first), imagine_fillers(windows, random), stop);
  };

  std::vector<std::size_t> all(takes.size());
  std::iota(all.begin(), all.end(), 0);
  add_patterns(all, 1, gestures_);
  for (Pattern& gesture : gestures_) {
    const auto count =
        static_cast<float>(std::ranges::count(set.classes, set.classes[gesture.take]));
    gesture.log_tolerance += few_classes_weight / static_cast<float>(class_count_);
    if (class_count_ == 1)
      gesture.log_tolerance = log_tolerance_alone(gesture.log_tolerance, axes_.count());
    gesture.log_tolerance -= many_takes_weight * (1 - 1 / count);
  }

  std::vector<std::size_t> followed;
  std::vector<std::size_t> counts(class_count_);
  for (const std::size_t t : all) {
    if (counts[set.classes[t]]++ < most_followed_takes) followed.push_back(t);
  }
  for (std::size_t b = 2; b < beginnings_per_take; ++b) {
    add_patterns(followed, static_cast<float>(b) / beginnings_per_take, beginnings_);
  }
  for (const Pattern& gesture : gestures_) {
    if (std::ranges::binary_search(followed, gesture.take)) beginnings_.push_back(gesture);
  }
  find_gestures_within(takes, followed, set, stop);
  learn_to_ignore(set.ignored, stop);
}

Pose SpottingModel::pose_of(std::span<const float> frame, std::span<float> scratch) const noexcept {
  std::ranges::copy(frame, scratch.begin());
  channels_.drop_signs(scratch);
  return axes_.pose_of(scratch);
}

float SpottingModel::limit_of(float sensitivity) {
  return misfit_per_sensitivity * (sensitivity - 0.5F);
}

Scanner SpottingModel::gesture_scanner() const {
  return {gestures_, axes_.count(), place_weight_, 0};
}

Scanner SpottingModel::beginning_scanner() const {
  return {beginnings_, axes_.count(), place_weight_, following_hop_share};
}

// Times count from the first frame, and the last pose is held for a moment.
template <class Visit>
void SpottingModel::for_each_leg(MovementView movement, Visit visit) const {
  LegMaker legs(longest_leg_ms_);
  legs.start(axes_.pose_of(movement.frame(0)), 0);
  for (std::size_t i = 1; i < movement.size(); ++i) {
    legs.add(axes_.pose_of(movement.frame(i)), movement.times_ms[i] - movement.times_ms[0], visit);
  }
  legs.wait(movement.duration_ms() + longest_leg_ms_ + 2 * shortest_pattern_ms, visit);
}

template <class Found>
void SpottingModel::scan(MovementView movement, Scanner& scanner, float limit, const Stop& stop,
                         Found found) const {
  scanner.start(axes_.pose_of(movement.frame(0)), 0);
  for_each_leg(movement, [&](const Leg& leg) {
    stop.check();
    scanner.advance(
        leg, [limit](const Pattern&, const Window&) { return limit; }, found);
  });
}

Window SpottingModel::window_of(MovementView take, float progress) const {
  Window window(progress * std::max(take.duration_ms(), shortest_pattern_ms), axes_.count());
  window.start(axes_.pose_of(take.frame(0)), 0);
  Window full = window;
  bool is_full = false;
  for_each_leg(take, [&](const Leg& leg) {
    if (is_full) return;
    window.advance(leg, [&] {
      if (is_full || window.start_ms() < -window.duration_ms() / (2 * window_points)) return;
      full = window;
      is_full = true;
    });
  });
  return full;
}

void SpottingModel::find_gestures_within(std::span<const MovementView> takes,
                                         std::span<const std::size_t> chosen,
                                         const MovementSet& set, const Stop& stop) {
  const auto whole = std::ranges::find(beginnings_, 1.0F, &Pattern::progress);
  const std::span<const Pattern> patterns(whole, beginnings_.end());
  Scanner scanner(patterns, axes_.count(), place_weight_, 0);
  for (const std::size_t t : chosen) {
    const auto outer = static_cast<std::size_t>(set.classes[t]);
    for (const float stretch : within_stretches) {
      std::vector<float> times_ms;
      for (const float ms : takes[t].times_ms) times_ms.push_back(stretch * ms);
      const MovementView played{takes[t].values, times_ms};
      scan(played, scanner, within_misfit, stop, [&](const Match& match, const WindowShape&) {
        if (match.end_ms < within_share * played.duration_ms()) {
          within_.row(match.pattern->class_index)[outer] = 1;
        }
      });
    }
  }
}

void SpottingModel::learn_to_ignore(std::span<const Movement> ignored, const Stop& stop) {
  if (ignored.empty()) return;
  struct Peak {
    Match match;
    WindowShape shape;
  };
  const auto misfit_of = [](const Peak& peak) { return peak.match.misfit; };
  std::vector<std::vector<Peak>> nearest(gestures_.size());
  Scanner scanner = gesture_scanner();
  for (const Movement& movement : ignored) {
    // The best of each run of overlapping windows.
    std::vector<std::vector<Peak>> peaks(gestures_.size());
    scan(movement.view(), scanner, limit_of(1) + ignored_margin, stop,
         [&](const Match& match, const WindowShape& shape) {
           std::vector<Peak>& own = peaks[match.pattern - gestures_.data()];
           if (own.empty() || match.end_ms - own.back().match.end_ms > match.duration_ms() / 3) {
             own.push_back({match, shape});
           } else if (match.misfit < own.back().match.misfit) {
             own.back() = {match, shape};
           }
         });
    for (std::size_t g = 0; g < peaks.size(); ++g) {
      std::ranges::move(peaks[g], std::back_inserter(nearest[g]));
      std::ranges::stable_sort(nearest[g], {}, misfit_of);
      while (nearest[g].size() > most_decoys) nearest[g].pop_back();
    }
  }
  for (std::size_t g = 0; g < gestures_.size(); ++g) {
    if (nearest[g].empty()) continue;
    gestures_[g].most_misfit = std::max(0.0F, misfit_of(nearest[g][0]) - ignored_margin);
    for (Peak& peak : nearest[g])
      gestures_[g].decoys.push_back({std::move(peak.shape), peak.match.misfit});
  }
}

}  // namespace discern
