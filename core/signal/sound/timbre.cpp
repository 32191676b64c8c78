#include "core/signal/sound/timbre.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/signal/sound/sample.hpp"

namespace discern {
namespace {

// An onset lies where the sound first reaches this much of its peak, so a soft hit and a loud one
// are cut at the same place.
constexpr float onset_share = 0.02F;
constexpr double look_back_ms = 3;
constexpr double ringing_ms = 4 * look_back_ms;

// A hit stands out of the waveform where it is this many times louder than what still rings.
constexpr float leap_over_ringing = 2;

// A doubtful sound is a hit if its tail is under half as loud as its attack.
constexpr double attack_ms = OnsetDetector::settling_ms;
constexpr double tail_start_ms = 40;
constexpr double tail_ms = 50;
// Any sound that is cut into begins with a click.
constexpr double click_ms = 1;

// Pd's scale, on which 100 is full scale and silence is 0.
Real decibels(double amplitude) {
  return static_cast<Real>(std::max(0.0, 100 + 20 * std::log10(amplitude + 1e-20)));
}

float amplitude_of(double decibels) {
  return static_cast<float>(std::pow(10, (decibels - 100) / 20));
}

}  // namespace

void Timbre::configure(const Settings& settings, double sample_rate, std::size_t block) {
  const auto samples = [sample_rate](double ms) { return ms * sample_rate / 1000; };
  const auto mode = settings.as<Mode>(timbre_param::mode);
  const std::int64_t length =
      std::max<std::int64_t>(4, std::llround(samples(settings[timbre_param::window])));
  if (mode != mode_ || length != length_ || sample_rate != sample_rate_) {
    spectrum_ =
        Spectrum(sample_rate, length,
                 mode == Mode::onset ? Spectrum::Taper::falling : Spectrum::Taper::symmetric);
    window_.resize(length);
    pending_.clear();
    next_in_stream_ = static_cast<double>(time_);
  }
  const std::size_t room = std::bit_ceil(
      block + static_cast<std::size_t>(samples(2 * timbre_param::window.most + 50)) + 64);
  if (past_.size() != room) past_.assign(room, 0);
  pending_.reserve(room / static_cast<std::size_t>(std::max(1.0, samples(1))));

  const OnsetDetector::Options options{settings[timbre_param::sensitivity],
                                       settings[timbre_param::threshold],
                                       settings[timbre_param::debounce]};
  const bool is_new_rate = sample_rate != sample_rate_;
  if (is_new_rate) {
    detector_ = OnsetDetector(sample_rate, options);
    hop_.reserve(detector_->hop());
  }
  detector_->set(options);
  least_peak_ = options.threshold_db > 0 ? amplitude_of(options.threshold_db) : 0;
  debounce_ = std::llround(samples(options.debounce_ms));

  sample_rate_ = sample_rate;
  block_ = static_cast<std::int64_t>(block);
  // The detector hears nothing in the other modes.
  if (std::exchange(mode_, mode) != mode) restart_detector();
  if (is_new_rate) restart();
  length_ = length;
  lead_ = std::llround(samples(0.3));
  interval_ = std::max(1.0, samples(settings[timbre_param::interval]));
  coefficients_ = settings.as<std::size_t>(timbre_param::coefficients);
  with_loudness_ = settings[timbre_param::loudness] != 0;
}

void Timbre::expect(Pending pending) {
  if (pending_.size() < pending_.capacity()) pending_.push_back(pending);
}

std::int64_t Timbre::samples_in(double ms) const { return std::llround(ms * sample_rate_ / 1000); }

void Timbre::restart_detector() {
  detector_->restart(block_);
  hop_.clear();
}

void Timbre::restart() noexcept {
  began_ = time_;
  awaits_sound_ = true;
  offset_ = DcOffset(sample_rate_);
  restart_detector();
  // The rest of a hit that was cut short will never come.
  if (mode_ == Mode::onset) pending_.clear();
}

// The detector passes over the sound that is there as listening begins, which may yet be a hit.
void Timbre::note_first_sound() {
  awaits_sound_ = false;
  if (time_ > began_ + block_ + samples_in(OnsetDetector::device_delay_ms)) return;
  offset_ = DcOffset(sample_rate_);
  if (mode_ == Mode::onset) expect({time_ - lead_, Stage::opening});
}

void Timbre::detect_in_hop() {
  const std::optional<Onset> onset = detector_->hear(hop_);
  hop_.clear();
  if (!onset) return;
  const std::int64_t start = time_ - static_cast<std::int64_t>(onset->samples_ago) - lead_;
  // It settles any doubt about the opening sound, of which it is a part.
  if (!pending_.empty() && pending_.back().stage <= Stage::doubtful &&
      start < pending_.back().start + samples_in(attack_ms)) {
    pending_.pop_back();
  }
  expect({start, Stage::noticed});
}

void Timbre::hear(std::span<const Real> samples) noexcept {
  const std::size_t mask = past_.size() - 1;
  for (const Real raw : samples) {
    // A filter that has blown up upstream must not leave NaN in everything that follows.
    const float sample = is_sane_sample(raw) ? static_cast<float>(raw) : 0;
    past_[static_cast<std::size_t>(time_) & mask] = sample;
    if (awaits_sound_ && sample != 0) note_first_sound();
    offset_.hear(sample);
    ++time_;
    if (mode_ != Mode::onset) continue;
    hop_.push_back(sample);
    if (hop_.size() == detector_->hop()) detect_in_hop();
  }
  for (; mode_ == Mode::stream && next_in_stream_ + interval_ <= static_cast<double>(time_);
       next_in_stream_ += interval_) {
    expect({std::llround(std::floor(next_in_stream_ + interval_)) - length_, Stage::placed});
  }
}

// How much must be heard before a hit can leave this stage.
std::int64_t Timbre::wait_for(Stage stage) const {
  if (stage == Stage::opening) return lead_ + samples_in(attack_ms);
  if (stage == Stage::doubtful) return lead_ + samples_in(attack_ms + tail_start_ms + tail_ms);
  return length_;
}

bool Timbre::is_due() const noexcept {
  return !pending_.empty() && pending_[0].start + wait_for(pending_[0].stage) <= time_;
}

float Timbre::peak_of(std::int64_t start, std::int64_t length) const {
  float peak = 0;
  for (std::int64_t time = start; time < start + length; ++time)
    peak = std::max(peak, std::abs(heard_at(time)));
  return peak;
}

float Timbre::peak_change_of(std::int64_t start, std::int64_t length) const {
  float peak = 0;
  for (std::int64_t time = start; time < start + length; ++time)
    peak = std::max(peak, std::abs(heard_at(time) - heard_at(time - 1)));
  return peak;
}

// Returns `end` if no sample does.
std::int64_t Timbre::first_reaching(float level, std::int64_t start, std::int64_t end) const {
  while (start < end && std::abs(heard_at(start)) < level) ++start;
  return start;
}

float Timbre::ringing_before(std::int64_t time) const {
  const std::int64_t look_back = samples_in(look_back_ms);
  return peak_of(time - 4 * look_back, 3 * look_back);
}

// The detector's start depends a little on where its hops fall, so a hit is placed by its waveform,
// unless it is hidden under a louder sound.
Timbre::Pending Timbre::at_leap(std::int64_t start) const {
  const float level = std::max(least_peak_, leap_over_ringing * ringing_before(start));
  const std::int64_t end = start + std::min(length_, samples_in(ringing_ms));
  const std::int64_t leap = first_reaching(level, start - samples_in(look_back_ms), end);
  return leap == end ? Pending{start, Stage::placed} : Pending{leap - lead_, Stage::leapt};
}

std::int64_t Timbre::true_start(std::int64_t leap) const {
  const float peak = peak_of(leap, length_);
  // What still rings from before does not count as the new hit.
  const float level = std::min(peak, std::max(onset_share * peak, 1.5F * ringing_before(leap)));
  return first_reaching(level, leap - samples_in(look_back_ms), leap + length_) - lead_;
}

void Timbre::judge_doubtful() {
  const std::int64_t first = pending_[0].start + lead_;
  const std::int64_t end = first + samples_in(attack_ms);
  const float peak = peak_of(first, end - first);
  const std::int64_t attack = first_reaching(peak / 8, first, end);
  const std::int64_t tail = attack + samples_in(tail_start_ms);
  // Over a low drone, only the changes between samples show it.
  const std::int64_t after_click = first + samples_in(click_ms);
  const bool dies_away = peak > 2 * peak_of(tail, samples_in(tail_ms)) ||
                         peak_change_of(after_click, end - after_click) >
                             std::max(least_peak_, 2 * peak_change_of(tail, samples_in(tail_ms)));
  if (!dies_away) {
    pending_.erase(pending_.begin());
    return;
  }
  // What came long before the attack was the noise under the hit.
  pending_[0] = at_leap((attack - first > samples_in(ringing_ms) ? attack : first) - lead_);
  const std::int64_t free = pending_[0].start + debounce_;
  while (pending_.size() > 1 && pending_[1].start <= free) pending_.erase(pending_.begin() + 1);
  detector_->ignore_for(free + lead_ - time_);
}

std::optional<Timbre::Analysis> Timbre::next() noexcept {
  while (is_due()) {
    const auto [start, stage] = pending_[0];
    switch (stage) {
      case Stage::opening:
        pending_[0].stage = Stage::doubtful;
        if (peak_of(start + lead_, samples_in(attack_ms)) < least_peak_)
          pending_.erase(pending_.begin());
        break;
      case Stage::doubtful:
        judge_doubtful();
        break;
      case Stage::noticed:
        pending_[0] = at_leap(start);
        break;
      case Stage::leapt:
        pending_[0] = {true_start(start), Stage::placed};
        break;
      case Stage::placed:
        pending_.erase(pending_.begin());
        if (mode_ == Mode::stream && peak_of(start, length_) < least_peak_) break;
        return analyse(start);
    }
  }
  return std::nullopt;
}

Timbre::Analysis Timbre::now() noexcept { return analyse(time_ - length_); }

Timbre::Analysis Timbre::analyse(std::int64_t start) {
  for (std::int64_t i = 0; i < length_; ++i) window_[i] = heard_at(start + i);
  Analysis analysis{{}, coefficients_ + Spectrum::descriptors, decibels(peak_of(start, length_))};
  const double rms = spectrum_->describe(window_, std::span(analysis.room).first(analysis.size));
  if (with_loudness_) analysis.room[analysis.size++] = decibels(rms);
  return analysis;
}

}  // namespace discern
