#include <doctest/doctest.h>

#include <algorithm>
#include <complex>
#include <numbers>
#include <random>

#include "core/base/error.hpp"
#include "core/signal/sound/fft.hpp"
#include "core/signal/sound/resampling.hpp"

namespace discern::test {
namespace {

std::vector<float> sampled_sine(double hertz, double rate, std::size_t count) {
  std::vector<float> sine(count);
  for (std::size_t i = 0; i < count; ++i) {
    sine[i] =
        static_cast<float>(std::sin(2 * std::numbers::pi * hertz * static_cast<double>(i) / rate));
  }
  return sine;
}

// Away from the ends, where the sound starts and stops abruptly.
float widest_gap_in_middle(const std::vector<float>& one, const std::vector<float>& other) {
  REQUIRE(one.size() == other.size());
  float widest = 0;
  for (std::size_t i = one.size() / 50; i < one.size() * 49 / 50; ++i)
    widest = std::max(widest, std::abs(one[i] - other[i]));
  return widest;
}

}  // namespace

TEST_CASE("the power spectrum is that of a plain DFT, and leaves its input alone") {
  std::mt19937 random(1);
  std::normal_distribution<float> noise;
  for (const std::size_t size : {32, 64, 96, 160, 480, 1024}) {
    RealFft fft(size);
    std::vector<float> samples(size);
    for (float& sample : samples) sample = noise(random);
    std::ranges::copy(samples, fft.input().begin());
    const std::span<const float> power = fft.power();
    REQUIRE(power.size() == size / 2 + 1);
    for (std::size_t bin = 0; bin < power.size(); ++bin) {
      std::complex<double> sum;
      for (std::size_t i = 0; i < size; ++i) {
        const double turns = static_cast<double>(bin * i) / static_cast<double>(size);
        sum += double{samples[i]} * std::polar(1.0, -2 * std::numbers::pi * turns);
      }
      CHECK(power[bin] == doctest::Approx(std::norm(sum)).epsilon(1e-4));
    }
    CHECK(std::ranges::equal(samples, fft.input()));
  }
}

TEST_CASE("a size that cannot be transformed is refused, and the next that can is named") {
  CHECK(RealFft::size_for(0) == 32);
  CHECK(RealFft::size_for(1024) == 1024);
  CHECK(RealFft::size_for(1025) == 1152);
  CHECK_THROWS_WITH_AS(RealFft(224), "cannot transform 224 samples; try 256", Error);
}

TEST_CASE("a resampled sine is the same sine, with no delay") {
  for (const std::size_t from : {8000, 22051, 44100, 96000}) {
    for (const std::size_t to : {16000, 44100, 48000}) {
      INFO(from, " to ", to);
      const auto from_rate = static_cast<double>(from);
      const auto to_rate = static_cast<double>(to);
      CHECK(widest_gap_in_middle(resample(sampled_sine(3000, from_rate, from), from_rate, to_rate),
                                 sampled_sine(3000, to_rate, to)) < 1e-3);
    }
  }
}

TEST_CASE("resampling drops what the new rate cannot hold, and keeps a click at the very end") {
  CHECK(widest_gap_in_middle(resample(sampled_sine(30000, 96000, 9600), 96000, 44100),
                             std::vector<float>(4410)) < 1e-4);
  std::vector<float> click(100);
  click.back() = 1;
  const std::vector<float> doubled = resample(click, 24000, 48000);
  CHECK(std::ranges::max_element(doubled) - doubled.begin() == 198);
  CHECK(resample({}, 24000, 48000).empty());
}

}  // namespace discern::test
