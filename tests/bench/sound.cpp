// How well [discern.sound~] hears.
#include "tests/bench/sound.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <functional>
#include <map>

#include "core/signal/sound/resampling.hpp"
#include "tests/bench/peer_aubio.hpp"
#include "tests/support/score.hpp"

namespace discern::testing {
namespace {

constexpr double default_window_ms = 24;
const std::vector<std::pair<std::string, double>> playing_targets{
    {"alone", 0.92}, {"groove", 0.84}, {"noisy", 0.88}};

std::vector<SceneAnswer> onsets_heard(Musician& musician, const Sound& sound) {
  musician.play(Sound(sample_rate / 2 / 64 * 64));
  return onsets_at(musician.play(sound).times_of(Outlet::report, "onset"));
}

// Of the real hits, each struck again at these times: the share that give one onset per stroke.
double percent_of_strokes_heard(Musician& musician, const std::vector<double>& times_ms,
                                float first_gain) {
  int heard = 0;
  int played = 0;
  for (const std::string& kit : kits) {
    for (const Cells& row : rows_in(signals_file(text("scenes/", kit, "-lesson.tsv")))) {
      const Sound hit = read_sound(signals_file(row.at(3)));
      Sound sound(hit.size() + sample_rate / 2);
      float gain = first_gain;
      for (const double ms : times_ms) {
        const auto first = static_cast<std::size_t>(ms * sample_rate / 1000);
        gain *= std::stof(row.at(5));
        for (std::size_t i = 0; i < hit.size(); ++i) sound[first + i] += gain * hit[i];
        gain = 1;
      }
      heard += onsets_heard(musician, sound).size() == times_ms.size() ? 1 : 0;
      ++played;
    }
  }
  return 100.0 * heard / played;
}

void bench_onsets() {
  Musician musician;
  Tally ours;
  std::map<float, Tally> theirs;
  for (const Scene& drummer : drummers()) {
    ours.add(onsets_heard(musician, drummer.sound), drummer, 0);
    for (const float threshold : {0.03F, 0.058F, 0.1F, 0.15F, 0.2F, 0.3F, 0.5F}) {
      theirs[threshold].add(onsets_at(aubio_onsets(drummer.sound, 128, threshold, false)), drummer,
                            0);
    }
  }
  const auto best =
      std::ranges::max_element(theirs, {}, [](const auto& each) { return each.second.f1(); });
  std::printf("  aubio: %.3f at its own threshold, and %.3f at the best of seven, %.2f\n",
              theirs[0.058F].f1(), best->second.f1(), best->first);
  print_at_least("drummers, F1", ours.f1(), 0.95, "");

  Tally in_scenes;
  for (const std::string& kit : kits) {
    for (const auto& [playing, target] : playing_targets) {
      const Scene& played = scene(text(kit, "-", playing));
      in_scenes.add(onsets_heard(musician, played.sound), played, 0);
    }
  }
  std::printf("  in the scenes: F1 %.3f\n", in_scenes.f1());
  print_at_least("onsets within 5 ms", in_scenes.percent_within(5), 90, " %");
  std::printf("  of the lessons' hits, one onset for each stroke: alone %.0f %%, ",
              percent_of_strokes_heard(musician, {0}, 1));
  std::printf("in a flam %.0f %%, ", percent_of_strokes_heard(musician, {0, 30}, 0.4F));
  std::printf("in a roll of six %.0f %%\n",
              percent_of_strokes_heard(musician, {0, 40, 80, 120, 160, 200}, 1));
}

Tally tally_of(Musician& musician, const std::string& name, double window_ms) {
  Tally tally;
  tally.add(labels_in(musician.play(scene(name).sound)), scene(name), window_ms);
  return tally;
}

void bench_hits() {
  const double share = 1 / static_cast<double>(kits.size());
  std::map<std::string, double> means;
  Tally all;
  CalibrationError calibration;
  std::size_t labels = 0;
  double turned_away = 0;
  for (const std::string& kit : kits) {
    Musician musician;
    teach_scene(musician, kit + "-lesson");
    std::printf("  %-11s %2.0f of %2zu hits stored;", kit.c_str(),
                musician.send("status").figure("status examples"),
                scene(kit + "-lesson").events.size());
    for (const auto& [playing, target] : playing_targets) {
      const Tally tally = tally_of(musician, text(kit, "-", playing), default_window_ms);
      std::printf(" %s %.3f", playing.c_str(), tally.f1());
      means[playing] += share * tally.f1();
      std::ranges::copy(tally.delays_ms, std::back_inserter(all.delays_ms));
    }
    std::printf("\n");

    const Scene& groove = scene(kit + "-groove");
    std::vector<SceneAnswer> answers = labels_in(musician.play(groove.sound));
    match(answers, groove, default_window_ms);
    for (const SceneAnswer& answer : answers)
      calibration.add(answer.confidence, answer.match != nullptr);
    labels += answers.size();
    faultless(musician.send("reject 0.05, wait"));
    const std::size_t far = musician.play(groove.sound).times_of(Outlet::reason, "far").size();
    turned_away +=
        100 * share * static_cast<double>(far) / static_cast<double>(groove.events.size());
    for (const int window : {12, 6}) {
      faultless(musician.send(text("reject 0, window ", window, ", wait")));
      means[text(window)] += share * tally_of(musician, kit + "-groove", window).f1();
    }
  }
  for (const auto& [playing, target] : playing_targets)
    print_at_least(playing + ", F1", means[playing], target, "");
  print_at_least("groove with -window 12, F1", means["12"], 0.79, "");
  std::printf("groove with -window 6, F1: %.3f\n", means["6"]);
  print_at_least("labels within the window and 3 ms", all.percent_within(default_window_ms + 3), 90,
                 " %");
  print_at_most("calibration error in the groove", calibration.over(labels), 0.1, "");
  print_at_most("of the groove, turned away by reject 0.05", turned_away, 10, " %");
}

void bench_together() {
  for (const std::string kit : {"blackpearl5", "muldjord5"}) {
    Musician musician("-together 1");
    teach_scene(musician, kit + "-lesson");
    print_at_least(kit + ", F1", tally_of(musician, kit + "-together", default_window_ms).f1(), 0.9,
                   "");
  }
}

struct NoteScore {
  double percent = 0;      // with one label, the right one, in time
  std::size_t strays = 0;  // labels in the silences
};

NoteScore score_notes(const std::vector<SceneAnswer>& answers, const Scene& notes) {
  NoteScore score{0, answers.size()};
  for (const SceneEvent& note : notes.events) {
    std::vector<SceneAnswer> during = answers;
    std::erase_if(during, [&](const SceneAnswer& answer) {
      return answer.ms < note.start_ms || answer.ms > note.end_ms;
    });
    score.strays -= during.size();
    if (during.size() == 1 && during[0].label == note.label &&
        during[0].ms <= note.start_ms + 150) {
      score.percent += 100 / static_cast<double>(notes.events.size());
    }
  }
  return score;
}

void bench_held() {
  Musician musician("-mode held");
  teach_scene(musician, "notes-lesson");
  const Scene& notes = scene("notes-played");
  const NoteScore score = score_notes(labels_in(musician.play(notes.sound)), notes);
  print_at_least("notes with one label, the right one, within 150 ms", score.percent, 95, " %");
  print_at_most("labels in the silences", static_cast<double>(score.strays), 0, "");
}

struct Venue {
  std::string name;
  int rate = sample_rate;
  Blocking block = 64;
  float gain = 1;
  float offset = 0;
  std::string messages = {};
};

// Each stage reads the lesson from a file, but for the one that saves and reopens its patch.
void bench_stages() {
  const std::vector<Venue> stages{
      {.name = "as taught"},
      {.name = "48 kHz", .rate = 48000},
      {.name = "96 kHz", .rate = 96000},
      {.name = "blocks of 1", .block = 1},
      {.name = "[block~ 1024 4]", .block = {1024, 4}},
      {.name = "a DC offset of 0.05", .offset = 0.05F},
      {.name = "12 dB softer", .gain = 0.2512F},
      {.name = "window 12 and back", .messages = "window 12, wait, window 24, wait"},
      {.name = "saved and reopened"}};
  std::map<std::string, std::map<std::string, double>> scores;
  std::vector<std::string> lessons = kits;
  lessons.emplace_back("notes");
  const ScratchFolder folder;
  for (const std::string& lesson : lessons) {
    const bool is_held = lesson == "notes";
    const std::string flags = is_held ? "-mode held" : "";
    const std::string file = folder.path_of("lesson.json");
    {
      Musician teacher(flags);
      teach_scene(teacher, lesson + "-lesson");
      faultless(teacher.send(Message{"write", {file}}));
    }
    for (const Venue& stage : stages) {
      Musician musician(flags, stage.rate, stage.block);
      faultless(musician.send(Message{"read", {file}}));
      faultless(musician.send("wait"));
      if (!stage.messages.empty()) faultless(musician.send(stage.messages));
      if (&stage == &stages.back()) {
        musician.patch().save();
        faultless(musician.reopen());
        faultless(musician.send("wait"));
      }
      const auto heard = [&](const Scene& played) {
        Sound sound = resample(played.sound, sample_rate, stage.rate);
        sound.resize(sound.size() / 64 * 64);
        for (float& sample : sound) sample = stage.gain * sample + stage.offset;
        return labels_in(musician.play(sound));
      };
      if (is_held) {
        const Scene& notes = scene("notes-played");
        scores[stage.name]["notes"] = score_notes(heard(notes), notes).percent / 100;
        continue;
      }
      // An answer waits for the end of its block, which is half a hop in the mean.
      const double delay_ms =
          default_window_ms + 500.0 * stage.block.size / stage.block.overlap / stage.rate;
      for (const auto& [playing, target] : playing_targets) {
        const Scene& played = scene(text(lesson, "-", playing));
        Tally tally;
        tally.add(heard(played), played, delay_ms);
        scores[stage.name][playing] += tally.f1() / static_cast<double>(kits.size());
      }
    }
  }
  for (const Venue& stage : stages) {
    double loss = 0;
    std::string figures;
    for (const auto& [playing, score] : scores[stage.name]) {
      loss = std::max(loss, scores[stages[0].name][playing] - score);
      append_text(figures, " ", playing, " ", std::round(1000 * score) / 1000);
    }
    print_at_most(text(stage.name, ":", figures, "; lost"), loss, 0.02, "");
  }
}

}  // namespace

void bench_sound(const Arguments& parts) {
  run_parts({{"onsets", bench_onsets},
             {"hits", bench_hits},
             {"together", bench_together},
             {"held", bench_held},
             {"stages", bench_stages},
             {"speed", bench_sound_speed},
             {"training", bench_sound_training}},
            parts);
}

}  // namespace discern::testing
