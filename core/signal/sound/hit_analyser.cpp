#include "core/signal/sound/hit_analyser.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/signal/sound/band_powers.hpp"

namespace discern {
namespace {

// The window opens this long before the onset, and ringing is measured before that.
constexpr double hit_rise_ms = 2;
// Ringing is measured as with a window no longer than this, so that it fits a recording's lead.
constexpr double longest_ringing_window_ms = 24;

std::size_t hit_samples_in(double ms, double rate) {
  return static_cast<std::size_t>(std::max(1.0, std::round(ms * rate / 1000)));
}

// A single frame is flat, so as to keep the attack. Several overlap by half.
BandPowers bands_of_frames(const HitAnalyser::Resolution& resolution, double rate,
                           double window_ms) {
  if (resolution.frames == 1) {
    const std::size_t rise = hit_samples_in(hit_rise_ms, rate);
    return {rate,
            {rise + hit_samples_in(window_ms, rate), rise, hit_samples_in(0.3 * window_ms, rate)},
            resolution.bands};
  }
  const std::size_t half = hit_samples_in(window_ms / static_cast<double>(resolution.frames), rate);
  return {rate, {2 * half, half, half}, resolution.bands};
}

}  // namespace

// Frames are given by their starts, in samples from the onset.
struct HitAnalyser::View {
  BandPowers heard;
  BandPowers ringing;
  std::vector<std::ptrdiff_t> heard_frames = {};
  std::vector<std::ptrdiff_t> ringing_frames = {};
};

HitAnalyser::HitAnalyser(double rate, double window_ms)
    : after_(hit_samples_in(window_ms, rate)), rise_(hit_samples_in(hit_rise_ms, rate)) {
  const double ringing_ms = std::min(window_ms, longest_ringing_window_ms);
  for (const Resolution& resolution : resolutions) {
    View view{bands_of_frames(resolution, rate, window_ms),
              bands_of_frames(resolution, rate, ringing_ms)};
    const auto frames = static_cast<double>(resolution.frames);
    for (std::size_t i = 1; i <= resolution.frames; ++i) {
      const auto end = std::lround(static_cast<double>(after_ * i) / frames);
      view.heard_frames.push_back(end - static_cast<std::ptrdiff_t>(view.heard.length()));
    }
    // Shorter frames fluctuate more, so more of them are averaged.
    const auto count = std::lround(2 * std::sqrt(frames));
    const double step_ms = ringing_ms / 2 / std::sqrt(frames);
    for (long i = 0; i < count; ++i) {
      const std::size_t back =
          rise_ + view.ringing.length() +
          static_cast<std::size_t>(std::lround(static_cast<double>(i) * step_ms * rate / 1000));
      view.ringing_frames.push_back(-static_cast<std::ptrdiff_t>(back));
    }
    views_.push_back(std::move(view));
  }
  for (const View& view : views_)
    before_ = std::max(before_, static_cast<std::size_t>(-std::min(view.heard_frames.front(),
                                                                   view.ringing_frames.back())));
  excerpt_.resize(before_ + after_);
}

HitAnalyser::HitAnalyser(HitAnalyser&&) noexcept = default;
HitAnalyser& HitAnalyser::operator=(HitAnalyser&&) noexcept = default;
HitAnalyser::~HitAnalyser() = default;

// The mean of what comes before the hit is taken for a DC offset.
void HitAnalyser::take_excerpt(std::span<const float> sound, std::size_t onset) noexcept {
  onset = std::min(onset, sound.size());
  const std::size_t lead = std::min(onset, before_);
  const std::span<const float> known =
      sound.subspan(onset - lead, lead + std::min(after_, sound.size() - onset));
  const std::span<const float> quiet = known.first(lead - std::min(lead, rise_));
  const float offset = std::reduce(quiet.begin(), quiet.end()) /
                       static_cast<float>(std::max<std::size_t>(1, quiet.size()));
  std::ranges::fill(excerpt_, 0.F);
  std::ranges::transform(known, &excerpt_[before_ - lead],
                         [offset](float sample) { return sample - offset; });
}

std::span<const float> HitAnalyser::describe(std::span<const float> before_and_after) noexcept {
  return describe_at(before_and_after, before_);
}

std::span<const float> HitAnalyser::describe_at(std::span<const float> sound,
                                                std::size_t onset) noexcept {
  take_excerpt(sound, onset);
  features_.fill(0);
  const float* const start = &excerpt_[before_];
  float* heard = features_.data();
  for (std::size_t i = 0; i < views_.size(); ++i) {
    View& view = views_[i];
    float* const ringing = heard + cells;
    for (const std::ptrdiff_t frame : view.ringing_frames)
      view.ringing.add(start + frame, 1 / static_cast<float>(view.ringing_frames.size()), ringing);
    for (const std::ptrdiff_t frame : view.heard_frames) {
      view.heard.add(start + frame, 1, heard);
      if (heard + cells != ringing) std::copy_n(ringing, resolutions[i].bands, heard + cells);
      heard += resolutions[i].bands;
    }
  }
  return features_;
}

HitAnalyser::Fingerprint HitAnalyser::fingerprint(std::span<const float> features) noexcept {
  constexpr float unsure_share = 0.03F;
  constexpr float floor_share = 3e-4F;
  const auto& [pitch, colour, attack] = resolutions;
  Fingerprint bands{};
  for (std::size_t i = 0; i < colour.frames * colour.bands; ++i) {
    const std::size_t cell = pitch.frames * pitch.bands + i;
    bands[i % bands.size()] +=
        std::max(unsure_share * features[cell], features[cell] - features[cells + cell]);
  }
  const float floor = floor_share * std::reduce(bands.begin(), bands.end()) + 1e-30F;
  for (float& band : bands) band = 10 * std::log10(band + floor);
  const auto count = static_cast<float>(bands.size());
  const float mean = std::reduce(bands.begin(), bands.end()) / count;
  for (float& band : bands) band = (band - mean) / std::sqrt(count);
  return bands;
}

HitAnalyser::Place HitAnalyser::place_of(std::size_t cell) {
  const Resolution* resolution = resolutions.data();
  for (; cell >= resolution->frames * resolution->bands; ++resolution)
    cell -= resolution->frames * resolution->bands;
  const std::size_t frame = cell / resolution->bands;
  const double step = 1 / static_cast<double>(resolution->bands + 1);
  const double height = step * static_cast<double>(cell % resolution->bands + 1);
  const float time = resolution->frames == 1
                         ? 0.4F
                         : static_cast<float>(frame) / static_cast<float>(resolution->frames);
  return {time, static_cast<float>(height), BandPowers::hz_at(height + step)};
}

}  // namespace discern
