// Reading, keeping and evaluating the lesson of [discern.sound~].
#include <filesystem>
#include <random>

#include "tests/common/wav_file.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/support/editor.hpp"
#include "tests/support/musician.hpp"

namespace discern::testing {
namespace {

// kit/LABEL/hits.wav has three hits of each.
void write_kit(const Musician& box) {
  for (const auto& [voice, label] :
       {std::pair{Voice::kick, "kick"}, {Voice::snare, "snare"}, {Voice::hat, "hat"}}) {
    std::filesystem::create_directories(box.folder().path_of(text("kit/", label)));
    const Sound hits =
        mix_strokes({{50, voice}, {400, voice, 0.3}, {750, voice, 0.6}}, 1100, 48'000);
    box.folder().write(text("kit/", label, "/hits.wav"), wav_file({hits}, {.rate = 48'000}));
  }
}

}  // namespace

TEST_CASE("sound files are read in the background, and wait waits for them and the model") {
  Musician box;
  write_kit(box);
  CHECK(box.send("read kit").outputs.empty());
  CHECK(box.send("wait").transcript() == "4: loaded 9, 4: trained");
  CHECK(box.answers() == "kick, hat, snare");
  box.send("append kit/hat as 42");
  CHECK(box.advance_until("loaded").report_text("loaded") == "loaded 3");
}

TEST_CASE("messages that follow a read of sounds act as if it had been instant") {
  Musician box("-autotrain 0");
  write_kit(box);
  Musician::fill_array(mix_strokes({{0, Voice::bell}}, 300));
  const Reply reply = box.send(
      "add gone clip, read kit, relabel kick 36, add bell clip, append missing.wav as x, "
      "append kit/hat as 42, remove hat, write lesson.json, clear, read lesson.json, wait, status");
  CHECK(reply.errors.size() == 1);
  CHECK(reply.report_text("loaded") == "loaded 9, loaded 3, loaded 10");
  CHECK(reply.report_text("status class") ==
        "status class 36 3, status class snare 3, status class bell 1, status class 42 3");
}

TEST_CASE("what a patch sends on loaded goes before the messages that were waiting") {
  Musician box("-autotrain 0");
  write_kit(box);
  box.on_output([&, is_first = true](const Output& output) mutable {
    if (output.message.selector == "loaded" && std::exchange(is_first, false))
      box.feed_back("append kit/hat as second, relabel first 1");
  });
  CHECK(box.send("append kit/kick as first, relabel second 2, wait, status")
            .report_text("status class") == "status class 1 3, status class 2 3");
}

TEST_CASE("hits that are recorded during a read of sounds are kept") {
  Musician box("-autotrain 0");
  write_kit(box);
  box.send("read kit, record bell 1");
  box.play({{100, Voice::bell}, {15'000, Voice::bell, 0}});
  CHECK(box.send("wait, status").figure("status class bell") == 1);
}

TEST_CASE("cancel drops reads of sounds, but not the messages behind them") {
  Musician box;
  box.teach({Voice::hat});
  write_kit(box);
  const Reply reply =
      box.send("read kit, append kit, evaluate kit, relabel hat 42, cancel, wait, status");
  CHECK(reply.reports("loaded").empty());
  CHECK(reply.reports("accuracy").empty());
  CHECK(reply.report_text("status class") == "status class 42 3");
}

TEST_CASE("a box may be deleted while it reads sounds") {
  Musician box;
  write_kit(box);
  box.send("read kit, append kit, record kick");
  CHECK(box.erase().errors.empty());
  CHECK(box.advance_in_real_time(50).errors.empty());
}

TEST_CASE("a box that is retyped while it records and reads keeps its hits, and learns them") {
  Musician box;
  write_kit(box);
  box.teach({Voice::kick, Voice::hat});
  box.send("record snare");
  box.play({{100, Voice::snare}, {500, Voice::snare, 0.3}});
  box.send("wait, append kit");
  send_text(gensym("pd-ear")->s_thing,
            text(editing_gesture, ", ", retyping_gesture(10, 40, "discern.sound~ -window 12")));
  CHECK(box.send("window").figure("param") == 12);
  box.send("wait");
  CHECK(box.durations_ms().size() == 8);
  CHECK(box.answers() == "kick, hat, snare");
}

TEST_CASE("sounds that are read at load time replace those of the last opening, and no others") {
  Musician box("-autotrain 0");
  write_kit(box);
  // `write` waits its turn, and so tells when the reads are over.
  const auto settle = [&](const std::string& lesson) {
    box.open_with(lesson + ", write done.json");
    box.advance_until("written");
    box.advance(10);
  };
  const std::string lesson = "append kit/kick as kick, append kit/hat as hat";
  settle(lesson);
  box.play(mix_strokes({{200, Voice::snare}}, 500));
  box.send("add snare");
  const std::string taught = listed(box);
  box.patch().save();

  settle(lesson);
  CHECK(listed(box) == taught);
  CHECK(!box.patch().is_unsaved());
  CHECK(box.open_with(lesson + ", wait, status").errors.empty());
  CHECK(listed(box) == taught);

  settle("append kit/hat as hat");
  CHECK(box.send("status").report_text("status class") ==
        "status class hat 3, status class snare 1");
}

TEST_CASE("evaluate finds a sound that was taught under the wrong label") {
  Musician box;
  check_refusal(box.send("evaluate"), "no examples");
  box.teach();
  box.send("assign 8 kick");
  const Reply report = box.send("evaluate, wait");
  CHECK(report.reports("suspect 8 kick hat").size() == 1);
  CHECK(report.figure("recall snare") == 1);
}

TEST_CASE("evaluate tests on sound files, and leaves the lesson alone") {
  Musician box;
  box.teach();
  write_kit(box);
  const std::string taught = listed(box);
  CHECK(box.send("evaluate kit, wait").figure("accuracy") == 1);
  CHECK(box.send("evaluate kit/hat as kick, wait").report_text("confusion") ==
        "confusion kick hat 3");
  CHECK(listed(box) == taught);
}

TEST_CASE("sounds come back from a dump, a backup and the file that they live in") {
  Musician box;
  box.teach();
  SUBCASE("a dump") {
    const std::vector<Message> lines = box.send("dump, clear").reports("state");
    for (const Message& line : lines) box.send(line);
  }
  SUBCASE("a backup") {
    box.reopen();
    REQUIRE(listed(box) == "");
    CHECK(box.send("recover, recover 0, train").errors.empty());
  }
  SUBCASE("a file") {
    box.send("file lesson.json, wait");
    box.open_with("file lesson.json");
  }
  box.send("wait");
  CHECK(box.answers() == "kick, hat, snare");
}

TEST_CASE("a sound box still learns after any messages, also from its own outlets") {
  const std::vector<std::string> messages{"record a 1",    "record b",
                                          "ignore",        "stop",
                                          "add a",         "add b clip",
                                          "undo",          "redo",
                                          "clear",         "remove a",
                                          "reset",         "relabel b a",
                                          "mode held",     "mode hits",
                                          "window 8",      "cancel",
                                          "wait",          "together 1",
                                          "through 1",     "read kit",
                                          "forget last",   "append kit/hat as b",
                                          "toarray 0 clip"};
  Musician box("-scores 1");
  write_kit(box);
  const Sound sound = mix_strokes({{20, Voice::snare}, {130, Voice::hum, 0.5, 150}}, 350);
  Musician::fill_array(sound);
  std::mt19937 random(1);
  const auto any = [&] { return messages[random() % messages.size()]; };
  box.on_output([&](const Output& /*output*/) {
    if (random() % 4 == 0) box.feed_back(any());
  });
  for (int round = 0; round < 150; ++round) {
    box.send(any());
    if (random() % 2 == 0) box.play(sound);
  }
  box.on_output(nullptr);
  box.send("stop, cancel, wait, clear, mode hits, window 24, together 0");
  box.teach();
  CHECK(box.answers() == "kick, hat, snare");
}

TEST_CASE("a lesson of sounds that would pass 30 minutes is one error, and loses nothing") {
  Musician box("-autotrain 0 -keep 0 -backup 0");
  // Thirty of these leave room for 300 ms.
  box.folder().write("minute.wav", wav_file({mix_strokes({}, 59'990, 8000)}, {.rate = 8000}));
  for (int i = 0; i < 30; ++i) box.send("append minute.wav as ignore");
  REQUIRE(box.send("wait").errors.empty());
  box.send("record snare");
  const Reply reply = box.play(
      {{100, Voice::snare}, {500, Voice::snare}, {900, Voice::snare}, {13'000, Voice::snare}});
  const Reply rest = box.send("wait, status");
  CHECK(reply.reports("error").size() + rest.reports("error").size() == 1);
  CHECK((reply.report_text("error") + rest.report_text("error")).find("30 minutes") !=
        std::string::npos);
  CHECK(reply.report_text("recorded") + rest.report_text("recorded") == "recorded snare 1");
  const std::string taught = listed(box);

  Musician::fill_array(mix_strokes({{0, Voice::hat}, {95, Voice::hat}}, 200));
  box.advance(1100);  // the console shows the same error again only after a while
  check_refusal(box.send("add hat clip"), "30 minutes");
  box.advance(1100);
  check_refusal(box.send("append minute.wav as ignore, wait"), "30 minutes");
  CHECK(listed(box) == taught);
}

}  // namespace discern::testing
