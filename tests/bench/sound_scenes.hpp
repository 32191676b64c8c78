// The sounds in ../shared/signals, whose README describes the files and the scoring.
#pragma once

#include "tests/bench/parts.hpp"
#include "tests/support/musician.hpp"

namespace discern::testing {

inline const std::vector<std::string> kits{"blackpearl", "bodyperc", "handperc", "muldjord"};

std::string signals_file(const std::string& name);

struct SceneEvent {
  std::string label;
  double start_ms;
  double end_ms;
};

struct Scene {
  Sound sound;
  std::vector<SceneEvent> events;

  [[nodiscard]] double seconds() const { return static_cast<double>(sound.size()) / sample_rate; }
};

// Mixed from its score.
const Scene& scene(const std::string& name);
std::vector<Scene> drummers();

// Plays a lesson with `record LABEL` before each run of one label and `stop` after it. It does not
// wait for the model.
void record_scene(Musician& musician, const Scene& lesson);
void teach_scene(Musician& musician, const std::string& name);

// A label that came out, or an onset.
struct SceneAnswer {
  std::string label;
  double ms;
  double confidence = 0;
  const SceneEvent* match = nullptr;
};

std::vector<SceneAnswer> labels_in(const Musician::Performance& performance);
std::vector<SceneAnswer> onsets_at(const std::vector<double>& times_ms);

// Gives each answer the nearest free event within 30 ms of its time less `delay_ms`. An answer
// with a label takes only an event with that label.
void match(std::vector<SceneAnswer>& answers, const Scene& scene, double delay_ms);

struct Tally {
  std::size_t answers = 0;
  std::size_t events = 0;
  std::vector<double> delays_ms;  // of the right answers

  void add(std::vector<SceneAnswer> more, const Scene& scene, double delay_ms);
  [[nodiscard]] double f1() const;
  [[nodiscard]] double percent_within(double ms) const;
};

}  // namespace discern::testing
