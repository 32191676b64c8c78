// Made-up sounds, and a [discern.sound~] to play them to.
#pragma once

#include "tests/support/audio.hpp"
#include "tests/support/box.hpp"

namespace discern::testing {

enum class Voice { kick, snare, hat, bell, hum, buzz };

struct Stroke {
  double ms;
  Voice voice;
  double gain = 0.5;
  double held_ms = 400;  // of `hum` and `buzz`
  double hertz = 220;    // likewise
};

// The strokes over a faint room. Each is a little unlike the others, and alike at any rate.
Sound mix_strokes(const std::vector<Stroke>& strokes, double length_ms, int rate = sample_rate);

// The object, fed from Pd's audio input, with DSP on for as long as it lives. Its patch has an
// array named `clip`, and a [loadbang] into a message box.
class Musician : public Box {
 public:
  struct Performance : Reply {
    std::vector<double> times_ms;  // of each output, from the start of the sound

    [[nodiscard]] std::vector<double> times_of(Outlet outlet, const std::string& start = "") const;
  };

  explicit Musician(const std::string& flags = "", int rate = sample_rate, Blocking block = 64);
  ~Musician();
  Musician(const Musician&) = delete;
  Musician& operator=(const Musician&) = delete;

  void set_rate(int rate);
  Performance play(const Sound& sound);
  // They are followed by half a second of the room.
  Performance play(const std::vector<Stroke>& strokes);
  // Three takes of each, with the voice's name as the label, and waits for the model.
  void teach(const std::vector<Voice>& voices = {Voice::kick, Voice::snare, Voice::hat});
  // What it says to a kick, a hat and a snare.
  std::string answers();
  // Of the examples, in order.
  std::vector<double> durations_ms();

  static void fill_array(const Sound& sound);
  static Sound array();
  // Opens the saved patch, with these messages for its [loadbang].
  Reply open_with(const std::string& messages);

 private:
  int rate_ = 0;
  double now_ms_ = 0;
  std::vector<double> times_ms_;
};

}  // namespace discern::testing
