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
    box.advance(2500);
    box.send("recover");
    box.advance(200);
  }
  const std::vector<Message> backups = box.send("recover").reports("backup");
  REQUIRE(backups.size() == 3);
  CHECK(backups[0].number(4) == 6);
  CHECK(backups[2].number(4) == 4);
}

TEST_CASE("examples are recovered after Pd is killed" * doctest::skip(DISCERN_SANITIZED != 0)) {
  forget_backups();
  Box box("discern.knn");
  box.folder().write(
      "killed.pd", patch_source("#X obj 10 40 loadbang;\n#X msg 10 70 add a 1 \\, add b 2;\n#X obj "
                                "10 100 discern.knn;\n#X connect 1 0 2 0;\n#X connect 2 0 3 0;\n"));
  const ChildResult result = run_child({"/usr/bin/timeout", "--signal=KILL", "4", pd_program,
                                        "-nogui", "-noprefs", "-nosound", "-nrt", "-path",
                                        DISCERN_BUILD_DIR, box.folder().path_of("killed.pd")});
  CHECK(result.status != 0);
  CHECK(box.send("recover 0").transcript() == "4: loaded 2");
  CHECK(box.send("2").answer() == "b");
}

}  // namespace discern::testing
