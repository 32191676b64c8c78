// The onset detector, on synthetic sounds whose starts are known.
#include <doctest/doctest.h>

#include <algorithm>
#include <cfenv>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

#include "core/signal/sound/band_meter.hpp"
#include "core/signal/sound/onset_detector.hpp"

namespace discern::test {
namespace {

// A sound to which strokes are added.
class Mix {
 public:
  explicit Mix(double rate = 44100, double seconds = 1)
      : rate_(rate), samples_(static_cast<std::size_t>(rate * seconds)) {}

  // `decay_ms` is the time constant of its amplitude.
  Mix& tone(double start_ms, double gain, double hertz, double decay_ms, double phase = 0) {
    return add(start_ms, [=](double ms) {
      return gain * std::exp(-ms / decay_ms) *
             std::sin(phase + 2 * std::numbers::pi * hertz * ms / 1000);
    });
  }
  Mix& noise(double start_ms, double gain, double decay_ms) {
    // A higher rate only adds to it above 22 kHz.
    std::normal_distribution<double> normal(0, gain / 3 * std::sqrt(std::max(1.0, rate_ / 44100)));
    return add(start_ms, [&](double ms) { return std::exp(-ms / decay_ms) * normal(random_); });
  }
  Mix& hat(double start_ms, double gain) { return noise(start_ms, gain, 15); }
  Mix& snare(double start_ms, double gain) {
    return noise(start_ms, gain / 2, 20).tone(start_ms, gain / 2, 190, 40);
  }
  Mix& tom(double start_ms, double gain) {
    return noise(start_ms, gain / 10, 4)
        .tone(start_ms, gain * 0.6, 95, 400)
        .tone(start_ms, gain * 0.3, 151, 250);
  }
  template <class Wave>
  Mix& add(double start_ms, Wave wave) {
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      if (ms_of(i) >= start_ms) samples_[i] += static_cast<float>(wave(ms_of(i) - start_ms));
    }
    return *this;
  }

  [[nodiscard]] double rate() const { return rate_; }
  [[nodiscard]] double ms_of(std::size_t sample) const {
    return 1000 * static_cast<double>(sample) / rate_;
  }
  [[nodiscard]] std::span<float> samples() { return samples_; }

 private:
  double rate_;
  std::vector<float> samples_;
  std::mt19937 random_{3};
};

constexpr double steady = HUGE_VAL;  // as a decay

struct Noticed {
  double start_ms;
  double at_ms;
};

std::vector<Noticed> listen(OnsetDetector& detector, Mix& mix) {
  std::vector<Noticed> noticed;
  for (std::size_t end = detector.hop(); end <= mix.samples().size(); end += detector.hop()) {
    if (const auto onset = detector.hear(mix.samples().first(end).last(detector.hop())))
      noticed.push_back({mix.ms_of(end - onset->samples_ago), mix.ms_of(end)});
  }
  return noticed;
}

std::vector<Noticed> listen(Mix mix, const OnsetDetector::Options& options = {}) {
  OnsetDetector detector(mix.rate(), options);
  return listen(detector, mix);
}

// Each is placed within `slack_ms`, and noticed within 3 ms more.
void check_onsets(const std::vector<Noticed>& noticed, const std::vector<double>& starts_ms,
                  double slack_ms = 2) {
  REQUIRE(noticed.size() == starts_ms.size());
  for (std::size_t i = 0; i < noticed.size(); ++i) {
    CAPTURE(starts_ms[i]);
    CHECK(std::abs(noticed[i].start_ms - starts_ms[i]) < slack_ms);
    CHECK(noticed[i].at_ms - starts_ms[i] < slack_ms + 3);
  }
}

}  // namespace

