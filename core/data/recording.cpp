#include "core/data/recording.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/base/limits.hpp"

namespace discern {
namespace {

// FNV-1a on whole numbers. It is stored, so it must be the same on every system.
std::uint64_t digest_of_values(std::span<const float> values) {
  std::uint64_t digest = 14'695'981'039'346'656'037ULL;
  for (const float value : values) {
    digest = (digest ^ std::bit_cast<std::uint32_t>(value)) * 1'099'511'628'211ULL;
    digest ^= digest >> 29U;
  }
  return digest;
}

}  // namespace

double Recording::duration_ms() const {
  if (!times_ms.empty()) return times_ms.back();
  return rate > 0 ? 1000 * static_cast<double>(frames.rows()) / rate : 0;
}

RecordingPtr seal(Recording recording) {
  const Grid<float>& frames = recording.frames;
  const std::vector<float>& times = recording.times_ms;
  if (frames.rows() == 0) fail("the recording is empty");
  limits::check_channels(frames.columns);
  const auto is_sound = [](float value) { return std::abs(value) <= limits::magnitude; };
  if (!std::ranges::all_of(frames.values, is_sound)) {
    fail("the recording holds a value that is not a finite number between -1e15 and 1e15");
  }
  if (!(recording.rate >= 0 && is_sound(recording.rate)) || !std::ranges::all_of(times, is_sound) ||
      (!times.empty() &&
       (times.size() != frames.rows() || times[0] != 0 || !std::ranges::is_sorted(times)))) {
    fail("the recording's times must rise from 0, one for each frame");
  }

  // Six digits each, which any of Pd's numbers hold.
  constexpr std::uint64_t million = 1'000'000;
  const std::uint64_t digest = digest_of_values(frames.values);
  recording.summary = {static_cast<Real>(std::round(recording.duration_ms())),
                       static_cast<Real>(frames.rows()), static_cast<Real>(digest % million),
                       static_cast<Real>(digest / million % million)};
  return std::make_shared<const Recording>(std::move(recording));
}

void check_movement(const Recording& recording, const Label& label) {
  if (is_ignore(label)) return;
  const Grid<float>& frames = recording.frames;
  limits::check_movement(
      frames.rows() > limits::movement_frames(frames.columns) ? HUGE_VAL : recording.duration_ms());
  if (std::equal(frames.values.begin() + static_cast<std::ptrdiff_t>(frames.columns),
                 frames.values.end(), frames.values.begin())) {
    fail("nothing moved during the take");
  }
}

void fail_channels(std::size_t got, std::size_t expected) {
  fail("got a frame of ", got, got == 1 ? " number" : " numbers", ", but the takes have ", expected,
       "; send 'clear' to start again");
}

}  // namespace discern
