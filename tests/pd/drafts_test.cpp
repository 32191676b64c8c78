#include "core/formats/files/drafts.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>

#include "core/formats/files/file.hpp"
#include "tests/pd/child_process.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/pd/sanitizers.hpp"

namespace discern::testing {

TEST_CASE("write removes the temporary file of a Pd that died while writing" *
          doctest::skip(DISCERN_SANITIZED != 0)) {
  Box box("discern.knn -backup 0");
  box.folder().write("dies.pd", patch_source("#X obj 10 40 loadbang;\n"
                                             "#X msg 10 70 add a 1 \\, write a.json \\; pd quit;\n"
                                             "#X obj 10 100 discern.knn -backup 0;\n"
                                             "#X connect 1 0 2 0;\n#X connect 2 0 3 0;\n"));
  // The system kills it at the 50th byte of any file.
  run_child({"prlimit", "--fsize=50", "--core=0", pd_program, "-batch", "-noprefs", "-nosound",
             "-nrt", "-path", DISCERN_BUILD_DIR, box.folder().path_of("dies.pd")});
  const auto drafts = [&] {
    return std::ranges::count_if(files_in(box.folder().path()),
                                 [](const auto& path) { return path.extension() == ".tmp"; });
  };
  REQUIRE(drafts() == 1);
  box.send("add a 1, write b.json");
  CHECK(drafts() == 0);
}

TEST_CASE("write spares the temporary files that may be in use, and the user's own") {
  namespace fs = std::filesystem;
  Box box("discern.knn -backup 0");
  const auto make = [&](const std::string& name, const std::string& contents, int hours_old) {
    box.folder().write(name, contents);
    fs::path path = box.folder().path_of(name);
    fs::last_write_time(path, fs::file_time_type::clock::now() - std::chrono::hours(hours_old));
    return path;
  };
  const fs::path locked = make(new_draft_path(""), "{", 48);
  const fs::path just_made = make(new_draft_path(""), "", 0);
  const fs::path of_unknown_writer = make(".discern-123.tmp", "{", 0);
  const fs::path stale = make(".discern-456.tmp", "{", 48);
  const fs::path users = make(".discern-notes.tmp", "{", 48);
  const int writer = open(locked.c_str(), O_WRONLY);
  REQUIRE(flock(writer, LOCK_EX) == 0);
  box.send("add a 1, write b.json");
  close(writer);
  for (const fs::path& path : {locked, just_made, of_unknown_writer, users})
    CHECK(fs::exists(path));
  CHECK_FALSE(fs::exists(stale));
}

}  // namespace discern::testing
