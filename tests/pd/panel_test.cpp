// [discern.panel], worked with the mouse and the keyboard in a real Pd.
#include <doctest/doctest.h>

#include <functional>

#include "core/base/error.hpp"
#include "tests/pd/pd_window.hpp"
#include "tests/pd/shipped_patch.hpp"

namespace discern::testing {
namespace {

// The learner takes messages from `in`. `hit-0` and `hit-1` play two drums, and `move-0` and
// `move-1` send a hand out and back along two axes. With `stream` on, the hand's place is sent.
// `spelt` takes the bytes of a label, which is then taught and answered.
std::string panel_patch(const std::string& learner, const std::string& arguments) {
  return text("#N canvas 0 0 900 600 12;\n#X declare -lib discern;\n#X obj 500 10 ", learner,
              ";\n#X obj 0 0 discern.panel ", arguments, R"(;
#X obj 500 40 r in;
#X obj 500 70 print answer;
#X obj 500 100 r hit-0;
#X obj 500 130 vline~;
#X obj 500 160 osc~ 120;
#X obj 500 190 *~;
#X obj 600 100 r hit-1;
#X obj 600 130 vline~;
#X obj 600 160 noise~;
#X obj 600 190 *~;
#X obj 500 220 r move-0;
#X obj 500 250 line 0 5;
#X obj 600 220 r move-1;
#X obj 600 250 line 0 5;
#X obj 700 220 r stream;
#X obj 700 250 metro 10;
#X obj 500 280 f;
#X obj 500 310 pack f f;
#X obj 500 340 r spelt;
#X obj 500 370 list tosymbol;
#X msg 500 400 clear \, add \$1 0 \, add other 1 \, 0;
#X connect 20 0 21 0;
#X connect 21 0 22 0;
#X connect 22 0 0 0;
#X connect 0 3 1 0;
#X connect 1 0 0 0;
#X connect 2 0 0 0;
#X connect 0 0 3 0;
#X connect 4 0 5 0;
#X connect 5 0 7 1;
#X connect 6 0 7 0;
#X connect 8 0 9 0;
#X connect 9 0 11 1;
#X connect 10 0 11 0;
#X connect 12 0 13 0;
#X connect 14 0 15 0;
#X connect 16 0 17 0;
#X connect 17 0 18 0;
#X connect 13 0 18 1;
#X connect 18 0 19 0;
#X connect 15 0 19 1;
#X connect 19 0 0 0;
)",
              learner == "discern.regress" ? "#X connect 1 1 0 1;\n" : "",
              learner == "discern.sound~" ? "#X connect 7 0 0 0;\n#X connect 11 0 0 0;\n" : "");
}

// That patch in a window. Rows count from the top of the page.
class OpenPanel {
 public:
  // From the left, in pixels.
  enum Column { record = 16, name = 40, count = 165, correct = 340, remove = 392 };
  enum Button {
    new_class = 16,
    undo = 112,
    redo = 171,
    what_next = 230,
    back = 336,
    forward = 402
  };

  OpenPanel(const std::string& learner, const std::string& arguments,
            const char* program = newest_pd_program)
      : pd(program) {
    folder_.write("mine.pd", panel_patch(learner, arguments));
    window_ = pd.open(folder_.path_of("mine.pd"));
    await_answer("untrained");
  }

  void click(PdWindow::Pixel place) { pd.click(window_, place); }
  void click(Column column, int row) { click({column, 80 + 22 * row}); }
  void click(Button button) { click({button, 259}); }

  void type_name(int row, const std::string& typed) {
    click(name, row);
    std::string keys = window_;
    for (const char key : typed + '\n') append_text(keys, " key 1 ", static_cast<int>(key), " 0,");
    pd.send(keys);
  }

  void await(Column column, int row, const std::string& pattern) {
    pd.await_box(window_, {column, 75 + 22 * row}, pattern);
  }
  void await_answer(const std::string& pattern) { pd.await_box(window_, {14, 20}, pattern); }
  void await_advice(const std::string& pattern) { pd.await_box(window_, {8, 277}, pattern); }
  void await_text(const std::string& pattern) { pd.await_text(window_, pattern); }
  // The latest from the learner's first outlet. No error may have come meanwhile.
  std::string take_output() {
    std::string latest;
    for (const std::string& line : pd.take_console()) {
      CHECK_MESSAGE(!line.starts_with("error"), line);
      if (line.starts_with("answer: ")) latest = line.substr(line.find(' ') + 1);
    }
    return latest;
  }
  void await_trained() {
    pd.send("in wait");
    await_text("trained");
  }

