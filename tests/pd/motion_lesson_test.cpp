// What [discern.motion] shares with all learners: editing, keeping and evaluating a lesson.
#include <filesystem>

#include "tests/pd/performer.hpp"
#include "tests/pd/scripted_pd.hpp"

namespace discern::testing {

TEST_CASE("takes are edited by ID and by label, and each edit is undone") {
  Performer box;
  box.teach();
  const std::string taught = listed(box);
  for (const auto& [edit, answers] : {std::pair{"forget 0", "eight"},
                                      {"forget last", "circle"},
                                      {"remove eight", "circle"},
                                      {"relabel circle 7", "7, eight"},
                                      {"assign 1 circle", "circle, circle"}}) {
    const std::string message = edit;
    CAPTURE(message);
    CHECK(box.send(edit).errors.empty());
    CHECK(box.answers() == answers);
    box.send("undo");
    CHECK(listed(box) == taught);
  }
  box.send("clear, undo, undo");
  CHECK(box.answers() == "circle");
  box.send("redo");
  CHECK(box.answers() == "circle, eight");
}

TEST_CASE("status counts a lesson's takes and channels") {
  Performer box;
  box.teach();
  const Reply status = box.send("status");
  CHECK(status.report_text("status method") == "status method motion");
  CHECK(status.figure("status examples") == 2);
  CHECK(status.figure("status features") == 2);
  CHECK(status.report_text("status class") == "status class circle 1, status class eight 1");
}

TEST_CASE("gestures come back from the patch, a file, a dump and a backup") {
  Performer box("-scores 1");
  box.teach();
  SUBCASE("the patch") {
    box.patch().save();
    box.reopen();
  }
  SUBCASE("JSON") { box.send("write lesson.json, clear, read lesson.json"); }
  SUBCASE("CSV") { box.send("write lesson.csv, clear, read lesson.csv"); }
  SUBCASE("a dump") {
    const std::vector<Message> lines = box.send("dump").reports("state");
    box.send("clear");
    for (const Message& line : lines) box.send(line);
  }
  SUBCASE("a backup") {
    box.reopen();
    REQUIRE(listed(box) == "");
    box.send("recover, recover 0");
  }
  const std::vector<Message> examples = box.send("examples").reports("example");
  REQUIRE(examples.size() == 2);
  CHECK(examples[0].number(2) == doctest::Approx(1380).epsilon(0.002));
  CHECK(examples[1].number(3) == 70);
  CHECK(box.answers() == "circle, eight");
}

TEST_CASE("boxes that name one file share their gestures, and a later box finds them there") {
  const ScratchFolder folder;
  const std::string file = "-backup 0 -file " + folder.path_of("lesson.json");
  {
    Performer teacher(file + " -mode gate");
    Performer other(file + " -mode spot");
    teacher.teach();
    CHECK(other.answers() == "circle, eight");
  }
  Performer later(file + " -mode spot");
  CHECK(later.answers() == "circle, eight");
}

TEST_CASE("lessons of lists and of movements are not taken for each other") {
  Performer box;
  box.teach();
  box.send("write movements.json");
  Box lists("discern.knn");
  teach_drums(lists);
  lists.send("write " + box.folder().path_of("lists.json"));
  check_refusal(lists.send("read " + box.folder().path_of("movements.json")), "[discern.motion]");
  check_refusal(box.send("read lists.json"), "[discern]");
  CHECK(box.answers() == "circle, eight");
  CHECK(lists.send("0.9 0.1").answer() == "kick");
}

TEST_CASE("a corrected load-time lesson of movements replaces the old, but not what was recorded") {
  Performer box;
  box.record("old", {{figures::circle}});
  box.send("write first.csv, relabel old circle, write second.csv, clear");
  box.folder().write("test.pd", box.folder().read("test.pd") +
                                    "#X obj 300 10 loadbang;\n#X msg 300 30 append first.csv;\n"
                                    "#X connect 8 0 9 0;\n#X connect 9 0 1 0;\n");
  box.reopen();
  box.advance(10);
  box.record("eight", {{figures::eight}});
  CHECK(box.answers() == "old, eight");
  box.patch().save();
  box.folder().write("first.csv", box.folder().read("second.csv"));
  box.reopen();
  box.advance(10);
  CHECK(box.answers() == "circle, eight");
  CHECK(box.send("status").figure("status examples") == 2);
}

TEST_CASE("each voice of a clone keeps its own takes in the parent") {
  ScriptedPd pd(nullptr);
  pd.folder().write(
      "voice.pd",
      patch_source("#X obj 10 40 r voice-\\$1;\n#X obj 10 100 discern.motion -rate 10;\n"
                   "#X obj 10 150 route example;\n#X obj 10 200 print seen;\n"
                   "#X connect 1 0 2 0;\n#X connect 2 3 3 0;\n#X connect 3 0 4 0;\n"));
  pd.folder().write("test.pd", patch_source("#X obj 10 100 clone voice 2;\n"));
  pd.open().send("voice-0 record up, 0, 1, 2, stop; voice-1 record down, 3, 2, 1, 0, stop");
  pd.save().reopen().expect("voice-0 examples", "0 up 200 3");
  pd.expect("voice-1 examples", "0 down 300 4").play();
}

TEST_CASE("evaluate leaves takes out, and names the one with the wrong label") {
  using namespace figures;
  Performer box("-mode gate -autotrain 0");
  box.record("circle", {{circle}});
  box.record("eight", {{eight}});
  CHECK(box.send("evaluate, wait").report_text("error").find("two takes") != std::string::npos);
  for (const double ms : {800, 900, 1100}) {
    box.record("circle", {{circle, ms}});
    box.record("eight", {{eight, ms}});
  }
  CHECK(box.send("evaluate, wait").figure("accuracy") == 1);
  CHECK(box.send("write all.csv, train, evaluate all.csv, wait").figure("accuracy") == 1);
  const Reply reply = box.send("assign 2 eight, evaluate, wait");
  REQUIRE(!reply.reports("suspect").empty());
  CHECK(reply.reports("suspect")[0].text() == "suspect 2 eight circle");
}

TEST_CASE("a patch and a file of format version 2 with recordings open whole") {
  const std::string fixture = DISCERN_SOURCE_DIR "/tests/fixtures/version-2/saved-discern.motion";
  Performer box;
  SUBCASE("the file") { box.send(Message{"read", {fixture + ".json"}}); }
  SUBCASE("the patch") {
    std::filesystem::copy_file(fixture + ".pd", box.folder().path_of("test.pd"),
                               std::filesystem::copy_options::overwrite_existing);
    box.reopen();
  }
  CHECK(listed(box) ==
        "example 0 circle 1380 70, example 1 eight 1380 70, example 2 ignore 981 50");
  CHECK(box.answers() == "circle, eight");
}

}  // namespace discern::testing
