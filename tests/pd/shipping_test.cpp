// What users get: other versions of Pd, the installed folder, the packages and the examples.
#include <unistd.h>

#include <filesystem>
#include <sstream>

#include "core/base/version.hpp"
#include "tests/pd/child_process.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/pd/sanitizers.hpp"

// Pd itself cannot load a sanitized library.
#define SHIPPING_TEST(sentence) TEST_CASE((sentence)*doctest::skip(DISCERN_SANITIZED))

namespace discern::testing {
namespace {

using Command = std::vector<std::string>;

constexpr const char* double_pd = DISCERN_PD_PREFIX "/bin/puredata64";

Command operator+(Command command, const Command& more) {
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

std::string output_of(const Command& command) {
  const ChildResult child = run_child(command);
  INFO(command[0], ": ", child.output);
  REQUIRE(child.status == 0);
  return child.output;
}

void check_mentions(const std::string& output, const std::string& words) {
  INFO(output);
  CHECK_MESSAGE(output.find(words) != std::string::npos, words);
}

// Whatever folders the make that runs these tests was given, they must not install there.
std::string run_make(const Command& arguments) {
  return output_of(Command{"env", "-u", "MAKEFLAGS", "-u", "PDLIBDIR", "-u", "DESTDIR", "make",
                           "-C", DISCERN_SOURCE_DIR, text("BUILD=", DISCERN_BUILD_NAME),
                           text("UNIFIED=", DISCERN_UNIFIED)} +
                   arguments);
}

void run_smoke(const char* action, const ScratchFolder& folder, const std::string& name,
               const Command& pd) {
  check_mentions(
      output_of(Command{DISCERN_SOURCE_DIR "/tests/smoke/run.sh", action, folder.path(), name} +
                pd + Command{"-path", DISCERN_BUILD_DIR}),
      "answers as expected");
}

std::string run_batch(const char* pd, const std::string& patch, const std::string& messages) {
  return output_of({pd, "-batch", "-noprefs", "-nosound", "-path", DISCERN_BUILD_DIR, "-open",
                    patch, "-send", messages + "; pd quit"});
}

// As an ordinary user, whose home this is.
std::string run_at_home(const std::string& home, const Command& arguments) {
  const Command user = geteuid() == 0
                           ? Command{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"}
                           : Command{};
  return output_of(user +
                   Command{"env", "HOME=" + home, system_pd, "-batch", "-noprefs", "-nosound",
                           "-nomidi", "-nrt"} +
                   arguments);
}

// In a library that Pd finds without being told where.
void check_demo_and_help(const ScratchFolder& folder, const std::string& home) {
  const std::string library = home + "/.local/lib/pd/extra/discern/";
  check_mentions(run_at_home(home, {"-open", library + "drum-demo.pd", "-send", "drum-demo batch"}),
                 "\nrecognised 30 of 30");
  for (const std::string& object :
       Command(classifiers.begin(), classifiers.end()) +
           Command{"discern.regress", "discern.sound~", "discern.motion", "discern.gesture",
                   "discern.timbre~", "discern.plot", "discern.panel"}) {
    folder.write("mine.pd", patch_source("#X obj 10 100 " + object + ";\n"));
    // This is what the Help of a right click sends.
    check_mentions(run_at_home(home, {"-verbose", "-open", folder.path_of("mine.pd"), "-send",
                                      "pd-mine.pd vis 1, done-popup 2 15 105; pd quit"}),
                   library + object + "-help.pd and succeeded");
  }
}

// The last word of each line of a program's output that holds `marker`.
std::string last_words(const Command& command, const std::string& marker) {
  std::istringstream lines(output_of(command));
  std::string words;
  for (std::string line; std::getline(lines, line);) {
    if (line.find(marker) != std::string::npos) words += line.substr(line.rfind(' '));
  }
  return words;
}

}  // namespace

SHIPPING_TEST("what the system's Pd, a newer Pd, the newest and Pd64 each save, all of them open") {
  const ScratchFolder folder;
  const std::array programs{system_pd, pd_program, newest_pd_program, double_pd};
  for (std::size_t teacher = 0; teacher < programs.size(); ++teacher) {
    run_smoke("teach", folder, text("by", teacher), {programs[teacher]});
    for (const char* reader : programs) run_smoke("open", folder, text("by", teacher), {reader});
  }
}

#ifdef __x86_64__
SHIPPING_TEST("processors without AVX, and without SSE4, run the smoke patch") {
  const ScratchFolder folder;
  for (const char* processor : {"Nehalem", "qemu64"})
    run_smoke("teach", folder, processor, {"qemu-x86_64", "-cpu", processor, system_pd});
}
#endif

SHIPPING_TEST("Pd64 keeps its precision in labels and examples, in a file and in a patch") {
  const ScratchFolder folder;
  folder.write(
      "first.pd",
      patch_source(
          "#X obj 10 40 r in;\n#X obj 10 70 discern.knn -backup 0;\n#X connect 1 0 2 0;\n"));
  const auto run = [&](const char* patch, const std::string& messages) {
    run_batch(double_pd, folder.path_of(patch), messages);
  };
  run("first.pd",
      "in add 16777217 0.1234567890123, add 16777216 1, write set.json; pd-first.pd savetofile "
      "second.pd " +
          folder.path() + " 0");
  run("first.pd", "in read set.json, write from-file.csv");
  run("second.pd", "in write from-patch.csv");
  for (const char* file : {"from-file.csv", "from-patch.csv"})
    check_mentions(folder.read(file), "0.1234567890123,16777217\n1,16777216\n");
}

SHIPPING_TEST("the drum demo runs in Pd64") {
  const std::string demo = DISCERN_BUILD_DIR "/discern/drum-demo.pd";
  check_mentions(output_of({double_pd, "-batch", "-noprefs", "-nosound", "-path", DISCERN_BUILD_DIR,
                            "-open", demo, "-send", "drum-demo batch"}),
                 "\nrecognised 30 of 30");
}

SHIPPING_TEST("in Pd64, a loadbang does not teach again what a single-precision Pd has saved") {
  const ScratchFolder folder;
  folder.write("first.pd",
               patch_source("#X obj 10 10 loadbang;\n#X msg 10 40 add a 0.1 \\, add b 0.7 \\, "
                            "status;\n#X obj 10 70 discern.knn -backup 0;\n#X obj 10 100 print;\n"
                            "#X connect 1 0 2 0; #X connect 2 0 3 0; #X connect 3 3 4 0;\n"));
  run_batch(system_pd, folder.path_of("first.pd"),
            "pd-first.pd savetofile second.pd " + folder.path() + " 0");
  check_mentions(run_batch(double_pd, folder.path_of("second.pd"), "pd dsp 0"),
                 "status examples 2\n");
}

SHIPPING_TEST("both precisions install side by side, and uninstalling spares the user's files") {
  const ScratchFolder folder;
  const std::string home = folder.path_of("it's my home");
  const std::filesystem::path library = home + "/.local/lib/pd/extra/discern";
  run_make({"install", "HOME=" + home});
  run_make({"install", "HOME=" + home, "floatsize=64"});
  check_demo_and_help(folder, home);

  std::filesystem::copy_file(folder.path_of("mine.pd"), library / "mine.pd");
  run_make({"uninstall", "HOME=" + home});
  CHECK_FALSE(exists(library / "discern.pd_linux"));
  CHECK(exists(library / "discern-help.pd"));
  run_make({"uninstall", "HOME=" + home, "floatsize=64"});
  CHECK(output_of({"ls", "-A", library}) == "mine.pd\n");

  const Command staged{"DESTDIR=" + home, "PDLIBDIR=/usr/lib/pd extra"};
  run_make(Command{"install"} + staged);
  CHECK(std::filesystem::exists(home + "/usr/lib/pd extra/discern/discern.pd_linux"));
  run_make(Command{"uninstall"} + staged);
  CHECK(std::filesystem::is_empty(home + "/usr/lib/pd extra"));
}

SHIPPING_TEST("the package runs where it is unpacked, on the system's libraries alone") {
  std::filesystem::remove_all(DISCERN_BUILD_DIR "/packages");
  run_make({"package"});
  const std::string stem = text(DISCERN_BUILD_DIR "/packages/discern[v", version, "]");
  std::string package;
  for (const auto& entry : std::filesystem::directory_iterator(DISCERN_BUILD_DIR "/packages")) {
    if (entry.path().string().ends_with("-64).dek")) package = entry.path();
  }
  REQUIRE(package.starts_with(stem + "(Linux-"));
  check_mentions(output_of({"cat", package + ".txt"}), "\ndiscern.timbre~\tturns sound");
  check_mentions(output_of({"unzip", "-l", stem + "(Sources).dek"}), "discern/make/library.mk");
  check_mentions(output_of({"unzip", "-l", stem + "(Sources).dek"}), "/.deps/sound/miniaudio.h");

  const ScratchFolder folder;
  const std::string home = folder.path_of("my home");
  const std::string extra = home + "/.local/lib/pd/extra";
  std::filesystem::create_directories(extra);
  output_of({"unzip", "-q", package, "-d", extra});
  check_demo_and_help(folder, home);
  CHECK(std::filesystem::exists(extra + "/discern/licenses/LGPL-2.1.txt"));
  const std::string binary = extra + "/discern/discern.pd_linux";
  CHECK(last_words({"nm", "-D", "--defined-only", binary}, " ") == " discern_setup");
  CHECK(last_words({"objdump", "-p", binary}, "NEEDED")
            .starts_with(" libstdc++.so.6 libm.so.6 libgcc_s.so.1 libc.so.6"));
}

SHIPPING_TEST("the examples for plain C++ and for libpd classify") {
  CHECK(output_of({DISCERN_BUILD_DIR "/examples/core"}) == "kick\n");
  CHECK(output_of({DISCERN_BUILD_DIR "/examples/libpd", DISCERN_SOURCE_DIR "/examples"})
            .ends_with("\nsnare\n"));
}

SHIPPING_TEST("the check on the folders' order finds each kind of breach") {
  const ScratchFolder folder;
  for (const char* part : {"docs", "core", "externals"})
    output_of({"cp", "-R", text(DISCERN_SOURCE_DIR, "/", part), folder.path()});
  const Command check{DISCERN_SOURCE_DIR "/scripts/check-layers.sh", folder.path()};
  CHECK(output_of(check) == "");
  for (const char* header : {"<m_pd.h>", "<pd/g_canvas.h>", "\"externals/box.hpp\"",
                             "\"core/live/job.hpp\"", "\"../live/job.hpp\""}) {
    folder.write("core/data/breach.hpp", text("#include ", header, "\n"));
    const ChildResult child = run_child(check);
    CHECK(child.status != 0);
    check_mentions(child.output, "core/data/breach.hpp:1: ");
  }
}

}  // namespace discern::testing
