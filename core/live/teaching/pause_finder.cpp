#include "core/live/teaching/pause_finder.hpp"

#include <cmath>

namespace discern {
namespace {

constexpr double shortest_pause_ms = 400;
constexpr double fewest_pause_frames = 3;
constexpr double measures_per_pause = 4;
// Fewer frames would too often be quiet by chance.
constexpr std::size_t fewest_noise_frames = 10;
constexpr double movement_to_noise = 10;
// A sensor that counts in steps flickers by one of them, either way.
constexpr double fewest_movement_steps = 2.5;
// Of a movement's peak.
constexpr double pause_share = 0.1;
// Of the peak of the movement before.
constexpr double twitch_share = 0.25;

}  // namespace

bool PauseFinder::Channel::has_moved(bool is_silent) const {
  return high - low > fewest_movement_steps * step &&
         peak > (is_silent ? 0 : movement_to_noise * noise);
}

PauseFinder::PauseFinder(const FrameHistory& history, std::size_t earliest)
    : history_(history), earliest_(earliest), end_(earliest) {}

double PauseFinder::pause_ms() const {
  return std::max(shortest_pause_ms, fewest_pause_frames * frame_ms_);
}

std::size_t PauseFinder::window_start(std::size_t last) const {
  return history_.first_from(history_.time_ms(last) - pause_ms(), last);
}

const std::vector<double>& PauseFinder::spreads(std::size_t first, std::size_t last) {
  const auto count = static_cast<double>(last + 1 - first);
  const std::span<const float> origin = history_.frame(last);
  means_.assign(origin.size(), 0);
  spreads_.assign(origin.size(), 0);
  for (std::size_t number = first; number < last; ++number) {
    const std::span<const float> values = history_.frame(number);
    for (std::size_t c = 0; c < values.size(); ++c) {
      const double offset = double{values[c]} - origin[c];
      means_[c] += offset;
      spreads_[c] += offset * offset;
    }
  }
  for (std::size_t c = 0; c < origin.size(); ++c) {
    spreads_[c] = std::sqrt(std::max(0.0, spreads_[c] - means_[c] * means_[c] / count) / count);
  }
  return spreads_;
}

void PauseFinder::measure() {
  const std::size_t last = end_ - 1;
  const std::size_t first = window_start(last);
  measured_at_ms_ = history_.time_ms(last);
  spreads(std::max(first, earliest_), last);
  for (std::size_t c = 0; c < channels_.size(); ++c) {
    channels_[c].peak = std::max(channels_[c].peak, spreads_[c]);
  }
  if (end_ < history_.begin() + fewest_noise_frames) return;
  spreads(std::min(first, end_ - fewest_noise_frames), last);
  for (std::size_t c = 0; c < channels_.size(); ++c) {
    channels_[c].noise = std::min(channels_[c].noise, spreads_[c]);
  }
}

// Whether the channels that have moved are at rest up to this frame. False if none has.
bool PauseFinder::is_pause(std::size_t last, bool is_silent) {
  spreads(window_start(last), last);
  double shares = 0;
  double moved = 0;
  for (std::size_t c = 0; c < channels_.size(); ++c) {
    const Channel& channel = channels_[c];
    if (!channel.has_moved(is_silent)) continue;
    shares += std::max(0.0, spreads_[c] - (is_silent ? 0 : channel.noise)) / channel.peak;
    ++moved;
  }
  return shares < pause_share * moved;
}

std::optional<FrameRange> PauseFinder::frame(std::size_t number) {
  earliest_ = std::max(earliest_, history_.begin());
  if (channels_.size() != history_.channels()) channels_.assign(history_.channels(), {});
  const double ms = history_.time_ms(number);
  const std::size_t before = number > history_.begin() ? number - 1 : number;
  const double gap = ms - history_.time_ms(before);
  std::optional<FrameRange> found;
  if (gap > pause_ms()) found = finish(true);
  frame_ms_ += (std::min(gap, pause_ms()) - frame_ms_) / 4;

  end_ = number + 1;
  const std::span<const float> values = history_.frame(number);
  const std::span<const float> previous = history_.frame(before);
  for (std::size_t c = 0; c < values.size(); ++c) {
    Channel& channel = channels_[c];
    const double value = values[c];
    if (value != previous[c]) channel.step = std::min(channel.step, std::abs(value - previous[c]));
    channel.low = std::min(channel.low, value);
    channel.high = std::max(channel.high, value);
  }
  if (found || ms < measured_at_ms_ + pause_ms() / measures_per_pause) return found;
  measure();
  return is_pause(number, false) ? cut(false) : std::nullopt;
}

std::optional<double> PauseFinder::deadline_ms() const {
  if (end_ <= std::max(earliest_, history_.begin())) return std::nullopt;
  return history_.time_ms(end_ - 1) + pause_ms();
}

std::optional<FrameRange> PauseFinder::finish(bool is_silent) {
  if (!deadline_ms()) return std::nullopt;
  measure();
  // A noisy sensor that drops out while at rest has not moved.
  const auto is_above_noise = [](const Channel& each) { return each.has_moved(false); };
  const bool judges_by_steps =
      is_silent && std::ranges::none_of(channels_, is_above_noise) && !is_jitter();
  return cut(judges_by_steps);
}

// From one frame to the next, noise turns back two times in three, and a movement seldom.
bool PauseFinder::is_jitter() const {
  std::size_t changes = 0;
  std::size_t turns = 0;
  for (std::size_t number = std::max(earliest_, window_start(end_ - 1)) + 2; number < end_;
       ++number) {
    const std::span<const float> first = history_.frame(number - 2);
    const std::span<const float> middle = history_.frame(number - 1);
    const std::span<const float> last = history_.frame(number);
    for (std::size_t c = 0; c < last.size(); ++c) {
      const double product = (double{last[c]} - middle[c]) * (double{middle[c]} - first[c]);
      changes += product != 0 ? 1 : 0;
      turns += product < 0 ? 1 : 0;
    }
  }
  return 3 * turns > changes;
}

// Passes over the pause before the movement, but for its end, which may hold a slow beginning.
std::size_t PauseFinder::movement_start(bool is_silent) {
  const double hop_ms = pause_ms() / measures_per_pause;
  const double end_ms = history_.time_ms(end_ - 1);
  std::size_t last = std::max(earliest_, history_.first_from(end_ms - limits::movement_ms, end_));
  for (double due_ms = -HUGE_VAL; last + 1 < end_; ++last) {
    if (history_.time_ms(last) < due_ms) continue;
    if (!is_pause(last, is_silent)) break;
    due_ms = history_.time_ms(last) + hop_ms;
  }
  return std::max(earliest_, history_.first_from(history_.time_ms(last) - 3 * hop_ms, last));
}

std::optional<FrameRange> PauseFinder::cut(bool is_silent) {
  double size = 0;  // as a share of the movement before
  double compared = 0;
  bool has_moved = false;
  for (const Channel& channel : channels_) {
    has_moved = has_moved || channel.has_moved(is_silent);
    if (channel.usual_peak == 0) continue;
    size += channel.peak / channel.usual_peak;
    ++compared;
  }
  std::optional<FrameRange> found;
  if (has_moved && (compared == 0 || size > twitch_share * compared)) {
    found = {movement_start(is_silent), end_};
  }
  for (Channel& channel : channels_) {
    const double peak = channel.has_moved(is_silent) ? channel.peak : 0;
    channel = {channel.noise, channel.step, found ? peak : channel.usual_peak};
  }
  earliest_ = end_;
  return found;
}

std::optional<FrameRange> last_movement(const FrameHistory& history, std::size_t earliest,
                                        double now_ms) {
  PauseFinder pauses(history, earliest);
  std::optional<FrameRange> last;
  for (std::size_t number = earliest; number < history.end(); ++number) {
    if (const std::optional<FrameRange> found = pauses.frame(number)) last = found;
  }
  const std::optional<FrameRange> open = pauses.finish(now_ms >= pauses.deadline_ms());
  return open ? open : last;
}

}  // namespace discern
