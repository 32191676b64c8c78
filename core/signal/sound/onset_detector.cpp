// An onset is where the bands, on average, rise far enough above their own recent peaks.
// docs/mathematics.md has the formula.
#include "core/signal/sound/onset_detector.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/signal/sound/sample.hpp"
#include "core/simd/buffer.hpp"
#include "core/simd/kernels.hpp"

namespace discern {
namespace {

constexpr double onset_hop_ms = 32 / 44.1;

constexpr std::size_t onset_hops_in(double ms) {
  return static_cast<std::size_t>((ms + onset_hop_ms / 2) / onset_hop_ms);
}

// The share of the way that a follower with this time constant goes in a hop.
float share_per_hop(double ms) { return static_cast<float>(1 - std::exp(-onset_hop_ms / ms)); }

float power_of_db(double db) { return static_cast<float>(std::pow(10, db / 10)); }

constexpr double power_smoothing_ms = 2;

// The reference is the peak over a span that bridges the pulses of a 45 Hz note.
constexpr std::size_t reference_lag = onset_hops_in(2);
constexpr std::size_t reference_span = onset_hops_in(22);
// It climbs to that peak with this time constant in a band 200 Hz wide. A narrower band swells more
// slowly, so its reference waits longer.
constexpr double reference_climb_ms = 4;
constexpr double usual_width_hertz = 200;
// A wider band varies less by chance, so it counts for a little more.
constexpr double weight_of_width = 0.2;

// A rise of r dB counts as r (1 + r / this), so that a kick's few bands can outvote the rest.
constexpr float doubling_rise_db = 4;
constexpr double usual_rise = 1.7;
// From no sensitivity to full, the rise that is needed falls by this factor.
constexpr double range_of_rise = 16;
// A slow attack may still be swelling when the debounce ends.
constexpr float most_wariness = 2;
constexpr double wariness_ms = 4;

// The floor hides the rattles and squeaks between loud hits, and the flutter of steady noise.
constexpr double floor_under_loudest_band_db = 45;
constexpr double floor_under_own_peak_db = 28;
constexpr double floor_under_noise_db = 1;
constexpr double loudest_fall_db_per_ms = 0.025;
constexpr double quietest_climb_db_per_ms = 0.006;
constexpr float lowest_floor = 3e-10F;
// Added to keep what dies away above denormal numbers, which are slow.
constexpr float least_power = 1e-14F;
constexpr float least_change = 1e-12F;

constexpr double offset_follow_ms = 40;
constexpr float faintest_peak = 1e-6F;
constexpr float loudest_room_peak = 0.03F;
constexpr std::size_t opening_hops = onset_hops_in(3);
constexpr float early_leap = 8;

// A hit's start is sought this far back, and compared with this much before it.
constexpr std::size_t longest_attack = onset_hops_in(8);
constexpr std::size_t before_attack = onset_hops_in(6);

using BandArray = Eigen::Array<float, BandMeter::bands, 1>;

auto array_of(BandMeter::Bands& bands) { return BandArray::Map(bands.data()); }
auto array_of(const BandMeter::Bands& bands) { return BandArray::Map(bands.data()); }
auto array_of(std::span<float> samples) {
  return Eigen::ArrayXf::Map(samples.data(), std::ssize(samples));
}

}  // namespace

OnsetDetector::OnsetDetector(double rate, const Options& options)
    : rate_(rate),
      hop_(std::max(1L, std::lround(rate * onset_hop_ms / 1000))),
      changes_(kept_hops * hop_),
      meter_(rate) {
  for (std::size_t band = 0; band < BandMeter::bands; ++band) {
    const double width = meter_.widths()[band] / usual_width_hertz;
    if (width == 0) break;
    weights_[band] = static_cast<float>(std::pow(width, weight_of_width));
    follow_rates_[band] = share_per_hop(reference_climb_ms / std::sqrt(width));
  }
  array_of(weights_) /= std::max(array_of(weights_).sum(), 1.0F);
  set(options);
  restart();
}

void OnsetDetector::set(const Options& options) noexcept {
  least_rise_ = static_cast<float>(usual_rise * std::pow(range_of_rise, 0.5 - options.sensitivity));
  least_peak_ = std::sqrt(power_of_db(options.threshold_db - 100));
  debounce_hops_ = static_cast<std::size_t>(
      std::ceil(options.debounce_ms * rate_ / 1000 / static_cast<double>(hop_)));
}

void OnsetDetector::restart_after_silence() noexcept {
  meter_.restart();
  std::ranges::fill(changes_, 0.0F);
  powers_ = {};
  reference_ = loudest_ = quietest_ = {};
  hops_ = free_at_ = opened_at_ = settled_at_ = 0;
  wariness_ = 0;
  awaits_sound_ = false;
}

void OnsetDetector::restart(std::size_t first_block) noexcept {
  restart_after_silence();
  first_block_ = first_block;
  awaits_sound_ = true;
}

void OnsetDetector::ignore_for(std::int64_t samples) noexcept {
  if (samples > 0) free_at_ = std::max(free_at_, hops_ + static_cast<std::size_t>(samples) / hop_);
}

void OnsetDetector::note_first_sound() {
  awaits_sound_ = false;
  const std::size_t silent_hops = hops_ - 1;
  const std::size_t padded_hops = first_block_ / hop_;
  if (silent_hops > padded_hops + onset_hops_in(device_delay_ms)) return;
  settled_at_ = hops_ + onset_hops_in(settling_ms);
  if (silent_hops <= padded_hops) opened_at_ = hops_ + opening_hops;
  least_early_peak_ = loudest_room_peak;
}

// Until the bands have settled, only what is loud, and far louder than the opening, is a hit.
bool OnsetDetector::is_loud_enough(float peak) {
  // A steady offset also shows that the input is live.
  if (awaits_sound_ && peak + std::abs(offset_) > faintest_peak) note_first_sound();
  if (hops_ < opened_at_)
    least_early_peak_ = std::max(least_early_peak_, early_leap * (peak + std::abs(offset_)));
  return peak >= least_peak_ && (hops_ >= settled_at_ || peak >= least_early_peak_);
}

std::span<float> OnsetDetector::changes_of(std::size_t hops_ago) {
  return std::span(changes_).subspan(slot_of(hops_ago) * hop_, hop_);
}

// Returns the hop's peak, less the DC offset.
float OnsetDetector::take_changes(std::span<const float> one_hop) {
  const std::span<float> changes = changes_of(0);
  // A filter that has blown up upstream must not leave NaN in everything that follows.
  std::ranges::transform(one_hop, changes.begin(),
                         [](float sample) { return is_sane_sample(sample) ? sample : 0; });
  if (hops_ == 1) offset_ = last_sample_ = changes[0];
  const float peak = (array_of(changes) - offset_).abs().maxCoeff();
  offset_ += share_per_hop(offset_follow_ms) * (array_of(changes).mean() - offset_ + least_change);
  for (float& sample : changes)
    sample = sample - std::exchange(last_sample_, sample) + least_change;
  return peak;
}

void OnsetDetector::follow_powers() {
  const Bands heard = meter_.measure(changes_of(0));
  const auto before = array_of(powers_[slot_of(1)]);
  array_of(powers_[slot_of(0)]) =
      before + share_per_hop(power_smoothing_ms) * (array_of(heard) + least_power - before);
}

void OnsetDetector::follow_reference() {
  static_assert(reference_lag + reference_span <= kept_hops);
  std::size_t end = reference_lag + reference_span;
  // The attack of a flam's first stroke must not hide its second. The later half of the debounce
  // still holds a pulse of any note whose period is shorter than the whole.
  if (free_at_ > 0 && hops_ >= free_at_)
    end = std::clamp(hops_ - free_at_ + (debounce_hops_ + 1) / 2, reference_span / 2, end);
  BandArray peak = BandArray::Zero();
  for (std::size_t ago = reference_lag; ago < end; ++ago)
    peak = peak.max(array_of(powers_[slot_of(ago)]));
  auto reference = array_of(reference_);
  reference = peak.min(reference + array_of(follow_rates_) * (peak - reference));
}

void OnsetDetector::follow_floor() {
  auto loudest = array_of(loudest_);
  // Held to full scale, so that one wild sample does not deafen it for seconds.
  loudest = (loudest * power_of_db(-loudest_fall_db_per_ms * onset_hop_ms))
                .max(array_of(powers_[slot_of(reference_lag)]).min(1.0F));
  auto quietest = array_of(quietest_);
  if (hops_ < settled_at_) quietest = array_of(reference_);
  quietest = (quietest * power_of_db(quietest_climb_db_per_ms * onset_hop_ms))
                 .max(lowest_floor)
                 .min(array_of(reference_));
  // A drone makes no rattles, so it does not raise the floor of other bands.
  const float loudest_hit = (loudest - quietest).max(0.0F).maxCoeff();
  array_of(floor_) = loudest * power_of_db(-floor_under_own_peak_db) +
                     quietest * power_of_db(-floor_under_noise_db) +
                     (loudest_hit * power_of_db(-floor_under_loudest_band_db) + lowest_floor);
}

// How far the bands of that hop lie above the present reference.
float OnsetDetector::rise_of(std::size_t hops_ago) const {
  std::array<float, simd::room_for(BandMeter::bands)> room;
  auto rises = BandArray::Map(room.data());
  rises = ((array_of(powers_[slot_of(hops_ago)]) + array_of(floor_)) /
           (array_of(reference_) + array_of(floor_)))
              .max(1.0F);
  simd::kernels().logarithm(room.data(), BandMeter::bands);
  rises *= 10 / std::numbers::ln10_v<float>;
  return (array_of(weights_) * rises * (1 + rises * (1 / doubling_rise_db))).sum();
}

std::size_t OnsetDetector::samples_since_start(float rise) {
  // The bands tell the hop in which it began, even under a louder sound.
  std::size_t attack = 1;
  while (attack < longest_attack && rise_of(attack) > rise / 5) ++attack;

  // Where it stands out of the waveform, that tells the sample.
  const auto peak_change = [&](std::size_t newest, std::size_t count) {
    float peak = 0;
    for (std::size_t ago = newest; ago < newest + count; ++ago)
      peak = std::max(peak, array_of(changes_of(ago)).abs().maxCoeff());
    return peak;
  };
  const float level =
      std::max(2 * peak_change(attack + 1, before_attack), peak_change(0, attack + 1) / 8);
  for (std::size_t hops = attack + 1; hops > 0; --hops) {
    const std::span<float> changes = changes_of(hops - 1);
    const auto first = std::ranges::find_if(changes, [&](float c) { return std::abs(c) > level; });
    if (first != changes.end()) return hops * hop_ - (first - changes.begin());
  }
  return attack * hop_;
}

std::optional<Onset> OnsetDetector::hear(std::span<const float> one_hop) noexcept {
  ++hops_;
  const bool loud_enough = is_loud_enough(take_changes(one_hop));
  follow_powers();
  follow_reference();
  follow_floor();

  if (hops_ < free_at_) return std::nullopt;
  wariness_ += share_per_hop(wariness_ms) * (least_change - wariness_);
  if (!loud_enough) return std::nullopt;
  const float rise = rise_of(0);
  if (rise < least_rise_ * (1 + wariness_)) return std::nullopt;
  free_at_ = hops_ + debounce_hops_;
  wariness_ = most_wariness;
  return Onset{std::min(samples_since_start(rise), hops_ * hop_)};
}

std::vector<std::size_t> find_onsets(std::span<const float> sound, double rate,
                                     const OnsetDetector::Options& options, const Stop& stop) {
  OnsetDetector detector(rate, options);
  detector.restart_after_silence();
  std::vector<std::size_t> starts;
  for (std::size_t end = detector.hop(); end <= sound.size(); end += detector.hop()) {
    stop.check();
    if (const auto onset = detector.hear(sound.first(end).last(detector.hop())))
      starts.push_back(end - onset->samples_ago);
  }
  return starts;
}

}  // namespace discern
