#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "core/methods/sound/held_tracker.hpp"

namespace discern::testing {
namespace {

// Sounds that can be held: all partials, odd partials, and a hiss.
class HeldPlayer {
 public:
  enum Voice { saw, square, hiss };

  explicit HeldPlayer(double rate = 44100) : rate_(rate) {}

  HeldPlayer& rest(double ms) { return play(hiss, 0, ms, 0); }

  HeldPlayer& play(Voice voice, double hertz, double ms, double gain = 0.1) {
    for (int i = 0; i < ms * rate_ / 1000; ++i) {
      double sample = voice == hiss ? noise_(random_) : 0;
      for (int k = 1; voice != hiss && k <= 9; k += voice == saw ? 1 : 2) {
        sample += std::sin(2 * std::numbers::pi * hertz * k * i / rate_) / k;
      }
      sound.push_back(static_cast<float>(gain * sample + room * noise_(random_)));
    }
    return *this;
  }

  // "0" for a sound named as class 0, "?" for one that no model named, and "." for an end.
  [[nodiscard]] std::string heard_by(const HeldModel* model) const {
    HeldTracker tracker(rate_);
    std::string heard;
    for (std::size_t at = 0; at + tracker.length() <= sound.size(); at += tracker.hop()) {
      const HeldTracker::Event event =
          tracker.hear(std::span(sound).subspan(at, tracker.length()), model, 40);
      const std::span<const float> chances = tracker.probabilities();
      if (event == HeldTracker::Event::named) {
        heard += std::to_string(std::ranges::max_element(chances) - chances.begin());
      }
      if (event == HeldTracker::Event::unnamed) heard += "?";
      if (event == HeldTracker::Event::ended) heard += ".";
    }
    return heard;
  }

  std::vector<float> sound;
  double room = 1e-4;

 private:
  double rate_;
  std::mt19937 random_{1};
  std::normal_distribution<double> noise_;
};

// Each voice is the class of its number, unless it is ignored.
HeldModel held_model_of(std::size_t voices, std::span<const float> ignored = {}) {
  std::vector<std::vector<float>> notes;
  SoundSet set;
  set.rate = 44100;
  set.class_count = voices;
  for (std::size_t voice = 0; voice < voices; ++voice) {
    for (const double hertz : {220, 330}) {
      notes.push_back(
          HeldPlayer().rest(sound_lead_ms).play(HeldPlayer::Voice(voice), hertz, 300).sound);
      set.classes.push_back(static_cast<std::int32_t>(voice));
    }
  }
  set.sounds.assign(notes.begin(), notes.end());
  if (!ignored.empty()) set.ignored = {ignored};
  return {set, 0, Stop()};
}

TEST_CASE("a held sound is named once, at a pitch, level and rate that were never taught") {
  const HeldModel model = held_model_of(3);
  for (const double rate : {44100, 48000, 96000}) {
    HeldPlayer player(rate);
    player.rest(200).play(HeldPlayer::square, 270, 400, 0.02).rest(200);
    player.play(HeldPlayer::saw, 290, 400).rest(200).play(HeldPlayer::hiss, 0, 400).rest(200);
    CHECK(player.heard_by(&model) == "1.0.2.");
  }
}

TEST_CASE("a held sound is named again when it changes, but not when only its pitch does") {
  const HeldModel model = held_model_of(3);
  HeldPlayer player;
  player.rest(200).play(HeldPlayer::saw, 240, 400).play(HeldPlayer::saw, 310, 400);
  player.play(HeldPlayer::square, 310, 400).rest(200);
  CHECK(player.heard_by(&model) == "01.");
}

TEST_CASE("a room that is louder than the threshold is no held sound") {
  const HeldModel model = held_model_of(2);
  HeldPlayer player;
  player.room = 0.004;
  player.rest(500).play(HeldPlayer::saw, 260, 400).rest(500);
  CHECK(player.heard_by(&model) == "0.");
  CHECK(player.heard_by(nullptr) == "?.");
}

TEST_CASE("a taught sound that is going on as listening begins is named") {
  const HeldModel model = held_model_of(2);
  CHECK(HeldPlayer().play(HeldPlayer::square, 220, 400).heard_by(&model) == "1");
}

TEST_CASE("an ignored held sound gets no label") {
  const HeldModel model = held_model_of(2, HeldPlayer().play(HeldPlayer::hiss, 0, 1000).sound);
  HeldPlayer player;
  player.rest(200).play(HeldPlayer::hiss, 0, 500).play(HeldPlayer::saw, 260, 400).rest(200);
  CHECK(player.heard_by(&model) == "0.");
}

}  // namespace
}  // namespace discern::testing
