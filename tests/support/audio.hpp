#pragma once

#include <string>
#include <vector>

#include "tests/support/patch.hpp"

namespace discern::testing {

using Sound = std::vector<float>;

// The first channel, as [soundfiler] reads it.
Sound read_sound(const std::string& path);

struct Heard {
  double ms;  // when the list came out, from the start of the sound
  std::vector<Real> features;
  double level;
};

// The arguments of [block~].
struct Blocking {
  // NOLINTNEXTLINE(google-explicit-constructor): a size alone is the usual case
  Blocking(int samples, int overlaps = 1, double factor = 1)
      : size(samples), overlap(overlaps), resampling(factor) {}
  int size;
  int overlap;
  double resampling;
};

// An analysing object, fed from Pd's audio input, with DSP on for as long as it lives.
class Ear {
 public:
  // `list_outlet` and `level_outlet` count from 0.
  explicit Ear(const std::string& typed, int rate = sample_rate, Blocking block = 64,
               int list_outlet = 0, int level_outlet = 1);
  ~Ear();
  Ear(const Ear&) = delete;
  Ear& operator=(const Ear&) = delete;

  std::vector<Heard> play(const Sound& sound);
  std::vector<Heard> send(const std::string& text);
  // Turns DSP off for a second, and on again.
  void pause();
  void disconnect_outlets() { patch_.edit("disconnect 2 0 4 0, disconnect 2 1 5 0"); }

 private:
  int rate_;
  Patch patch_;
  double now_ms_ = 0;
  double level_ = 0;
  std::vector<Heard> heard_;
};

}  // namespace discern::testing