TEST_CASE("a roll at 40 ms, both strokes of a flam and a hat over a tom are heard at any rate") {
  for (const double rate : {8000, 22'050, 44'100, 48'000, 96'000, 192'000}) {
    CAPTURE(rate);
    Mix roll(rate, 0.6);
    const std::vector<double> strokes{200, 240, 280, 320, 360, 400, 440};
    for (const double ms : strokes) roll.snare(ms, 0.4);
    check_onsets(listen(roll), strokes, 3);
    check_onsets(listen(Mix(rate, 0.4).snare(200, 0.1).snare(230, 0.4)), {200, 230});
    check_onsets(listen(Mix(rate, 0.4).snare(200, 0.4).snare(230, 0.4)), {200, 230}, 4);
    check_onsets(listen(Mix(rate, 0.6).tom(200, 0.8).hat(325, 0.03).hat(450, 0.03)),
                 {200, 325, 450});
  }
}

TEST_CASE("a hit that rings or swells gives one onset") {
  check_onsets(listen(Mix(44100, 3).tom(200, 0.9)), {200});
  check_onsets(listen(Mix(44100, 3).noise(200, 0.5, 700)), {200});
  check_onsets(listen(Mix(44100, 3).tone(200, 0.4, 60, 900).tone(200, 0.4, 67, 900)), {200});
  check_onsets(listen(Mix().noise(200, 0.5, 200).tone(200, 0.5, 300, 300).tone(200, -0.5, 300, 20)),
               {200});
}

TEST_CASE("the pulses of a low note are not taken for a roll") {
  for (const double period_ms : {22.0, 18.0, 14.0, 13.5, 13.0, 9.0}) {
    CAPTURE(period_ms);
    const auto sawtooth = [=](double ms) {
      return 0.25 - 0.5 * std::fmod(ms, period_ms) / period_ms;
    };
    check_onsets(listen(Mix().add(200, sawtooth)), {200});
  }
}

TEST_CASE("a hit 30 dB softer than the one before is heard") {
  check_onsets(listen(Mix().hat(200, 0.9).hat(400, 0.028)), {200, 400});
}

TEST_CASE("a kick is heard under a louder cymbal") {
  check_onsets(listen(Mix().noise(200, 0.5, 700).tone(500, 0.3, 70, 80)), {200, 500}, 6);
}

TEST_CASE("a hit in quiet is placed to the sample, wherever it falls in a hop") {
  for (int shift = 0; shift < 32; shift += 5) {
    const double start_ms = 200 + shift / 44.1;
    check_onsets(listen(Mix(44100, 0.3).tone(start_ms, 0.3, 900, 20)), {start_ms}, 2 / 44.1);
  }
}

TEST_CASE("a DC offset and a softer level change no onset") {
  const auto groove = [](double gain, double offset) {
    return listen(Mix()
                      .add(0, [=](double) { return offset; })
                      .tom(200, 0.8 * gain)
                      .hat(325, 0.03 * gain)
                      .snare(450, 0.3 * gain));
  };
  for (const double gain : {1.0, 0.25}) {
    for (const double offset : {0.0, 0.01, -0.4})
      check_onsets(groove(gain, offset), {200, 325, 450}, 0.5);
  }
}

TEST_CASE("sound that is already going on is no onset, and hides no hit") {
  for (const double hertz : {25, 50, 80, 440, 2000}) {
    for (const double phase : {0.0, 0.8, 1.57}) {
      CAPTURE(hertz);
      CAPTURE(phase);
      check_onsets(listen(Mix(44100, 0.6).tone(0, 0.5, hertz, steady, phase).hat(400, 0.1)), {400});
    }
  }
  const auto sawtooth = [](double ms) { return 0.5 * (std::fmod(ms, 20) / 20 - 0.5); };
  CHECK(listen(Mix().add(0, sawtooth)).empty());
  CHECK(listen(Mix(44100, 20).noise(0, 0.1, steady)).empty());
}

TEST_CASE("a room that follows a device's zeros is no onset, but a hit is") {
  CHECK(listen(Mix().noise(60, 0.01, steady)).empty());
  check_onsets(listen(Mix().snare(60, 0.4)), {60});
  check_onsets(listen(Mix().noise(0, 0.003, steady).snare(15, 0.4)), {15});
}

TEST_CASE("after a restart, the zeros that pad a first block do not make a drone an onset") {
  Mix drone = Mix().tone(80, 0.5, 440, steady);
  OnsetDetector detector(44100, {});
  check_onsets(listen(detector, drone), {80});
  detector.restart(4096);
  CHECK(listen(detector, drone).empty());
}

TEST_CASE("a whole sound may begin with its first onset") {
  const std::vector<std::size_t> starts =
      find_onsets(Mix().snare(0, 0.4).hat(500, 0.1).samples(), 44100, {});
  REQUIRE(starts.size() == 2);
  CHECK(starts[0] < 5);
  CHECK(std::abs(static_cast<double>(starts[1]) - 22'050) < 5);
  CHECK(find_onsets({}, 44100, {}).empty());
}

TEST_CASE("threshold, debounce and sensitivity decide which onsets count") {
  const Mix two = Mix().hat(200, 0.5).tone(300, 0.05, 1000, 20);
  check_onsets(listen(two, {.threshold_db = 70}), {200, 300});
  check_onsets(listen(two, {.threshold_db = 76}), {200});
  check_onsets(listen(two, {.debounce_ms = 95}), {200, 300});
  check_onsets(listen(two, {.debounce_ms = 150}), {200});
  const Mix faint = Mix().noise(0, 0.1, steady).hat(500, 0.22);
  check_onsets(listen(faint), {500}, 4);
  CHECK(listen(faint, {.sensitivity = 0}).empty());
}

TEST_CASE("NaN, infinity and a wild sample do not deafen the detector") {
  Mix mix = Mix(44100, 1.3).snare(1100, 0.4);
  mix.samples()[9000] = NAN;
  mix.samples()[10'000] = HUGE_VALF;
  mix.samples()[22'050] = 1e5F;
  check_onsets(listen(mix), {500, 1100});
}

#ifdef FE_UNDERFLOW
TEST_CASE("the silence after a hit brings no denormal numbers") {
  Mix hit = Mix().hat(900, 0.5);
  Mix silence(44100, 1);
  OnsetDetector detector(44100, {});
  listen(detector, hit);
  std::feclearexcept(FE_UNDERFLOW);
  for (int second = 0; second < 30; ++second) listen(detector, silence);
  CHECK(std::fetestexcept(FE_UNDERFLOW) == 0);
}
#endif

TEST_CASE("the band meter reads a sine's squared amplitude at any rate") {
  for (const double rate : {8000, 44'100, 192'000}) {
    CAPTURE(rate);
    Mix mix = Mix(rate).tone(0, 0.5, 1000, steady);
    std::adjacent_difference(mix.samples().begin(), mix.samples().end(), mix.samples().begin());
    const BandMeter::Bands powers = BandMeter(rate).measure(mix.samples());
    // Between two bands' centres, it reads up to 3 dB less.
    CHECK(std::ranges::max(powers) > 0.125);
    CHECK(std::ranges::max(powers) < 0.27);
    CHECK(powers.front() < 1e-3);
  }
}

}  // namespace discern::test