  void save_and_reopen() {
    pd.send(window_ + " menusave");
    pd.close(window_);
    window_ = pd.open(folder_.path_of("mine.pd"));
    await_trained();
  }

  void check_no_errors() { take_output(); }

  PdWindow pd;

 private:
  ScratchFolder folder_;
  PdWindow::Window window_;
};

// `play` gives one input of class 0 or 1, and a take is `per_take` of them.
void check_whole_lesson(OpenPanel& panel, int per_take, const std::function<void(int)>& play) {
  const auto check_answer = [&](int which, const char* label) {
    play(which);
    panel.await_answer(label);
    CHECK(panel.take_output() == text("symbol ", label));
  };
  for (const int row : {0, 1}) {
    panel.click(OpenPanel::record, row);
    panel.await_answer("recording");
    for (int i = 0; i < per_take; ++i) play(row);
    panel.click(OpenPanel::record, row);
    panel.await(OpenPanel::count, row, text(per_take));
  }
  panel.await_trained();
  check_answer(1, "second");
  check_answer(0, "first");

  panel.click(OpenPanel::correct, 1);
  panel.await(OpenPanel::count, 1, text(per_take + 1));
  panel.click(OpenPanel::undo);
  panel.await(OpenPanel::count, 1, text(per_take));

  panel.type_name(0, "mine");
  panel.await_answer("mine");
  panel.click(OpenPanel::undo);
  panel.await(OpenPanel::name, 0, "first");
  panel.click(OpenPanel::redo);
  panel.await(OpenPanel::name, 0, "mine");

  // The arguments' rows come first.
  panel.save_and_reopen();
  panel.await(OpenPanel::name, 2, "mine");
  panel.await(OpenPanel::count, 2, text(per_take));
  check_answer(1, "second");
  check_answer(0, "mine");
  panel.check_no_errors();
}

}  // namespace

WINDOW_TEST("the panel teaches, corrects and renames a classifier, and a saved patch keeps it") {
  OpenPanel panel("discern", "first second");
  int lists = 0;
  check_whole_lesson(panel, 3, [&](int which) {
    ++lists;
    panel.pd.send(text("in list ", which + 0.01 * lists, " ", 0.01 * (lists % 3)));
  });
}

WINDOW_TEST("the panel teaches, corrects and renames hits, and a saved patch keeps them") {
  OpenPanel panel("discern.sound~", "first second");
  panel.await_text("DSP is off");
  panel.pd.send("pd dsp 1");
  panel.await_text("input");
  check_whole_lesson(panel, 2, [&](int which) {
    panel.pd.send(text("hit-", which, " 0.5 1 100, 0 120 101"));
    panel.pd.run(500);
  });
}

WINDOW_TEST("the panel teaches, corrects and renames gestures, and a saved patch keeps them") {
  OpenPanel panel("discern.motion", "first second");
  panel.await_text("no input");
  check_whole_lesson(panel, 1, [&](int which) {
    panel.pd.send("stream 1");
    panel.pd.run(500);
    panel.pd.send(text("move-", which, " 0, 1 400"));
    panel.pd.run(400);
    panel.pd.send(text("move-", which, " 0 400"));
    panel.pd.run(1000);
  });
}

