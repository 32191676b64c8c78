// How [discern.sound~] answers.
#include <z_libpd.h>

#include <cmath>
#include <map>
#include <numbers>

#include "tests/pd/allocation_counter.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/support/musician.hpp"

namespace discern::testing {
namespace {

std::string repeated_words(const std::string& word, int count) {
  std::string words = word;
  for (int i = 1; i < count; ++i) words += ", " + word;
  return words;
}

std::size_t allocations_while_playing(const Sound& sound) {
  const std::size_t before = allocations_so_far();
  for (std::size_t at = 0; at + 64 <= sound.size(); at += 64)
    libpd_process_raw(&sound[at], nullptr);
  return allocations_so_far() - before;
}

}  // namespace

TEST_CASE("an untrained sound box tells of each onset, and says that it is untrained") {
  Musician box;
  CHECK(box.play({{100, Voice::snare}, {400, Voice::hat}}).transcript() ==
        "4: onset, 3: untrained, 4: onset, 3: untrained");
}

TEST_CASE("a hit gives its onset at once, then its level, confidence and label within the window") {
  for (const int window : {24, 12}) {
    CAPTURE(window);
    Musician box(text("-window ", window));
    box.teach();
    const Sound sound = mix_strokes({{200, Voice::snare}}, 600);
    const Musician::Performance heard = box.play(sound);
    REQUIRE(heard.order() == "4421");
    CHECK(heard.answer() == "snare");
    CHECK(heard.times_of(Outlet::report, "onset").at(0) - 200 < 5);
    CHECK(std::abs(heard.times_of(Outlet::label).at(0) - 200 - window) < 3);
    const float peak = std::max(std::ranges::max(sound), -std::ranges::min(sound));
    CHECK(heard.figure("level") == doctest::Approx(100 + 20 * std::log10(peak)).epsilon(0.01));
  }
}

TEST_CASE("each stroke of a roll is answered, though their windows overlap") {
  Musician box("-window 60");
  box.teach();
  std::vector<Stroke> roll;
  roll.reserve(12);
  for (int i = 0; i < 12; ++i) roll.push_back({100.0 + 40 * i, Voice::hat});
  const Musician::Performance heard = box.play(roll);
  CHECK(heard.answer() == repeated_words("hat", 12));
  const std::vector<double> times = heard.times_of(Outlet::label);
  for (std::size_t i = 0; i < times.size(); ++i) CHECK(std::abs(times[i] - roll.at(i).ms - 60) < 3);
}

TEST_CASE("hits over a drone are heard and recorded, and the drone is not") {
  std::vector<Stroke> strokes{{0, Voice::hum, 0.25, 5500, 80}};
  for (int i = 1; i <= 10; ++i) strokes.push_back({500.0 * i, Voice::snare, 0.2});
  const Sound sound = mix_strokes(strokes, 5400);
  const auto split = sound.begin() + 200 * 64;
  Musician box;
  box.play(Sound(sound.begin(), split));
  box.send("record snare");
  CHECK(box.play(Sound(split, sound.end())).reports("onset").size() == 10);
  CHECK(box.send("stop, wait").report_text("recorded") == "recorded snare 10");
  Musician::fill_array(sound);
  CHECK(box.send("add whole clip, wait").reports("added").size() == 10);
}

TEST_CASE("hits are named alike at any block size, overlap and sample rate, and with an offset") {
  Musician teacher;
  teacher.teach();
  teacher.send("write lesson.json");
  const std::string read = text("read ", teacher.folder().path_of("lesson.json"), ", wait");
  for (const int rate : {48'000, 96'000, 44'100}) {
    CAPTURE(rate);
    teacher.set_rate(rate);
    CHECK(teacher.answers() == "kick, hat, snare");
  }
  Sound shifted = mix_strokes({{900, Voice::kick}, {1200, Voice::hat}, {1500, Voice::snare}}, 2000);
  for (float& sample : shifted) sample += 0.2F;
  teacher.play(Sound(shifted.begin(), shifted.begin() + 500 * 64));
  CHECK(teacher.play(Sound(shifted.begin() + 500 * 64, shifted.end())).answer() ==
        "kick, hat, snare");

  teacher.patch().edit("clear");
  for (const Blocking block :
       {Blocking(1), Blocking(4096), Blocking(1024, 4), Blocking(128, 1, 2)}) {
    CAPTURE(block.size);
    Musician box("", sample_rate, block);
    box.send(read);
    CHECK(box.answers() == "kick, hat, snare");
  }
}

TEST_CASE("sounds get the very same answers after another window, and after saving") {
  Musician box("-scores 1");
  box.teach();
  const Sound sound =
      mix_strokes({{300, Voice::kick}, {500, Voice::hat}, {700, Voice::snare}}, 1200);
  const auto transcript = [&] {
    // Starts a new stream, so that each time the hops fall alike.
    box.set_rate(48'000);
    box.set_rate(sample_rate);
    return box.play(sound).transcript();
  };
  const std::string before = transcript();
  REQUIRE(before.find("scores") != std::string::npos);
  box.send("window 8, wait");
  CHECK(transcript() != before);
  box.send("window 24, wait");
  CHECK(transcript() == before);
  box.patch().save();
  box.reopen();
  box.send("wait");
  CHECK(transcript() == before);
}

TEST_CASE("a stale model of hits goes on with its own window, and names no class that is gone") {
  Musician box;
  box.teach();
  box.send("autotrain 0, window 6, relabel kick 36, remove hat");
  const Musician::Performance heard = box.play({{100, Voice::kick}, {500, Voice::hat}});
  CHECK(heard.answer().starts_with("36"));
  CHECK(heard.answer().find("hat") == std::string::npos);
  CHECK(heard.times_of(Outlet::label).at(0) > 120);
}

TEST_CASE("with together, hits that fall together each get their label and level") {
  Musician box("-together 1");
  box.teach();
  const Reply heard = box.play({{100, Voice::kick}, {100, Voice::hat}});
  CHECK((heard.answer() == "kick, hat" || heard.answer() == "hat, kick"));
  CHECK(heard.order() == "4421421");
  CHECK(box.answers() == "kick, hat, snare");
}

TEST_CASE("reject turns away a sound that was never taught, and ignore silences it") {
  Musician box("-reject 0.05");
  box.teach();
  const std::vector<Stroke> bell{{100, Voice::bell}, {4600, Voice::bell, 0}};
  CHECK(box.play(bell).answer().starts_with("far"));
  box.send("reject 0, ignore");
  box.play({{100, Voice::bell}, {1500, Voice::bell}, {6000, Voice::bell, 0}});
  CHECK(box.send("stop, wait").report_text("recorded") == "recorded ignore 1");
  CHECK(box.play(bell).answer().empty());
  CHECK(box.answers() == "kick, hat, snare");
}

TEST_CASE("reset drops a hit whose window is not over") {
  Musician box;
  box.teach();
  const Sound sound = mix_strokes({{100, Voice::snare}}, 600);
  const auto split = sound.begin() + 76 * 64;
  CHECK(box.play(Sound(sound.begin(), split)).transcript() == "4: onset");
  box.send("reset");
  CHECK(box.play(Sound(split, sound.end())).answer().empty());
}

TEST_CASE("a held sound gets one label as it starts or changes, and silent as it ends") {
  Musician box("-mode held");
  box.teach({Voice::hum, Voice::buzz});
  CHECK(box.play({{100, Voice::buzz}, {900, Voice::hum}}).answer() == "buzz, silent, hum, silent");
  CHECK(box.play({{100, Voice::hum}, {495, Voice::buzz}}).answer() == "hum, buzz, silent");
  CHECK(box.play({{100, Voice::hum}}).order() == "44213");
  CHECK(box.send("evaluate, wait").figure("accuracy") == 1);
}

TEST_CASE("a reset, or leaving mode held, ends the sound that was named") {
  for (const char* messages : {"mode hits", "reset", "reset, reset", "mode hits, mode held"}) {
    CAPTURE(messages);
    Musician box("-mode held");
    box.teach({Voice::hum, Voice::buzz});
    CHECK(box.play(mix_strokes({{100, Voice::hum}}, 400)).answer() == "hum");
    box.send(messages);
    CHECK(box.play(mix_strokes({}, 100)).answer() == "silent");
  }
}

TEST_CASE("a held sound ends when DSP is switched off, and not between long blocks") {
  for (const int block : {64, 4096}) {
    CAPTURE(block);
    Musician box("-mode held", sample_rate, block);
    box.teach({Voice::hum, Voice::buzz});
    CHECK(box.play(mix_strokes({{100, Voice::hum, 0.5, 900}}, 700)).answer() == "hum");
    send_text(gensym("pd")->s_thing, "dsp 0");
    CHECK(box.advance(1000).answer() == "silent");
    send_text(gensym("pd")->s_thing, "dsp 1");
    box.play(mix_strokes({}, 300));
    CHECK(box.play({{100, Voice::buzz}}).answer() == "buzz, silent");
  }
}

TEST_CASE("NaN or infinity in a signal is one error, and the sounds that follow are named") {
  Musician box;
  box.teach();
  for (const float bad : {NAN, HUGE_VALF}) {
    const Reply reply = box.play(Sound(100'000, bad));
    CHECK(reply.reports("error").size() == 1);
    REQUIRE(reply.errors.size() == 1);
    CHECK(reply.errors[0].find("NaN") != std::string::npos);
    CHECK(box.answers() == "kick, hat, snare");
  }
}

TEST_CASE("sixteen boxes that hear one hit all name it, a few in each block") {
  Musician teacher;
  teacher.teach();
  teacher.send("write lesson.json");
  std::string lines = "#X obj 10 10 adc~ 1;\n#X obj 90 10 r \\$0-in;\n#X obj 10 900 s \\$0-out;\n";
  for (int box = 4; box < 20; ++box) {
    append_text(lines, "#X obj 10 ", 30 * box, " discern.sound~;\n#X connect 1 0 ", box,
                " 0;\n#X connect 2 0 ", box, " 0;\n#X connect ", box, " 0 3 0;\n");
  }
  Patch patch(lines);
  std::map<double, int> labels_at;
  patch.listen("out", [&](const Message& label) {
    if (label.text() == "symbol snare") ++labels_at[clock_getlogicaltime()];
  });
  send_text(patch.receiver("in"), text("read ", teacher.folder().path_of("lesson.json"), ", wait"));
  teacher.play({{200, Voice::snare}});
  int labels = 0;
  for (const auto& [time, count] : labels_at) {
    CHECK(count <= 3);
    labels += count;
  }
  CHECK(labels == 16);
  CHECK(labels_at.size() <= 6);
}

TEST_CASE("a sound box refuses a list") {
  Musician box;
  check_refusal(box.send("1 2 3"), "signal");
}

TEST_CASE("listening allocates nothing, nor does recording until a sound has ended") {
  for (const bool is_held : {false, true}) {
    CAPTURE(is_held);
    Musician box(is_held ? "-mode held -scores 1 -backup 0"
                         : "-together 1 -scores 1 -reject 0.1 -backup 0");
    box.teach(is_held ? std::vector{Voice::hum, Voice::buzz}
                      : std::vector{Voice::kick, Voice::hat});
    box.play(mix_strokes({}, 100));
    box.disconnect_outlets();
    // The long rest has the latest sound saved from the history.
    const Sound played =
        mix_strokes({{100, Voice::kick}, {100, Voice::hat}, {400, Voice::buzz}}, 11'000);
    CHECK(allocations_while_playing(played) == 0);
    box.send("record long");
    const Sound unfinished =
        mix_strokes({{100, is_held ? Voice::hum : Voice::bell, 0.5, 2000}}, 900);
    CHECK(allocations_while_playing(unfinished) == 0);
    CHECK(box.send("stop").errors.empty());
  }
}

}  // namespace discern::testing
