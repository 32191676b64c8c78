#include "core/signal/sound/timbre.hpp"

#include <bit>
#include <utility>

namespace discern {
namespace {

// An onset lies where the sound first reaches this much of its peak, so a soft hit and a loud one
// are cut at the same place.
constexpr float onset_share = 0.02F;
constexpr double look_back_ms = 3;
constexpr double ringing_ms = 4 * look_back_ms;

// An audio device may send zeros for this long before its first sound.
constexpr double device_delay_ms = 100;
// The onset detector needs this long to learn the level of a steady sound.
constexpr double settling_ms = 25;
constexpr float loudest_room = 0.03F;
// A doubtful onset is a hit if its tail is under half as loud as its attack.
constexpr double attack_ms = 30;
constexpr double tail_start_ms = 40;
constexpr double tail_ms = 50;

// Pd's scale, on which 100 is full scale and silence is 0.
Real decibels(double amplitude) {
  return static_cast<Real>(std::max(0.0, 100 + 20 * std::log10(amplitude + 1e-20)));
}

}  // namespace

void Timbre::configure(const Settings& settings, double sample_rate, std::size_t block) {
  const auto samples = [sample_rate](double ms) { return ms * sample_rate / 1000; };
  const auto mode = settings.as<Mode>(timbre_param::mode);
  const std::int64_t length =
      std::max<std::int64_t>(4, std::llround(samples(settings[timbre_param::window])));
  if (mode != mode_ || length != length_ || sample_rate != sample_rate_) {
    spectrum_ = std::make_unique<Spectrum>(
        sample_rate, length,
        mode == Mode::onset ? Spectrum::Taper::falling : Spectrum::Taper::symmetric);
    window_.resize(length);
    pending_.clear();
    next_in_stream_ = static_cast<double>(time_);
  }
  const std::size_t room = std::bit_ceil(
      block + static_cast<std::size_t>(samples(2 * timbre_param::window.most + 20)) + 64);
  if (past_.size() != room) past_.assign(room, 0);
  pending_.reserve(room / static_cast<std::size_t>(std::max(1.0, samples(1))));

  mode_ = mode;
  if (std::exchange(sample_rate_, sample_rate) != sample_rate) restart();
  block_ = static_cast<std::int64_t>(block);
  length_ = length;
  lead_ = std::llround(samples(0.3));
  interval_ = std::max(1.0, samples(settings[timbre_param::interval]));
  coefficients_ = settings.as<std::size_t>(timbre_param::coefficients);
  with_loudness_ = settings[timbre_param::loudness] != 0;
  onsets_.configure(sample_rate, std::pow(10, (settings[timbre_param::threshold] - 100) / 20),
                    settings[timbre_param::debounce]);
}

void Timbre::expect(Pending pending) {
  if (pending_.size() < pending_.capacity()) pending_.push_back(pending);
}

std::int64_t Timbre::samples_in(double ms) const { return std::llround(ms * sample_rate_ / 1000); }

void Timbre::restart() noexcept {
  began_ = settled_ = time_;
  awaits_sound_ = true;
  offset_ = DcOffset(sample_rate_);
  onsets_.restart();
  // The rest of a hit that was cut short will never come.
  if (mode_ == Mode::onset) pending_.clear();
}

void Timbre::note_first_sound() {
  awaits_sound_ = false;
  // Pd pads the start of a large first block with zeros.
  const std::int64_t first_block_end = began_ + block_;
  if (time_ > first_block_end + samples_in(device_delay_ms)) return;
  opening_stage_ = time_ <= first_block_end ? Stage::doubtful : Stage::early;
  settled_ = time_ + samples_in(settling_ms);
  offset_ = DcOffset(sample_rate_);
}

void Timbre::notice_onset() {
  if (time_ >= settled_) return expect({time_ - lead_, Stage::noticed});
  expect({time_ - lead_, opening_stage_});
  // What may be no hit must not hide one that follows.
  onsets_.listen_within(settled_ - time_);
}

void Timbre::hear(std::span<const Real> samples) noexcept {
  const std::size_t mask = past_.size() - 1;
  for (const Real raw : samples) {
    // A filter that has blown up upstream must not leave NaN in everything that follows.
    const float sample = std::abs(raw) < Real{1e6} ? static_cast<float>(raw) : 0;
    past_[static_cast<std::size_t>(time_) & mask] = sample;
    if (awaits_sound_ && sample != 0) note_first_sound();
    const float old_offset = offset_.value();
    offset_.hear(sample);
    // An offset that is found at once must not mask the first hit.
    if (time_ < settled_ && offset_.value() != old_offset) onsets_.forget_level();
    if (mode_ == Mode::onset && onsets_.is_onset(sample - offset_.value())) notice_onset();
    ++time_;
  }
  for (; mode_ == Mode::stream && next_in_stream_ + interval_ <= static_cast<double>(time_);
       next_in_stream_ += interval_) {
    expect({std::llround(std::floor(next_in_stream_ + interval_)) - length_, Stage::placed});
  }
}

bool Timbre::is_due() const noexcept {
  if (pending_.empty()) return false;
  const bool doubtful = pending_[0].stage == Stage::doubtful;
  const std::int64_t wait =
      doubtful ? lead_ + samples_in(attack_ms + tail_start_ms + tail_ms) : length_;
  return pending_[0].start + wait <= time_;
}

float Timbre::peak_of(std::int64_t start, std::int64_t length) const {
  float peak = 0;
  for (std::int64_t time = start; time < start + length; ++time)
    peak = std::max(peak, std::abs(heard_at(time)));
  return peak;
}

std::int64_t Timbre::true_start(std::int64_t noticed) const {
  const std::int64_t look_back = samples_in(look_back_ms);
  // What still rings from before does not count as the new hit.
  float ringing = 0;
  for (std::int64_t time = noticed - 4 * look_back; time < noticed - look_back; ++time)
    ringing = std::max(ringing, std::abs(heard_at(time)));
  const float peak = peak_of(noticed, length_);
  const float level = std::min(peak, std::max(onset_share * peak, 1.5F * ringing));
  std::int64_t onset = noticed - look_back;
  while (std::abs(heard_at(onset)) < level) ++onset;
  return onset - lead_;
}

void Timbre::judge_doubtful() {
  const std::int64_t noticed = pending_[0].start + lead_;
  const float peak = peak_of(noticed, samples_in(attack_ms));
  std::int64_t attack = noticed;
  while (std::abs(heard_at(attack)) < peak / 8) ++attack;
  if (peak > 2 * peak_of(attack + samples_in(tail_start_ms), samples_in(tail_ms))) {
    // What was noticed long before the attack was the noise under the hit.
    confirm((attack - noticed > samples_in(ringing_ms) ? attack : noticed) - lead_);
  } else {
    pending_.erase(pending_.begin());
  }
}

// The oldest onset is a hit after all, so its debounce applies.
void Timbre::confirm(std::int64_t start) {
  pending_[0] = {start, Stage::noticed};
  const std::int64_t free = start + onsets_.debounce();
  while (pending_.size() > 1 && pending_[1].start <= free) pending_.erase(pending_.begin() + 1);
  onsets_.ignore_for(free + lead_ - time_);
}

std::optional<Timbre::Analysis> Timbre::next() noexcept {
  while (is_due()) {
    const auto [start, stage] = pending_[0];
    switch (stage) {
      case Stage::early:
        if (peak_of(start + lead_, length_ - lead_) > loudest_room) {
          confirm(start);
        } else {
          pending_[0].stage = Stage::doubtful;
        }
        break;
      case Stage::doubtful:
        judge_doubtful();
        break;
      case Stage::noticed:
        pending_[0] = {true_start(start), Stage::placed};
        break;
      case Stage::placed:
        pending_.erase(pending_.begin());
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