WINDOW_TEST("the panel's sliders teach and correct [discern.regress], and a saved patch keeps it") {
  OpenPanel panel("discern.regress", "1");
  const PdWindow::Pixel record{16, 58};
  const PdWindow::Pixel add{98, 58};
  const auto slide_to = [&](double value) {
    panel.click({217 + static_cast<int>(189 * value), 78});
  };
  const auto output_for = [&](int input) {
    panel.await_trained();
    panel.pd.send(text("in list ", input));
    return std::stod(panel.take_output());
  };
  const auto near = [](double value) { return doctest::Approx(value).epsilon(0.03); };

  // The slider starts in the middle, which is taught though it was never moved.
  panel.pd.send("in list 0");
  panel.click(add);
  panel.await_text("1 example");
  slide_to(0.9);
  panel.click(record);
  panel.await_answer("recording");
  panel.pd.send("in list 10, list 10");
  panel.click(record);
  panel.await_text("3 examples");
  CHECK(output_for(0) == near(0.5));
  CHECK(output_for(10) == near(0.9));

  const double between = output_for(5);
  slide_to(0.1);
  panel.click(add);
  CHECK(output_for(5) < between - 0.1);
  panel.click(OpenPanel::undo);
  CHECK(output_for(5) == near(between));

  panel.save_and_reopen();
  panel.await_text("3 examples");
  CHECK(output_for(10) == near(0.9));

  panel.pd.send("in clear, list 1");
  panel.click({222, 58});  // the dice
  panel.click(add);
  const double thrown = output_for(1);
  panel.click({222, 58});
  panel.pd.send("in clear");
  panel.click(add);
  CHECK(output_for(1) != thrown);
  panel.check_no_errors();
}

WINDOW_TEST("the panel pages through 40 classes, follows messages and says what to teach next") {
  OpenPanel panel("discern.mindist", "");
  panel.click(OpenPanel::new_class);
  panel.click(OpenPanel::what_next);
  panel.await_advice("Record \"class1\" next*");
  panel.click(OpenPanel::remove, 0);

  std::string lesson = "in reset";
  for (int c = 0; c < 40; ++c) append_text(lesson, ", add c", c, " ", c, " 0");
  panel.pd.send(lesson);
  panel.await_text("1/5");
  panel.await(OpenPanel::name, 0, "c0");
  panel.click(OpenPanel::back);
  panel.await(OpenPanel::name, 7, "c39");
  panel.click(OpenPanel::remove, 6);
  panel.await(OpenPanel::name, 6, "c39");
  panel.pd.send("in relabel c39 last");
  panel.await(OpenPanel::name, 6, "last");
  panel.type_name(6, "c0");
  panel.await_advice("There is a class called \"c0\" already.");
  panel.await(OpenPanel::name, 6, "last");
  panel.click(OpenPanel::what_next);
  panel.await_advice("One take of \"c0\" is too little*");

  // Two of a's examples lie among b's, so 22 of 24 are right.
  lesson = "in clear";
  for (int i = 0; i < 12; ++i) {
    append_text(lesson, ", add a ", i < 10 ? i : 93 + i + 0.5, " ", i % 3, ", add b ", 100 + i, " ",
                i % 3);
  }
  panel.pd.send(lesson);
  panel.await_text("1/1");
  panel.await_trained();
  panel.click(OpenPanel::what_next);
  panel.await_advice("92 % right. \"a\" is taken for \"b\"*");
  panel.pd.send("in reject 0.1, wait, list 0 9000");
  panel.await_answer("far");
  panel.check_no_errors();
}

WINDOW_TEST("in the oldest and the newest Pd, the panel shows awkward labels as text") {
  // Each with its pattern, where ? is a space of another kind.
  const std::vector<std::pair<std::string, std::string>> labels{
      {"a b, c;", "a b, c;"},       {"$1#2", "$?1#2"},
      {"}[exit]{", "}\\[exit\\]{"}, {"\"a\\b\\", "\"a\\\\b\\\\"},
      {"empty", "empty*"},          {std::string(300, 'x'), std::string(18, 'x') + ">"}};
  for (const char* program : {system_pd, newest_pd_program}) {
    OpenPanel panel("discern.knn", "", program);
    for (const auto& [label, shown] : labels) {
      const std::string context = text(program, ": ", label);
      INFO(context);
      std::string bytes = "spelt";
      for (const char byte : label) append_text(bytes, " ", static_cast<int>(byte));
      panel.pd.send(bytes);
      panel.await_answer(shown);
    }
    panel.pd.send("in clear");
    panel.await_answer("untrained");
    panel.pd.send("in add a 0, add b 1, list 0");
    panel.await_answer("a");
    panel.type_name(0, "my $1");
    panel.await_answer("my $?1");
    panel.await(OpenPanel::name, 0, "my?$?1");
    panel.type_name(0, "7.0");
    panel.pd.send("in relabel 7 number");
    panel.await(OpenPanel::name, 0, "number");
    panel.check_no_errors();
  }
}

}  // namespace discern::testing
