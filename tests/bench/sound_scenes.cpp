#include "tests/bench/sound_scenes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>
#include <set>

namespace discern::testing {
namespace {

std::size_t samples_in_ms(double ms) {
  return static_cast<std::size_t>(std::lround(ms * sample_rate / 1000));
}

SceneEvent event_in(const Cells& row) {
  return {row.at(2), 1000 * std::stod(row.at(0)), 1000 * std::stod(row.at(1))};
}

Scene mixed_scene(const std::string& name) {
  const std::vector<Cells> rows = rows_in(signals_file(text("scenes/", name, ".tsv")));
  Scene mixed;
  for (const Cells& row : rows) {
    mixed.events.push_back(event_in(row));
    const Sound samples = read_sound(signals_file(row.at(3)));
    const std::size_t first = samples_in_ms(1000 * std::stod(row.at(4)));
    mixed.sound.resize(
        std::max(mixed.sound.size(), first + std::max(samples.size(), samples_in_ms(1500))));
    const float gain = std::stof(row.at(5));
    for (std::size_t i = 0; i < samples.size(); ++i) mixed.sound[first + i] += gain * samples[i];
  }
  constexpr float pole = 0.9F;
  std::mt19937 random(0);
  std::normal_distribution<float> white(0,
                                        std::stof(rows.at(0).at(6)) * std::sqrt(1 - pole * pole));
  float room = 0;
  for (float& sample : mixed.sound) {
    room = pole * room + white(random);
    sample += room;
  }
  return mixed;
}

}  // namespace

std::string signals_file(const std::string& name) {
  return DISCERN_SOURCE_DIR "/../shared/signals/" + name;
}

const Scene& scene(const std::string& name) {
  static std::map<std::string, Scene> scenes;
  if (!scenes.contains(name)) scenes[name] = mixed_scene(name);
  return scenes[name];
}

std::vector<Scene> drummers() {
  std::vector<Scene> all;
  for (const char* name : {"80sRock", "Britpop", "Grunge", "Punk", "Rock", "Shadows", "Zeppelin"}) {
    Scene& one = all.emplace_back();
    one.sound = read_sound(signals_file(text("drummers/", name, ".wav")));
    for (const Cells& row : cells_in(signals_file(text("drummers/", name, ".txt")))) {
      one.events.push_back(event_in(row));
    }
  }
  return all;
}

void record_scene(Musician& musician, const Scene& lesson) {
  constexpr double button_ms = 100;  // before the first sound of a label
  std::size_t played = 0;
  const auto play_to = [&](std::size_t sample) {
    const std::size_t end = sample / 64 * 64;
    const std::span<const float> part = std::span(lesson.sound).subspan(played, end - played);
    faultless(musician.play(Sound(part.begin(), part.end())));
    played = end;
    faultless(musician.send("stop"));
  };
  std::string label;
  for (const SceneEvent& event : lesson.events) {
    if (event.label == label) continue;
    label = event.label;
    play_to(samples_in_ms(event.start_ms - button_ms));
    faultless(musician.send(Message{"record", {label}}));
  }
  play_to(lesson.sound.size());
}

void teach_scene(Musician& musician, const std::string& name) {
  faultless(musician.send("autotrain 0, backup 0"));
  record_scene(musician, scene(name));
  faultless(musician.send("wait, autotrain 1, train, wait"));
}

std::vector<SceneAnswer> labels_in(const Musician::Performance& performance) {
  std::vector<SceneAnswer> answers;
  double confidence = 0;
  for (std::size_t i = 0; i < performance.outputs.size(); ++i) {
    const auto& [outlet, message] = performance.outputs[i];
    if (outlet == Outlet::confidence) confidence = message.number(0);
    if (outlet != Outlet::label) continue;
    answers.push_back({to_text(message.atoms.at(0)), performance.times_ms.at(i), confidence});
  }
  return answers;
}

std::vector<SceneAnswer> onsets_at(const std::vector<double>& times_ms) {
  std::vector<SceneAnswer> answers;
  answers.reserve(times_ms.size());
  for (const double ms : times_ms) answers.push_back({"", ms});
  return answers;
}

void match(std::vector<SceneAnswer>& answers, const Scene& scene, double delay_ms) {
  std::set<const SceneEvent*> claimed;
  for (SceneAnswer& answer : answers) {
    double nearest_ms = 30;
    for (const SceneEvent& event : scene.events) {
      const double apart_ms = std::abs(answer.ms - delay_ms - event.start_ms);
      if (apart_ms > nearest_ms || claimed.contains(&event)) continue;
      if (!answer.label.empty() && answer.label != event.label) continue;
      nearest_ms = apart_ms;
      answer.match = &event;
    }
    claimed.insert(answer.match);
  }
}

void Tally::add(std::vector<SceneAnswer> more, const Scene& scene, double delay_ms) {
  match(more, scene, delay_ms);
  answers += more.size();
  events += scene.events.size();
  for (const SceneAnswer& answer : more) {
    if (answer.match != nullptr) delays_ms.push_back(answer.ms - answer.match->start_ms);
  }
}

double Tally::f1() const {
  return 2 * static_cast<double>(delays_ms.size()) / static_cast<double>(answers + events);
}

double Tally::percent_within(double ms) const {
  const auto prompt = std::ranges::count_if(delays_ms, [ms](double delay) { return delay <= ms; });
  return 100 * static_cast<double>(prompt) / static_cast<double>(delays_ms.size());
}

}  // namespace discern::testing
