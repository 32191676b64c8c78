// Lessons inside abstractions and [clone]s, in libpd and in the oldest and the newest Pd.
#include "tests/pd/child_process.hpp"
#include "tests/pd/pd_test.hpp"
#include "tests/pd/pd_window.hpp"
#include "tests/pd/sanitizers.hpp"
#include "tests/pd/scripted_pd.hpp"

#define EVERY_PD_TEST(sentence) EVERY_PD_TEST_AS(sentence, DOCTEST_ANONYMOUS(every_pd_test_))
#define EVERY_PD_TEST_AS(sentence, body)     \
  static void body(ScriptedPd& pd);          \
  TEST_CASE(sentence) { in_every_pd(body); } \
  static void body(ScriptedPd& pd)

namespace discern::testing {
namespace {

// [voice 1 a] listens to `a-1`, to `all` and to its inlet. It prints `a-1 LABEL` for each example.
std::string voice_source(const std::string& box = "10 100 discern.knn",
                         const std::string& more = "") {
  return patch_source(
      "#X obj " + box +
      ";\n#X obj 10 40 inlet;\n#X obj 100 40 r \\$2-\\$1;\n#X obj 200 40 r all;\n"
      "#X obj 10 200 route example;\n#X obj 10 230 list split 1;\n#X obj 10 260 list split 1;\n"
      "#X obj 10 290 list prepend \\$2-\\$1;\n#X obj 10 320 list trim;\n#X obj 10 350 print seen;\n"
      "#X connect 2 0 1 0;\n#X connect 3 0 1 0;\n#X connect 4 0 1 0;\n#X connect 1 3 5 0;\n"
      "#X connect 5 0 6 0;\n#X connect 6 1 7 0;\n#X connect 7 0 8 0;\n#X connect 8 0 9 0;\n"
      "#X connect 9 0 10 0;\n" +
      more);
}

// For voice_source(): a [loadbang] that teaches one example.
std::string own_lesson(const std::string& label) {
  return "#X obj 300 10 loadbang;\n#X msg 300 70 add " + label +
         " 5;\n#X connect 11 0 12 0;\n#X connect 12 0 1 0;\n";
}

void in_every_pd(void (*body)(ScriptedPd&)) {
  const auto run = [body](const char* program) {
    ScriptedPd pd(program);
    pd.folder().write("voice.pd", voice_source());
    pd.folder().write("pair.pd",
                      patch_source("#X obj 10 100 voice 1 \\$1;\n#X obj 10 150 voice 2 \\$1;\n"));
    pd.folder().write("choir.pd", patch_source("#X obj 10 100 clone -s 1 voice 2 \\$1;\n"));
    body(pd);
  };
  SUBCASE("libpd") { run(nullptr); }
  if (DISCERN_SANITIZED != 0) return;
  SUBCASE("the system's Pd") { run(system_pd); }
  SUBCASE("the newest Pd") { run(newest_pd_program); }
}

void open_with(ScriptedPd& pd, const std::string& lines) {
  pd.folder().write("test.pd", patch_source(lines));
  pd.open();
}

// One object, at 10 100.
void open_one(ScriptedPd& pd, const std::string& typed) {
  open_with(pd, "#X obj 10 100 " + typed + ";\n");
}

// The newest Pd pastes through its window's clipboard, which has a test of its own.
bool can_paste(const ScriptedPd& pd) { return pd.program() != newest_pd_program; }

bool holds_lines(const ScriptedPd& pd) {
  return pd.folder().read("test.pd").find("discern-state") != std::string::npos;
}

constexpr const char* all_examples = "all examples";
constexpr const char* teach_two = "a-1 add p 1; a-2 add q 2";
constexpr const char* two_taught = "a-1 p, a-2 q";
// Each holds the voices a-1 and a-2.
constexpr std::array containers{"pair a", "clone -s 1 voice 2 a", "choir a"};

}  // namespace

EVERY_PD_TEST("four copies, nested copies and voices keep their own lessons in the parent") {
  open_with(
      pd,
      "#X obj 10 100 voice 1 a;\n#X obj 10 130 voice 2 a;\n#X obj 10 160 voice 3 a;\n"
      "#X obj 10 160 voice 4 a, f 20;\n#X obj 10 190 pair b;\n#X obj 10 220 clone voice 3 c;\n"
      "#X obj 10 250 clone -s 5 voice 2 d;\n#X obj 10 280 clone choir 2;\n"
      "#N canvas 0 50 450 300 sub 0;\n#X obj 10 10 voice 1 e;\n#X obj 10 40 choir f;\n"
      "#X restore 10 310 pd sub;\n");
  std::string taught;
  for (const char* voice : {"0-1", "0-2", "1-2", "a-1", "a-2", "a-3", "a-4", "b-1", "b-2", "c-0",
                            "c-2", "d-5", "d-6", "e-1", "f-1", "f-2"}) {
    pd.send(text(voice, " add of-", voice, " 1"));
    append_text(taught, taught.empty() ? "" : ", ", voice, " of-", voice);
  }
  pd.save().reopen().expect(all_examples, taught);
  pd.save().reopen().expect(all_examples, taught);
  pd.edit("vis 1, map 1, editmode 1, selectall, cut").expect(all_examples, "");
  pd.edit("undo").expect(all_examples, taught);
  pd.save().reopen().expect(all_examples, taught).play();
  CHECK(pd.folder().read("voice.pd") == voice_source());
}

EVERY_PD_TEST("a copy of a container has its lessons, and then learns apart") {
  for (const std::string container : containers) {
    for (const std::string copying : {"copy, paste", "duplicate"}) {
      if (copying != "duplicate" && !can_paste(pd)) continue;
      INFO(container, ": ", copying);
      open_one(pd, container);
      pd.send(teach_two).select(10, 100).edit(copying);
      pd.expect(all_examples, "a-1 p, a-1 p, a-2 q, a-2 q");
      pd.send("a-1 add r 3").edit("undo").expect(all_examples, "a-1 p, a-1 r, a-2 q");
      const char* apart = "a-1 p, a-1 p, a-1 r, a-1 r, a-2 q, a-2 q, a-2 s";
      pd.send("a-2 add s 3").edit("redo").expect(all_examples, apart);
      pd.save().reopen().expect(all_examples, apart).play();
    }
  }
}

TEST_CASE("the newest Pd pastes containers with their lessons through the system's clipboard" *
          doctest::skip(DISCERN_SANITIZED != 0)) {
  const ScratchFolder folder;
  folder.write("voice.pd", voice_source());
  folder.write("test.pd", patch_source("#X obj 10 100 voice 1 a;\n"
                                       "#X obj 10 150 clone -s 2 voice 1 a;\n"));
  PdWindow pd;
  const PdWindow::Window window = pd.open(folder.path_of("test.pd"));
  pd.send("a-1 add p 1");
  pd.send("a-2 add q 2");
  for (const char* command : {"editmode 1", "selectall", "copy", "paste"}) {
    pd.send(text(window, " ", command));
    pd.run(10);
  }
  pd.take_console();
  pd.send("a-1 examples");
  pd.send("a-2 examples");
  CHECK(pd.take_console() ==
        std::vector<std::string>{"seen: a-1 p", "seen: a-1 p", "seen: a-2 q", "seen: a-2 q"});
}

EVERY_PD_TEST("undoing the cut of a container brings back all that it had learnt") {
  for (const std::string container : containers) {
    INFO(container);
    open_one(pd, container);
    pd.send("a-1 add p 1").select(10, 100).edit("cut").edit("undo").expect(all_examples, "a-1 p");
    pd.send("a-2 add q 2").edit("redo").expect(all_examples, "");
    pd.edit("undo").expect(all_examples, two_taught);
    if (can_paste(pd))
      pd.select(10, 100).edit("cut").edit("paste").expect(all_examples, two_taught);
    pd.save().reopen().expect(all_examples, two_taught).play();
  }
}

EVERY_PD_TEST("retyping a container's arguments keeps its lessons, through undo and redo") {
  for (const std::string container : containers) {
    INFO(container);
    open_one(pd, container);
    pd.send(teach_two).retype(10, 100, container.substr(0, container.size() - 1) + "b");
    pd.expect(all_examples, "b-1 p, b-2 q");
    pd.send("b-1 add r 3").edit("undo").expect(all_examples, "a-1 p, a-1 r, a-2 q");
    pd.send("a-2 add s 3").edit("redo").expect(all_examples, "b-1 p, b-1 r, b-2 q, b-2 s");
    pd.save().reopen().expect(all_examples, "b-1 p, b-1 r, b-2 q, b-2 s").play();
  }
}

EVERY_PD_TEST("a new copy in the place of a deleted one starts from the abstraction's file") {
  open_one(pd, "voice 1 a");
  pd.send("a-1 add p 1").edit("clear, obj 10 100 voice 1 a").expect(all_examples, "").play();
}

EVERY_PD_TEST("voices that get no number keep their own lessons") {
  open_with(pd,
            "#X obj 10 100 clone -x voice 3 0 a;\n#X obj 10 150 clone -x voice 2 0 b;\n"
            "#X obj 200 40 r a;\n#X obj 300 40 r b;\n#X connect 3 0 1 0;\n#X connect 4 0 2 0;\n");
  pd.send("a 0 add p 1, 2 add q 1; b 1 add r 1");
  const auto check = [&] {
    pd.expect("a 0 examples", "a-0 p").expect("a 1 examples", "").expect("a 2 examples", "a-0 q");
    pd.expect("b 0 examples", "").expect("b 1 examples", "b-0 r");
  };
  pd.save().reopen();
  check();
  pd.select(10, 100).edit("cut").edit("undo");
  check();
  pd.folder().write("edited.pd", voice_source());
  pd.send("pd open edited.pd " + pd.folder().path());
  pd.send("pd-edited.pd savetofile voice.pd " + pd.folder().path() + " 1");
  check();
  pd.save().reopen();
  check();
  pd.play();
}

EVERY_PD_TEST("voices that are added at load time keep their lessons") {
  if (pd.program() == system_pd) return;  // Pd 0.53 has no `resize`
  open_with(pd,
            "#X obj 10 100 clone voice 1 a;\n#X obj 10 150 clone voice 1 b;\n"
            "#X obj 200 10 loadbang;\n#X msg 200 40 resize 3;\n#X obj 300 10 r b;\n"
            "#X connect 3 0 4 0;\n#X connect 4 0 2 0;\n#X connect 5 0 2 0;\n");
  const char* taught = "a-0 p, b-0 q, b-1 r, b-2 s";
  pd.send("a-0 add p 1; b-0 add q 1; b-1 add r 1; b-2 add s 1");
  pd.save().reopen().expect(all_examples, taught);
  pd.send("b resize 1").send("b resize 3").expect(all_examples, taught);
  pd.save().play();
  // Without its neighbour, the second [clone] must still have them.
  pd.open().select(10, 100).edit("cut").expect(all_examples, "b-0 q, b-1 r, b-2 s");
  pd.save().reopen().expect(all_examples, "b-0 q, b-1 r, b-2 s").play();
  pd.folder().write("voice.pd", voice_source("40 120 discern.knn"));
  pd.open().expect(all_examples, "b-0 q, b-1 r, b-2 s").play();
}

EVERY_PD_TEST("saving the abstraction's file leaves taught copies alone, and others follow it") {
  for (const std::string container : containers) {
    for (const std::string box :
         {"10 100 discern.knn", "40 120 discern.knn", "10 100 discern.tree"}) {
      INFO(container, ": ", box);
      pd.folder().write("voice.pd", voice_source());
      pd.folder().write("edited.pd", voice_source(box));
      open_with(pd, text("#X obj 10 100 ", container, ";\n#X obj 10 150 voice 3 a;\n"));
      pd.send("pd open edited.pd " + pd.folder().path());
      pd.send("pd-edited.pd obj 300 10 r edited, connect 11 0 1 0; edited add new 1");
      pd.send(teach_two).send("pd-edited.pd savetofile voice.pd " + pd.folder().path() + " 1");
      const char* lessons = "a-1 p, a-2 q, a-3 new";
      pd.expect("a-1 examples; a-2 examples; a-3 examples", lessons);
      pd.save().reopen().expect("a-1 examples; a-2 examples; a-3 examples", lessons).play();
    }
  }
}

EVERY_PD_TEST("a lesson finds its box after the abstraction's file has been edited") {
  open_one(pd, "pair a");
  pd.send(teach_two).save().play();
  for (const std::string box :
       {"40 120 discern.knn", "10 100 discern.tree", "40 120 discern.linear"}) {
    INFO(box);
    pd.folder().write("voice.pd", voice_source(box));
    pd.open().expect(all_examples, two_taught).play();
  }
}

EVERY_PD_TEST("a box that is moved, and made the newest in its file, gets its own lesson") {
  pd.folder().write("some.pd",
                    patch_source("#X obj 10 100 voice 1 a;\n#X obj 10 150 voice 2 a;\n"));
  open_one(pd, "some");
  pd.send(teach_two).save().play();
  pd.folder().write("some.pd", patch_source("#X obj 10 150 voice 2 a;\n#X obj 10 50 voice 1 a;\n"));
  pd.open().expect(all_examples, two_taught).play();
}

EVERY_PD_TEST("a lesson whose box has gone from the abstraction is reported") {
  pd.folder().write("emptied.pd", voice_source());
  open_with(pd, "#X obj 10 100 voice 1 a;\n#X obj 10 150 emptied 2 a;\n");
  pd.send("a-2 add p 1").save().play();
  pd.folder().write("emptied.pd", patch_source(""));
  pd.open().expect(all_examples,
                   "error: discern: the patch holds 1 lesson for boxes that its abstractions or "
                   "[clone]s no longer have. Saving it drops them; 'recover' lists the backups");
  pd.play();
}

EVERY_PD_TEST("a copy that is edited and saved gives its lesson to untouched copies alone") {
  pd.folder().write("voice.pd",
                    voice_source("10 100 discern.knn", "#X obj 300 10 namecanvas canvas-\\$1;\n"));
  open_with(pd, "#X obj 10 100 pair a;\n#X obj 10 150 voice 3 a;\n");
  const char* lessons = "a-1 p, a-2 q, a-3 p";
  pd.send(teach_two).send("canvas-1 menusave").expect(all_examples, lessons);
  pd.save().reopen().expect(all_examples, lessons).play();
}

EVERY_PD_TEST("an untouched copy adds nothing to its parent, and follows the abstraction's file") {
  for (const std::string container : containers) {
    INFO(container);
    pd.folder().write("voice.pd", voice_source("10 100 discern.knn", own_lesson("old")));
    open_one(pd, container);
    pd.expect(all_examples, "a-1 old, a-2 old").send("all wait, 5, status");
    pd.select(10, 100).edit("cut").edit("undo").save().play();
    CHECK_FALSE(holds_lines(pd));
    pd.open().send("a-2 add q 2").save().play();
    pd.folder().write("voice.pd", voice_source("10 100 discern.knn", own_lesson("new")));
    pd.open().expect(all_examples, "a-1 new, a-2 new, a-2 q").play();
  }
}

// Pd does not close a patch while it, or an abstraction in it, is marked as unsaved.
EVERY_PD_TEST("teaching marks the parent as unsaved, and not the abstraction") {
  for (const std::string container : containers) {
    INFO(container);
    open_one(pd, container);
    pd.send(teach_two).edit("menuclose 0").expect(all_examples, two_taught);
    pd.save().edit("menuclose 0").open().expect(all_examples, two_taught);
    pd.edit("menuclose 0").open().expect(all_examples, two_taught).play();
  }
}

EVERY_PD_TEST("a front end inside an abstraction keeps the settings sent to it") {
  pd.folder().write("hand.pd", patch_source("#X obj 10 100 discern.gesture -points 5;\n"
                                            "#X obj 10 40 r \\$1;\n#X obj 10 150 print seen;\n"
                                            "#X connect 2 0 1 0;\n#X connect 1 2 3 0;\n"));
  open_with(pd, "#X obj 10 100 hand left;\n#X obj 10 150 hand right;\n");
  pd.send("left points 7").save().reopen().select(10, 100).edit("cut").edit("undo");
  pd.expect("left points", "param points 7").expect("right points", "param points 5").play();
}

EVERY_PD_TEST("a patch without a box of the library is saved as it is without the library") {
  const std::string canvas = "#N canvas 0 50 450 300 12;\n";
  pd.folder().write("plain.pd", canvas + "#X obj 10 10 inlet;\n");
  const std::string plain = canvas +
                            "#X obj 10 10 plain 1;\n#X obj 10 40 clone plain 2;\n"
                            "#N canvas 0 50 450 300 sub 0;\n#X obj 10 10 plain;\n"
                            "#X restore 10 70 pd sub;\n";
  pd.folder().write("other.pd", plain);
  open_one(pd, "choir a");
  pd.send(teach_two).send("pd open other.pd " + pd.folder().path());
  pd.send("pd-other.pd menusave, menuclose 1").play();
  CHECK(pd.folder().read("other.pd") == plain);
}

TEST_CASE("without the library, the lines of a container harm nothing") {
  ScriptedPd pd(nullptr);
  pd.folder().write("voice.pd", voice_source());
  open_with(pd,
            "#X obj 10 70 text define -k notes;\n#A set precious;\n#X obj 10 100 voice 1 a;\n"
            "#X obj 10 130 loadbang;\n#X msg 10 160 0 \\; pd quit;\n#X obj 10 190 text get notes;\n"
            "#X obj 10 220 print kept;\n#X connect 4 0 5 0;\n#X connect 5 0 6 0;\n");
  pd.send("a-1 add p 1").save().play();
  REQUIRE(holds_lines(pd));
  pd.folder().write("test.pd", pd.folder().read("test.pd") + "#X connect 3 0 4 0;\n");
  const ChildResult bare = run_child({system_pd, "-noprefs", "-nostdpath", "-batch", "-nosound",
                                      "-nrt", "-stderr", pd.folder().path_of("test.pd")});
  INFO(bare.output);
  CHECK(bare.status == 0);
  CHECK(bare.output.find("kept: symbol precious") != std::string::npos);
}

}  // namespace discern::testing
