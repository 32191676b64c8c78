// What [discern.regress] shares with all learners: editing and keeping a lesson.
#include <filesystem>

#include "tests/pd/mapping_box.hpp"
#include "tests/support/editor.hpp"

namespace discern::testing {
namespace {

std::string with_replaced(std::string words, const std::string& old, const std::string& with) {
  const std::size_t place = words.find(old);
  REQUIRE(place != std::string::npos);
  return words.replace(place, old.size(), with);
}

std::string console_text() {
  std::string lines;
  for (const std::string& line : take_console()) lines += line + "\n";
  return lines;
}

}  // namespace

TEST_CASE("examples with targets are counted, forgotten, and brought back by undo") {
  MappingBox box;
  box.teach_corners();
  CHECK(box.send("status").report_text("status") ==
        "status method regress, status examples 3, status features 2, status outputs 2");
  box.send("forget 1");
  MappingBox::check_near(box.outputs_for("1 0"), {100, 1});
  CHECK(box.send("forget 0 last, 1 0").transcript() == "3: untrained");
  box.send("add 1 2 3 to 4");  // as many numbers, split otherwise
  MappingBox::check_near(box.outputs_for("1 2 3"), {4});
  box.send("undo, undo, undo");
  CHECK(listed(box) == MappingBox::listed_corners);
  box.check_corners();
}

TEST_CASE("a model never answers for examples whose numbers are split otherwise") {
  MappingBox box("-autotrain 0");
  box.folder().write("other.csv", "1,2,3,4\n");
  box.send(text(MappingBox::corners, ", train, wait"));
  check_refusal(box.send("append other.csv outputs 1"), "a target of 1 output");
  CHECK(box.send("read other.csv outputs 1, 1 2 3").answer() == "untrained");
  box.send("undo");
  box.check_corners();
}

TEST_CASE("targets come back from the patch, a file, a dump and a backup") {
  MappingBox box;
  box.teach_corners();
  SUBCASE("the patch") {
    CHECK(box.patch().is_unsaved());
    box.patch().save();
    box.reopen();
  }
  SUBCASE("JSON") { box.send("write lesson.json, clear, read lesson.json"); }
  SUBCASE("CSV") { box.send("write lesson.csv, clear, read lesson.csv outputs 2"); }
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
  CHECK(box.send("status").figure("status examples") == 3);
  box.check_corners();
}

TEST_CASE("a stored model of outputs answers exactly as before, without training") {
  MappingBox box("-autotrain 0");
  box.send(text(MappingBox::corners, ", add 1 1 to 120 0.7, add 0.4 0.6 to 280 0.1, train, wait"));
  const Reply before = box.send("0.3 0.8");
  REQUIRE(before.order() == "21");
  box.patch().save();
  box.reopen();
  CHECK(box.send("0.3 0.8").transcript() == before.transcript());
  box.send("write lesson.json, clear, read lesson.json");
  CHECK(box.send("0.3 0.8").transcript() == before.transcript());
}

TEST_CASE("boxes that name one file share their targets, and a later box finds them there") {
  const ScratchFolder folder;
  const std::string file = "-backup 0 -file " + folder.path_of("lesson.json");
  {
    MappingBox teacher(file);
    MappingBox other(file + " -clip 0");
    teacher.teach_corners();
    other.check_corners();
  }
  MappingBox(file).check_corners();
}

TEST_CASE("lessons of labels and of targets are not taken for each other") {
  MappingBox box;
  box.teach_corners();
  Box labels("discern.knn");
  teach_drums(labels);
  Box planes("discern.linear");
  const std::string targets_file = box.folder().path_of("targets.json");
  box.send("write targets.json");
  labels.send("write " + box.folder().path_of("labels.json"));
  planes.send("plane a 1 0, plane b 0 1, write " + box.folder().path_of("planes.json"));
  const std::string targets = box.folder().read("targets.json");
  for (const char* verb : {"read ", "append ", "evaluate ", "file "}) {
    check_refusal(labels.send(verb + targets_file), "[discern.regress]");
    check_refusal(box.send(text(verb, "labels.json")), "[discern]");
    box.advance(1100);
  }
  check_refusal(box.send("read planes.json"), "[discern]");
  CHECK(listed(box) == MappingBox::listed_corners);
  box.check_corners();
  CHECK(labels.send("0.9 0.1").answer() == "kick");
  CHECK(box.folder().read("targets.json") == targets);
}

TEST_CASE("a box retyped into another kind of learner says where its lesson went") {
  MappingBox box;
  Editor editor(box.patch());
  box.teach_corners();
  editor.retype(10, 100, "discern.knn");
  CHECK(console_text().find("for [discern.regress]; type it again") != std::string::npos);
  CHECK(listed(box) == "");
  box.send("add kick 1");
  editor.retype(10, 100, "discern.regress");
  CHECK(listed(box) == MappingBox::listed_corners);
  box.check_corners();
  editor.retype(10, 100, "discern.linear");
  CHECK(listed(box) == "example 0 kick 1");
}

TEST_CASE("a lesson of targets outlasts a change of the box's name in the patch's text") {
  MappingBox box;
  box.teach_corners();
  box.patch().save();
  const auto rename = [&](const char* old, const char* with) {
    box.folder().write("test.pd", with_replaced(box.folder().read("test.pd"), old, with));
    return box.reopen();
  };
  CHECK(rename("discern.regress", "discern.knn").transcript().find("[discern.regress]") !=
        std::string::npos);
  CHECK(listed(box) == "");
  box.patch().save();
  CHECK(rename("discern.knn", "discern.regress").errors.empty());
  box.check_corners();
}

TEST_CASE("a corrected load-time lesson of targets replaces the old, but not what was added") {
  MappingBox box;
  box.folder().write("test.pd", box.folder().read("test.pd") +
                                    "#X obj 300 10 loadbang;\n"
                                    "#X msg 300 30 add 0 0 to 5 \\, add 1 0 to 6;\n"
                                    "#X connect 8 0 9 0;\n#X connect 9 0 1 0;\n");
  const auto open_with = [&](const char* old, const char* with) {
    box.folder().write("test.pd", with_replaced(box.folder().read("test.pd"), old, with));
    CHECK(box.reopen().errors.empty());
    CHECK(box.advance(10).errors.empty());
  };
  open_with("to 5", "to 5");
  box.patch().save();
  open_with("to 5", "to 5");
  CHECK_FALSE(box.patch().is_unsaved());
  SUBCASE("another target") {
    box.send("add 2 0 to 9");
    box.patch().save();
    open_with("to 6", "to 7");
    CHECK(listed(box) == "example 0 0 0 to 5, example 2 2 0 to 9, example 3 1 0 to 7");
  }
  SUBCASE("the same numbers, split otherwise") {
    open_with("add 0 0 to 5 \\, add 1 0 to 6", "add 0 to 0 5 \\, add 1 to 0 6");
    CHECK(listed(box) == "example 2 0 to 0 5, example 3 1 to 0 6");
    MappingBox::check_near(box.outputs_for("0.5"), {0, 5.5});
  }
}

TEST_CASE("a damaged lesson of targets is refused") {
  MappingBox box;
  box.teach_corners();
  box.send("write good.json");
  for (const auto& [old, with, cause] :
       {std::tuple{R"("outputs":2})", R"("outputs":4})", "leaves no input"},
        {R"("outputs":2})", R"("outputs":1})", "the model does not fit"},
        {R"("outputs":2})", R"("outputs":300})", "the limit is 256"},
        {R"("label":"target")", R"("label":"kick")", "the one class 'target'"}}) {
    box.folder().write("bad.json", with_replaced(box.folder().read("good.json"), old, with));
    check_refusal(box.send("read bad.json"), cause);
    box.check_corners();
  }
}

TEST_CASE("a patch and a file of format version 2 with targets open whole") {
  const std::string fixture = DISCERN_SOURCE_DIR "/tests/fixtures/version-2/saved-discern.regress";
  MappingBox box;
  SUBCASE("the file") { box.send(Message{"read", {fixture + ".json"}}); }
  SUBCASE("the patch") {
    std::filesystem::copy_file(fixture + ".pd", box.folder().path_of("test.pd"),
                               std::filesystem::copy_options::overwrite_existing);
    box.reopen();
  }
  CHECK(listed(box) == text(MappingBox::listed_corners, ", example 3 1 1 to 120 0.7"));
  CHECK(box.send("autotrain, clip").report_text("param") == "param autotrain 0, param clip 0");
  CHECK(box.outputs_for("1 0")[0] == doctest::Approx(300).epsilon(0.005));
  CHECK(box.outputs_for("1 1")[1] == doctest::Approx(0.7).epsilon(0.005));
}

}  // namespace discern::testing
