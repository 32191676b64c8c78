#include <filesystem>

#include "tests/pd/child_process.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/pd/sanitizers.hpp"

namespace discern::testing {
namespace {

void forget_backups() {
  Box("discern").send("recover");  // waits for those that are being written
  std::filesystem::remove_all(cache_folder().path_of("discern"));
}

void let_backup_be_written(Box& box) {
  box.advance(2500);
  box.send("recover");
  box.advance(200);
}

// Whether any backup holds just these examples.
bool can_recover(const std::string& examples) {
  Box reader("discern.knn -backup 0");
  const std::size_t count = reader.send("recover").reports("backup").size();
  for (std::size_t index = 0; index < count; ++index) {
    reader.send(text("recover ", index));
    if (listed(reader) == examples) return true;
  }
  return false;
}

// Runs a patch in which [loadbang] sends `message` to a box. `command` ends with Pd and its flags.
ChildResult run_lesson(std::vector<std::string> command, const std::string& message) {
  const ScratchFolder folder;
  folder.write("lesson.pd", patch_source(text("#X obj 10 40 loadbang;\n#X msg 10 70 ", message,
                                              ";\n#X obj 10 100 discern.knn;\n"
                                              "#X connect 1 0 2 0;\n#X connect 2 0 3 0;\n")));
  command.insert(command.end(), {"-noprefs", "-nosound", "-nrt", "-path", DISCERN_BUILD_DIR,
                                 folder.path_of("lesson.pd")});
  return run_child(command);
}

}  // namespace

TEST_CASE("a patch closed unsaved can be recovered, even after a clear") {
  forget_backups();
  Box box("discern.knn");
  box.send("add a 1, add b 2, k 2, add b 3, clear");
  box.reopen();
  const Message backup = box.send("recover").report("backup");
  CHECK(backup.text().ends_with("test.pd knn 3"));
  CHECK(box.send("recover 0").transcript() == "4: loaded 3");
  CHECK(listed(box) == "example 0 a 1, example 1 b 2, example 2 b 3");
  check_refusal(box.send("recover 1"), "no backup 1");
}

TEST_CASE("only the newest few backups are kept, and none with backup 0") {
  forget_backups();
  Box off("discern.knn -backup 0");
  off.send("add a 1");
  Box box("discern.knn");
  for (int edit = 0; edit < 6; ++edit) {
    box.send(text("add a ", edit));
    let_backup_be_written(box);
  }
  const std::vector<Message> backups = box.send("recover").reports("backup");
  REQUIRE(backups.size() == 3);
  CHECK(backups[0].number(4) == 6);
  CHECK(backups[2].number(4) == 4);
}

TEST_CASE("examples are recovered after Pd is killed" * doctest::skip(DISCERN_SANITIZED != 0)) {
  forget_backups();
  Box box("discern.knn");
  const ChildResult result = run_lesson(
      {"/usr/bin/timeout", "--signal=KILL", "4", pd_program, "-nogui"}, "add a 1 \\, add b 2");
  CHECK(result.status != 0);
  CHECK(box.send("recover 0").transcript() == "4: loaded 2");
  CHECK(box.send("2").answer() == "b");
}

TEST_CASE("a lesson's backup outlasts a mistake and the stray examples after it") {
  for (const std::string mistake : {"clear", "remove a", "read other.csv", "relabel a b"}) {
    for (const std::string before : {"a backup", "nothing", "reopening"}) {
      INFO(mistake, " after ", before);
      forget_backups();
      Box box("discern.knn");
      box.folder().write("other.csv", "x,label\n5,a\n6,a\n7,b\n8,b\n");
      box.send("add a 1, add a 2, add b 3");
      if (before == "a backup") let_backup_be_written(box);
      if (before == "reopening") {
        box.patch().save();
        box.reopen();
        forget_backups();
      }
      box.send(mistake);
      for (int stray = 10; stray < 15; ++stray) {
        box.send(text("add c ", stray));
        let_backup_be_written(box);
      }
      CHECK(can_recover("example 0 a 1, example 1 a 2, example 2 b 3"));
    }
  }
}

TEST_CASE("each copy of an abstraction, and each voice, finds its own backup first") {
  constexpr int copies = 16;
  const ScratchFolder folder;
  folder.write("voice.pd", patch_source("#X obj 10 40 r voice-\\$1;\n#X obj 10 70 discern.knn;\n"
                                        "#X obj 10 100 s \\$2-out;\n"
                                        "#X connect 1 0 2 0;\n#X connect 2 0 3 0;\n"));
  std::string lines;
  SUBCASE("copies") {
    for (int i = 0; i < copies; ++i)
      append_text(lines, "#X obj 10 ", 30 * i, ' ', folder.path_of("voice"), ' ', i, " \\$0;\n");
  }
  SUBCASE("voices") {
    lines = text("#X obj 10 10 clone ", folder.path_of("voice"), ' ', copies, " \\$0;\n");
  }
  forget_backups();
  Patch patch(
      "#X obj 300 10 r \\$0-in;\n#X msg 300 40 \\; \\$1 \\$2 \\$3;\n"
      "#X msg 300 70 \\; \\$1 add \\$2 1;\n#X obj 400 10 r \\$0-add;\n"
      "#X connect 1 0 2 0;\n#X connect 4 0 3 0;\n" +
      lines);
  const auto tell = [&](const char* receiver, int copy, const std::string& rest) {
    const std::string words = text("list voice-", copy, ' ', rest);
    t_binbuf* message = binbuf_new();
    binbuf_text(message, words.data(), words.size());
    binbuf_eval(message, patch.receiver(receiver), 0, nullptr);
    binbuf_free(message);
  };
  std::vector<double> answers;
  patch.listen("out", [&](const Message& message) { answers.push_back(message.number(0)); });
  for (int i = 0; i < copies; ++i) tell("add", i, text(i));
  patch.reopen();
  std::vector<double> expected;
  for (int i = 0; i < copies; ++i) {
    tell("in", i, "recover 0");
    tell("in", i, "list 1");
    expected.push_back(i);
  }
  CHECK(answers == expected);
}

TEST_CASE("quitting straight after an edit leaves its backup" *
          doctest::skip(DISCERN_SANITIZED != 0)) {
  for (const std::string mode : {"-nogui", "-batch"}) {
    INFO(mode);
    forget_backups();
    const ChildResult result =
        run_lesson({pd_program, mode}, "add a 1 \\, add b 2 \\, clear \\, add c 3 \\; pd quit");
    CHECK(result.status == 0);
    CHECK(can_recover("example 0 a 1, example 1 b 2"));
    CHECK(can_recover("example 2 c 3"));
  }
}

}  // namespace discern::testing
