// Deleting the object, and quitting Pd, while a worker trains. The sanitizers do most of the
// judging.
#include <array>
#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "tests/common/synthetic.hpp"
#include "tests/pd/child_process.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/pd/sanitizers.hpp"

namespace discern::testing {
namespace {

// Real time given to the worker, so that it is caught before, early in and well into its job.
constexpr std::array head_starts_ms{0, 1, 10};

// Logical time stands still meanwhile, so the job cannot have been delivered.
void start_training(Box& box, int head_start_ms) {
  start_background_training(box);
  sleep_ms(head_start_ms);
}

void check_still_alive(const std::string& object) {
  Box successor(object);
  successor.add(draw(large_set));
  CHECK(successor.send("wait").transcript() == "4: trained");
}

}  // namespace

CLASSIFIER_TEST("a box deleted in mid-training is heard of no more, and others still train") {
  for (const int head_start_ms : head_starts_ms) {
    Box box(object);
    start_training(box, head_start_ms);
    CHECK(box.erase().transcript() == "");
    CHECK(box.advance_in_real_time(10).transcript() == "");
  }
  check_still_alive(object);
}

CLASSIFIER_TEST("a box can be deleted with training due, or with a request and a test waiting") {
  for (const std::string pending : {"status", "train, seed 2, train, evaluate test.csv"}) {
    Box box(object);
    box.folder().write("test.csv", "a,b,c,d,label\n12,0,0,0,0\n");
    box.add(draw(large_set));
    CHECK(box.send(pending).errors.empty());
    box.erase();
    CHECK(box.advance_in_real_time(10).transcript() == "");
  }
}

// Pd itself crashes if any object, even [f], is deleted inside its own outlet call.
CLASSIFIER_TEST("a box's own output can delete it through [delay 0]") {
  Patch patch(
      text("#N canvas 0 50 450 300 \\$0-doomed 0;\n"
           "#X obj 10 10 r \\$0-in;\n#X obj 10 40 ",
           object,
           ";\n"
           "#X obj 10 70 s \\$0-label;\n"
           "#X connect 0 0 1 0; #X connect 1 0 2 0;\n"
           "#X restore 10 40 pd \\$0-doomed;\n"
           "#X obj 10 70 r \\$0-label;\n#X obj 10 100 t b;\n#X obj 10 130 delay 0;\n"
           "#X msg 10 160 clear;\n#X obj 10 190 s pd-\\$0-doomed;\n"
           "#X connect 2 0 3 0; #X connect 3 0 4 0;\n"
           "#X connect 4 0 5 0; #X connect 5 0 6 0;\n"));
  send_text(patch.receiver("in"), "add a 0, add b 1, 1, add c 2");
  tick();
  CHECK_THROWS_WITH(static_cast<void>(patch.receiver("in")), "the patch has no [r $0-in]");
}

CLASSIFIER_TEST("deleting one box leaves its neighbour's training alone") {
  Box doomed(object);
  Box neighbour(object);
  start_training(doomed, 0);
  start_training(neighbour, 0);
  doomed.erase();
  CHECK(neighbour.send("wait").transcript() == "4: trained");
}

// This program runs itself again, for this one test, so that the sanitizers watch the exit too.
TEST_CASE("a program that quits in mid-training ends cleanly") {
  if (const char* const head_start_ms = std::getenv("DISCERN_TEST_QUIT_AFTER_MS")) {
    std::list<Box> boxes;
    for (const char* object : classifiers) start_training(boxes.emplace_back(object), 0);
    sleep_ms(std::stoi(head_start_ms));
    std::cout << "quitting" << std::endl;
    std::exit(0);  // as Pd does, with the patches still open
  }
  for (const int head_start_ms : head_starts_ms) {
    const ChildResult child =
        run_child({"env", text("DISCERN_TEST_QUIT_AFTER_MS=", head_start_ms),
                   std::filesystem::read_symlink("/proc/self/exe").string(),
                   "--test-case=a program that quits in mid-training ends cleanly"});
    INFO(child.output);
    CHECK(child.status == 0);
    CHECK(child.output.ends_with("quitting\n"));
  }
}

// Pd itself cannot load a sanitized library.
TEST_CASE("real Pd quits cleanly in mid-training" * doctest::skip(DISCERN_SANITIZED)) {
  const Table examples = draw(large_set);
  std::string messages;
  for (std::size_t row = 0; row < examples.size(); ++row) {
    messages += add_message(examples.label(row), examples.features(row)).text() + " \\, ";
  }
  for (const char* object : classifiers) {
    const ScratchFolder folder;
    folder.write("quit.pd",
                 patch_source(text("#X obj 10 40 loadbang;\n#X msg 10 70 ", messages,
                                   "train \\, status \\; pd quit;\n#X obj 10 100 ", object,
                                   ";\n#X obj 10 130 route added;\n#X obj 10 160 print;\n"
                                   "#X connect 1 0 2 0; #X connect 2 0 3 0;\n"
                                   "#X connect 3 3 4 0; #X connect 4 1 5 0;\n")));
    const ChildResult pd = run_child({pd_program, "-batch", "-noprefs", "-nosound", "-nomidi",
                                      "-path", DISCERN_BUILD_DIR, folder.path_of("quit.pd")});
    INFO(std::string(object), ": ", pd.output);
    CHECK(pd.status == 0);
    CHECK(pd.output.find(text("status examples ", examples.size())) != std::string::npos);
  }
}

}  // namespace discern::testing
