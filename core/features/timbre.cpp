#include "core/features/timbre.hpp"

#include <bit>

namespace discern {
namespace {

// An onset lies where the sound first reaches this much of its peak, so a soft hit and a loud one
// are cut at the same place.
constexpr float onset_share = 0.02F;
constexpr double look_back_ms = 3;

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
  sample_rate_ = sample_rate;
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

void Timbre::hear(std::span<const Real> samples) noexcept {
  const std::size_t mask = past_.size() - 1;
  for (const Real raw : samples) {
    // A filter that has blown up upstream must not leave NaN in everything that follows.
    const float sample = std::abs(raw) < Real{1e6} ? static_cast<float>(raw) : 0;
    past_[static_cast<std::size_t>(time_) & mask] = sample;
    if (mode_ == Mode::onset && onsets_.is_onset(sample)) expect({time_ - lead_, false});
    ++time_;
  }
  for (; mode_ == Mode::stream && next_in_stream_ + interval_ <= static_cast<double>(time_);
       next_in_stream_ += interval_) {
    expect({std::llround(std::floor(next_in_stream_ + interval_)) - length_, true});
  }
}

bool Timbre::is_due() const noexcept {
  return !pending_.empty() && pending_[0].start + length_ <= time_;
}

float Timbre::peak_from(std::int64_t start) const {
  float peak = 0;
  for (std::int64_t time = start; time < start + length_; ++time)
    peak = std::max(peak, std::abs(heard_at(time)));
  return peak;
}

std::int64_t Timbre::true_start(std::int64_t noticed) const {
  const auto look_back = std::llround(look_back_ms * sample_rate_ / 1000);
  // What still rings from before does not count as the new hit.
  float ringing = 0;
  for (std::int64_t time = noticed - 4 * look_back; time < noticed - look_back; ++time)
    ringing = std::max(ringing, std::abs(heard_at(time)));
  const float peak = peak_from(noticed);
  const float level = std::min(peak, std::max(onset_share * peak, 1.5F * ringing));
  std::int64_t onset = noticed - look_back;
  while (std::abs(heard_at(onset)) < level) ++onset;
  return onset - lead_;
}

std::optional<Timbre::Analysis> Timbre::next() noexcept {
  if (is_due() && !pending_[0].placed) pending_[0] = {true_start(pending_[0].start), true};
  if (!is_due()) return std::nullopt;
  const std::int64_t start = pending_[0].start;
  pending_.erase(pending_.begin());
  return analyse(start);
}

Timbre::Analysis Timbre::now() noexcept { return analyse(time_ - length_); }

Timbre::Analysis Timbre::analyse(std::int64_t start) {
  for (std::int64_t i = 0; i < length_; ++i) window_[i] = heard_at(start + i);
  Analysis analysis{{}, coefficients_ + Spectrum::descriptors, decibels(peak_from(start))};
  const double rms = spectrum_->describe(window_, std::span(analysis.room).first(analysis.size));
  if (with_loudness_) analysis.room[analysis.size++] = decibels(rms);
  return analysis;
}

}  // namespace discern
