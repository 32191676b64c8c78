#include "core/methods/sound/hits/hit_sampler.hpp"

#include <cmath>
#include <numbers>

#include "core/numeric/algebra.hpp"
#include "core/simd/four.hpp"

namespace discern {
namespace {

constexpr double sampler_fade_ms = 10;

Eigen::Map<Eigen::VectorXf> as_mix(std::span<float> samples) {
  return {samples.data(), static_cast<Index>(samples.size())};
}

}  // namespace

void mix_into(std::span<float> mix, std::span<const float> sound, float gain) {
  const std::size_t count = std::min(mix.size(), sound.size());
  as_mix(mix.first(count)) += gain * as_column(sound.first(count));
}

HitSampler::HitSampler(const SoundSet& set, std::size_t window, const Stop& stop)
    : window_(window),
      recorded_lead_(std::lround(sound_lead_ms * set.rate / 1000)),
      fade_(std::lround(sampler_fade_ms * set.rate / 1000)),
      lead_(recorded_lead_ + fade_) {
  for (const std::span<const float> sound : set.sounds) {
    stop.check();
    hits_.push_back(faded(sound));
  }
  // Lanczos's kernel.
  for (std::size_t phase = 0; phase < phases; ++phase) {
    for (std::size_t tap = 0; tap < taps; ++tap) {
      const double x =
          std::numbers::pi * (static_cast<double>(tap) - 3 - static_cast<double>(phase) / phases);
      interpolators_[phase][tap] =
          x == 0 ? 1 : static_cast<float>(4 * std::sin(x) * std::sin(x / 4) / (x * x));
    }
  }
}

// The lead is mirrored and faded in, so that all that was recorded before the onset is kept.
std::vector<float> HitSampler::faded(std::span<const float> recording) const {
  std::vector<float> hit(std::max(fade_ + recording.size(), 2 * (lead_ + window_)));
  const std::span<const float> before = recording.first(std::min(recording.size(), recorded_lead_));
  const float offset = before.empty() ? 0 : as_column(before).mean();
  as_mix(std::span(hit).subspan(fade_, recording.size())) = as_column(recording).array() - offset;
  const auto ramp = [](std::size_t i, std::size_t count) {
    const float share = static_cast<float>(i) / static_cast<float>(count);
    return share * share * (3 - 2 * share);
  };
  for (std::size_t i = 0; i < fade_; ++i) hit[i] = hit[2 * fade_ - i] * ramp(i, fade_);
  const std::size_t fade_out = std::min(2 * fade_, (recording.size() - before.size()) / 4);
  for (std::size_t i = 0; i < fade_out; ++i)
    hit[fade_ + recording.size() - 1 - i] *= ramp(i, fade_out);
  return hit;
}

float HitSampler::peak_of(std::int32_t sound) const {
  return as_column(std::span(hits_[sound]).subspan(lead_, window_)).lpNorm<Eigen::Infinity>();
}

bool HitSampler::follows_closely(std::int32_t sound) const {
  const std::span<const float> hit = hits_[sound];
  const auto power = [](std::span<const float> part) { return as_column(part).cwiseAbs2().mean(); };
  return power(hit.subspan(fade_, recorded_lead_ - fade_)) >
         power(hit.subspan(lead_, recorded_lead_)) / 8;
}

// Stretches `used` samples over the mix.
void HitSampler::add_bent(const float* from, std::size_t used, float gain,
                          std::span<float> mix) const {
  constexpr std::uint64_t one = 1 << 24;
  const std::uint64_t step = one * used / mix.size();
  std::uint64_t place = 0;
  for (float& sample : mix) {
    const float* const near = from + place / one - 3;
    const float* const weights = interpolators_[place % one * phases / one].data();
    const simd::Four<float> sum = simd::load_four(near) * simd::load_four(weights) +
                                  simd::load_four(near + 4) * simd::load_four(weights + 4);
    sample += gain * (sum[0] + sum[1] + sum[2] + sum[3]);
    place += step;
  }
}

// Only the part that is analysed changes its speed.
void HitSampler::play(const Stroke& stroke, std::span<float> mix) const {
  const std::span<const float> hit = hits_[stroke.sound];
  const std::size_t early = fade_ / 2;
  const auto used = static_cast<std::size_t>(static_cast<double>(early + window_) * stroke.speed);
  mix_into(mix.subspan(stroke.onset - lead_), hit.first(lead_ - early), stroke.gain);
  add_bent(&hit[lead_ - early], used, stroke.gain,
           mix.subspan(stroke.onset - early, early + window_));

  const std::size_t tail_start = stroke.onset + window_;
  const std::span<const float> tail = hit.subspan(lead_ - early + used);
  if (!stroke.damped) return mix_into(mix.subspan(tail_start), tail, stroke.gain);
  const std::size_t count = std::min({std::max(*stroke.damped, tail_start + fade_) - tail_start,
                                      tail.size(), mix.size() - tail_start});
  as_mix(mix.subspan(tail_start, count)) +=
      as_column(tail.first(count))
          .cwiseProduct(Eigen::VectorXf::LinSpaced(static_cast<Index>(count), stroke.gain, 0));
}

}  // namespace discern
