// The parameter `file`.
#include <unistd.h>

#include <filesystem>
#include <list>

#include "tests/pd/child_process.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/pd/sanitizers.hpp"

namespace discern::testing {
namespace {

struct Shelf {
  [[nodiscard]] std::string path() const { return folder.path_of("lesson.json"); }
  [[nodiscard]] std::string typed() const { return "discern.knn -backup 0 -file " + path(); }
  [[nodiscard]] std::string bytes() const { return folder.read("lesson.json"); }

  [[nodiscard]] std::string stored() const {
    Box reader("discern.knn -backup 0");
    CHECK(reader.send("read " + path()).errors.empty());
    return listed(reader);
  }

  // The library refuses such a file for any user.
  void protect(bool is_protected) const {
    using std::filesystem::perms;
    std::filesystem::permissions(path(), is_protected ? perms::owner_read : perms::owner_all);
  }

  // Runs another Pd, in which [loadbang] sends `message` to a box with this file. With `repeats`,
  // the box then gets an `add` and a `wait` for ever.
  [[nodiscard]] ChildResult run_pd(std::vector<std::string> command, const std::string& message,
                                   bool repeats = false) const {
    folder.write("other.pd",
                 patch_source(text("#X obj 10 40 loadbang;\n#X obj 10 50 delay 5;\n#X msg 10 70 ",
                                   message, ";\n#X obj 10 100 ", typed(),
                                   ";\n#X connect 1 0 2 0;\n#X connect 2 0 3 0;\n"
                                   "#X connect 3 0 4 0;\n",
                                   repeats ? "#X connect 2 0 2 0;\n" : "")));
    command.insert(command.end(), {system_pd, "-noprefs", "-nosound", "-nrt", "-batch", "-path",
                                   DISCERN_BUILD_DIR, folder.path_of("other.pd")});
    return run_child(command);
  }

