// Teaching at load time replaces what earlier load-time teaching made.
#include <filesystem>

#include "tests/pd/pd_test.hpp"

namespace discern::testing {
namespace {

// A box whose [loadbang] sends it a lesson, which can be corrected between openings.
class LoadedBox : public Box {
 public:
  explicit LoadedBox(const std::string& object = "discern.knn -k 1") : Box(object) {
    folder().write("test.pd", folder().read("test.pd") +
                                  "#X obj 300 10 loadbang;\n#X msg 300 30 stop;\n"
                                  "#X connect 8 0 9 0;\n#X connect 9 0 1 0;\n");
  }

  Reply open_with(const std::string& lesson) {
    std::string source = folder().read("test.pd");
    const std::size_t start = source.find("#X msg 300 30 ") + 14;
    std::string escaped;
    for (const char letter : lesson) escaped += letter == ',' ? " \\," : std::string(1, letter);
    folder().write("test.pd", source.replace(start, source.find(";\n", start) - start, escaped));
    return open();
  }

  Reply open() {
    Reply opening = reopen();
    advance(10);
    return opening;
  }

  Reply save_and_open() {
    patch().save();
    return open();
  }
};

}  // namespace

CLASSIFIER_TEST(
    "a corrected loadbang lesson is the new lesson, and what was taught by hand stays") {
  LoadedBox box(object);
  box.open_with("add a 0, add b 10");
  box.send("add c 20");
  box.patch().save();
  box.open_with("add b 0, add a 11");
  CHECK(listed(box) == "example 0 b 0, example 2 c 20, example 3 a 11");
  CHECK(box.send("wait, 0, 11, 20").answer() == "b, a, c");
  CHECK(box.send("status").report_text("status class") ==
        "status class b 1, status class a 1, status class c 1");
  CHECK(box.patch().is_unsaved());
  CHECK(box.send("undo, examples").report_text("example") ==
        "example 0 a 0, example 1 b 10, example 2 c 20");
}

TEST_CASE("a corrected lesson may have another number of features") {
  LoadedBox box;
  box.open_with("add a 0, add b 10");
  box.patch().save();
  CHECK(box.open_with("add a 0 0, add b 5 5").errors.empty());
  CHECK(listed(box) == "example 2 a 0 0, example 3 b 5 5");
}

TEST_CASE("a lesson that has not changed changes nothing at any opening") {
  for (const std::string lesson :
       {"add a 1, add c 2, relabel a b", "add c4 261.6256, add d4 293.6648",
        "add a 1, status, add b 2, 1, add a 3", "add a 1, add b 2, add c 3, remove b",
        "add a 1, add b 2, forget last", "add a 1, add b 2, assign 0 c", "k 2, add a 1, add a 1",
        "add a 1, add b 2, add b 3, forget 2", "add a 1, add b 2, add z 3, undo, add c 4",
        "add a 1, add hand 2, remove hand",
        "add hand 1, add b 2, relabel hand c, relabel b hand"}) {
    CAPTURE(lesson);
    LoadedBox box;
    box.open_with(lesson);
    box.send("add hand 7, wait");
    const std::string state = visible_state(box);
    for (int opening = 0; opening < 3; ++opening) {
      CHECK(box.save_and_open().errors.empty());
      box.send("wait");
      CHECK(visible_state(box) == state);
      CHECK_FALSE(box.patch().is_unsaved());
    }
  }
}

TEST_CASE("a corrected file, appended at load time, replaces its old rows to the last digit") {
  LoadedBox box;
  box.folder().write("set.csv", "x,label\n1000001,a\n5,b\n");
  box.open_with("append set.csv");
  box.patch().save();
  box.folder().write("set.csv", "x,label\n1000002,a\n5,b\n");
  box.open();
  CHECK(listed(box) == "example 1 b 5, example 2 a 1000002");
}

TEST_CASE("the edits within a corrected lesson apply to that lesson, by its own IDs") {
  LoadedBox box;
  box.open_with("add a 0, add b 9, add a 8, assign 2 b, add z 3");
  box.send("add c 5");
  box.patch().save();
  CHECK(
      box.open_with("add a 0, add b 9, add a 7, assign 2 b, add z 3, forget last").errors.empty());
  CHECK(listed(box) == "example 0 a 0, example 1 b 9, example 4 c 5, example 5 b 7");
}

TEST_CASE("an example that was taught by hand stays so, though a lesson repeats it") {
  LoadedBox box;
  box.open();
  box.send("add c 5");
  box.patch().save();
  box.open_with("add c 5, add a 0");
  CHECK(listed(box) == "example 0 c 5, example 1 a 0");
  box.patch().save();
  box.open_with("add a 0");
  CHECK(listed(box) == "example 0 c 5, example 1 a 0");
}

TEST_CASE("a class that was renamed by hand keeps the examples that a lesson teaches it") {
  LoadedBox box;
  box.open_with("add a 0, add b 9");
  box.send("relabel a kick, add kick 1");
  box.save_and_open();
  CHECK(listed(box) == "example 0 kick 0, example 1 b 9, example 2 kick 1");
}

TEST_CASE("a list at load time is answered by the corrected lesson") {
  LoadedBox box;
  box.open_with("add a 0, add b 10, add stale 4");
  box.patch().save();
  box.open_with("add a 0, add b 10, 4");
  CHECK(box.send("4").answer() == "a");
}

TEST_CASE("with no teaching at load time, nothing is dropped") {
  LoadedBox box;
  box.open_with("add a 0, add b 10");
  box.patch().save();
  box.open_with("hold 2");
  CHECK(listed(box) == "example 0 a 0, example 1 b 10");
  CHECK_FALSE(box.patch().is_unsaved());
}

TEST_CASE("a label that was corrected by hand outlasts the lesson that taught it") {
  LoadedBox box;
  box.open_with("add a 0, add a 10");
  box.send("assign 1 b");
  box.save_and_open();
  CHECK(listed(box) == "example 0 a 0, example 1 b 10");
}

TEST_CASE("examples that were read by hand are not taken for a load-time lesson") {
  LoadedBox source;
  source.open_with("add a 0, write set.json");
  LoadedBox box;
  box.open();
  box.send(Message{"read", {source.folder().path_of("set.json")}});
  box.patch().save();
  box.open_with("add b 10");
  CHECK(listed(box) == "example 0 a 0, example 1 b 10");
}

TEST_CASE("a patch of format 1 takes the examples that its loadbang repeats as that lesson") {
  LoadedBox box;
  std::filesystem::copy_file(DISCERN_SOURCE_DIR "/tests/fixtures/version-1/saved-discern.knn.pd",
                             box.folder().path_of("old.pd"));
  const std::string old = box.folder().read("old.pd");
  const std::size_t first = old.find("#A");
  std::string source = box.folder().read("test.pd");
  box.folder().write("test.pd", source.insert(source.find("#X obj 100 150"),
                                              old.substr(first, old.find("#X", first) - first)));
  box.open();
  const std::string before = listed(box);
  box.open_with("add kick 0.9 0.1");
  CHECK(listed(box) == before);
  CHECK_FALSE(box.patch().is_unsaved());
  box.patch().save();
  box.open_with("add kick 0.8 0.1");
  CHECK(listed(box).find("kick 0.9 0.1") == std::string::npos);
  CHECK(listed(box).find("kick 0.95 0.2") != std::string::npos);
}

}  // namespace discern::testing