  ScratchFolder folder;
};

bool complains_of(const Reply& reply, const std::string& cause) {
  return reply.errors.size() == 1 && reply.errors[0].find(cause) != std::string::npos;
}

}  // namespace

TEST_CASE("eight boxes that name one file learn from one add, and share one undo") {
  const Shelf shelf;
  std::list<Box> voices;
  for (int i = 0; i < 8; ++i) voices.emplace_back(shelf.typed());
  voices.front().send("add a 1, add b 9, wait");
  for (Box& voice : voices) CHECK(voice.send("8").answer() == "b");
  CHECK_FALSE(voices.front().patch().is_unsaved());
  voices.back().send("undo, wait");
  for (Box& voice : voices) CHECK(voice.send("8").answer() == "a");
  CHECK(shelf.stored() == "example 0 a 1");
}

TEST_CASE("a file is written soon after an edit, even if the box that made it has gone") {
  const Shelf shelf;
  Box stays(shelf.typed() + " -autotrain 0");
  Box goes(shelf.typed() + " -autotrain 0");
  stays.send("wait");
  stays.advance(500);
  goes.send("add gone 1");
  goes.erase();
  for (int i = 0; i < 200 && shelf.bytes().find("gone") == std::string::npos; ++i) {
    stays.advance_in_real_time(20);
  }
  CHECK(shelf.stored() == "example 0 gone 1");
}

TEST_CASE("examples in the patch go into a file that is new, or empty and in use") {
  const Shelf shelf;
  std::optional<Box> other;
  SUBCASE("new") {}
  SUBCASE("in use") { other.emplace(shelf.typed()).send("wait"); }
  Box box("discern.knn -backup 0");
  CHECK(box.send("add a 1, add b 9, wait, file " + shelf.path() + ", 8, wait").answer() == "b");
  CHECK(shelf.stored() == "example 0 a 1, example 1 b 9");
  if (other) CHECK(other->send("8").answer() == "b");
}

TEST_CASE("examples that make way for a file's are one step away") {
  const Shelf shelf;
  std::optional<Box> other(shelf.typed());
  other->send("add theirs 5, wait");
  SUBCASE("in use") {}
  SUBCASE("closed") { other.reset(); }
  Box box("discern.knn -backup 0");
  CHECK(box.send("add ours 1, file " + shelf.path() + ", 1, wait").answer() == "theirs");
  CHECK(shelf.stored() == "example 0 theirs 5");
  if (other) CHECK(other->send("1").answer() == "theirs");
  box.send(other ? "redo" : "undo");
  CHECK(listed(box) == "example 0 ours 1");
}

TEST_CASE("'file off' goes on with a copy, and another file begins an empty lesson") {
  const Shelf shelf;
  Box box(shelf.typed());
  box.send("add a 1, file other.json");
  CHECK(listed(box) == "");
  box.send("file " + shelf.path() + ", file off, add b 2, wait");
  box.patch().save();
  box.reopen();
  CHECK(listed(box) == "example 0 a 1, example 1 b 2");
  CHECK(shelf.stored() == "example 0 a 1");
}

TEST_CASE("a file brings its settings, but typed flags win") {
  const Shelf shelf;
  Box(shelf.typed()).send("add a 1, k 3, hold 4");
  Box box(shelf.typed() + " -k 2");
  CHECK(box.send("k, hold").report_text("param") == "param k 2, param hold 4");
}

TEST_CASE("a damaged or newer file is refused and left as it is") {
  const Shelf shelf;
  Box(shelf.typed()).send("add a 1, wait");
  std::string bytes = shelf.bytes();
  SUBCASE("damaged") { bytes.resize(bytes.size() / 2); }
  SUBCASE("newer") { bytes.replace(bytes.find('2', bytes.find("\"version\"")), 1, "99"); }
  shelf.folder.write("lesson.json", bytes);
  Box box(shelf.typed());
  CHECK(complains_of(box.creation(), "left as it is"));
  box.send("add b 2, wait");
  box.patch().save();
  box.reopen();
  CHECK(listed(box) == "example 0 b 2");
  CHECK(shelf.bytes() == bytes);
}

TEST_CASE("while its file cannot be written, a lesson is kept with the patch") {
  const Shelf shelf;
  std::optional<Box> other(shelf.typed());
  Box box(shelf.typed());
  box.send("add a 1, wait");
  shelf.protect(true);
  box.send("add b 2");
  CHECK(complains_of(other->send("wait"), "read-only"));
  box.advance(300);
  CHECK(box.patch().is_unsaved());
  box.patch().save();
  other.reset();
  const std::string both = "example 0 a 1, example 1 b 2";

  SUBCASE("it comes along to another file") { box.send("file other.json, wait"); }
  SUBCASE("it is written when the patch is opened again") {
    shelf.protect(false);
    box.reopen();
    box.send("wait");
    CHECK(shelf.stored() == both);
  }
  SUBCASE("also if another box has opened the file first") {
    const std::string saved = box.folder().read("test.pd");
    box.erase();
    other.emplace(shelf.typed());
    shelf.protect(false);
    box.folder().write("test.pd", saved);
    box.reopen();
    box.send("wait");
    CHECK(shelf.stored() == both);
  }
  CHECK(listed(box) == both);
}

TEST_CASE("a read-only folder gets an error that names the cause" *
          doctest::skip(DISCERN_SANITIZED)) {
  const Shelf shelf;
  Box(shelf.typed()).send("add a 1, wait");
  std::vector<std::string> command;
  // Without this capability, permissions bind root too.
  if (geteuid() == 0) command = {"setpriv", "--bounding-set=-dac_override"};
  shelf.folder.write("other.pd", "");
  using std::filesystem::perms;
  std::filesystem::permissions(shelf.folder.path(), perms::owner_read | perms::owner_exec);
  const ChildResult result = shelf.run_pd(command, "add b 2 \\, wait \\; pd quit");
  std::filesystem::permissions(shelf.folder.path(), perms::owner_all);
  INFO(result.output);
  CHECK(result.output.find("cannot write the file: Permission denied") != std::string::npos);
  CHECK(shelf.stored() == "example 0 a 1");
}

TEST_CASE("what a second Pd writes as it quits is never overwritten unseen" *
          doctest::skip(DISCERN_SANITIZED)) {
  const Shelf shelf;
  Box box(shelf.typed());
  box.send("add a 1, wait");
  CHECK(shelf.run_pd({}, "add theirs 2 \\; pd quit").status == 0);
  CHECK(complains_of(box.send("add ours 3, wait"), "another program"));
  std::string expected = "example 0 a 1, example 1 theirs 2";
  CHECK(shelf.stored() == expected);
  SUBCASE("'file' takes theirs") { CHECK(box.send("file " + shelf.path()).errors.empty()); }
  SUBCASE("'write' keeps ours") {
    box.send("write " + shelf.path());
    expected = "example 0 a 1, example 1 ours 3";
  }
  CHECK(box.send("add c 4, wait").errors.empty());
  CHECK(shelf.stored() == expected + ", example 2 c 4");
}

TEST_CASE("a Pd that is killed while it writes leaves a whole file" *
          doctest::skip(DISCERN_SANITIZED)) {
  const Shelf shelf;
  Box(shelf.typed()).send("add a 1, wait");
  std::string before = shelf.stored();
  for (const char* seconds : {"0.11", "0.17", "0.23", "0.4"}) {
    CHECK(shelf.run_pd({"timeout", "--signal=KILL", seconds}, "add b 2 \\, wait", true).status !=
          0);
    const std::string after = shelf.stored();
    CHECK(after.starts_with(before));
    before = after;
  }
}

}  // namespace discern::testing
