// The Play tutorials on sounds, and the one on concerts, do what their steps say.
#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>

#include "core/base/error.hpp"
#include "core/formats/files/file.hpp"
#include "tests/pd/open_tutorial.hpp"
#include "tests/pd/shipped_patch.hpp"

namespace discern::testing {
namespace {

using AnswerWords = std::vector<std::string>;

// A tutorial in its window, with the answers of its learner printed.
class WiredTutorial : public OpenTutorial {
 public:
  WiredTutorial(PdWindow& pd, const std::string& name, const char* learner = " discern.sound~",
                const std::vector<int>& outlets = {0, 2})
      : OpenTutorial(pd, name), pd_(pd) {
    if (name.starts_with("/")) return;  // a copy was saved with these boxes
    const int number = box(learner).number;
    pd_.send(window() + " obj 2000 0 print answer");
    pd_.send(window() + " obj 2000 30 r to-learner");
    for (const int outlet : outlets)
      pd_.send(text(window(), " connect ", number, " ", outlet, " ", box_count(), " 0"));
    pd_.send(text(window(), " connect ", box_count() + 1, " 0 ", number, " 0"));
  }

  // For a slider or a row of radio buttons.
  void click_along(const char* words, int pixels) { pd_.click(window(), box(words).at(pixels, 8)); }

  // Records some sounds of the stand-in in a row of the panel.
  void record(int row, const char* sound, int milliseconds) {
    click_in_panel(text("record", row));
    for (int time = 0; time < 3; ++time) play(sound, milliseconds);
    click_in_panel(text("record", row));
  }

  // Returns the path of the copy.
  std::string save_as_and_close() {
    pd_.send(text(window(), " savetofile mine.pd ", pd_.home().path()));
    pd_.close(window());
    return pd_.home().path_of("mine.pd");
  }

  // Lets a lesson be played and learnt.
  void learn(int milliseconds, const std::string& wait = "wait") {
    pd_.run(milliseconds);
    pd_.send("to-learner " + wait);
    take_answers();
  }

  AnswerWords play(const char* words, int milliseconds = 400) {
    click(words);
    pd_.run(milliseconds);
    return take_answers();
  }

  // Also checks that there has been no error.
  AnswerWords take_answers() {
    AnswerWords answers;
    for (const std::string& line : pd_.take_console()) {
      CHECK_MESSAGE(!line.starts_with("error"), line);
      if (line.starts_with("answer: ") && line.find("status") == std::string::npos)
        answers.push_back(line.substr(line.rfind(' ') + 1));
    }
    return answers;
  }

  // Follows the button to the next tutorial.
  void check_next(const std::string& title) {
    click("next:");
    pd_.await_text(pd_.windows().back(), title);
    take_answers();
  }

 private:
  PdWindow& pd_;
};

void check_drums_named(WiredTutorial& patch) {
  CHECK(patch.play("symbol kick") == AnswerWords{"kick"});
  CHECK(patch.play("symbol snare") == AnswerWords{"snare"});
  CHECK(patch.play("symbol hat") == AnswerWords{"hat"});
}

AnswerWords in_order(AnswerWords answers) {
  std::ranges::sort(answers);
  return answers;
}

}  // namespace

WINDOW_TEST("play 1: drums are taught at a click or from the panel, and play a sampler by level") {
  PdWindow pd;
  WiredTutorial patch(pd, "play-1-drums");
  patch.click("empty teach");
  pd.await_sound();
  patch.learn(3200);
  patch.await_text("trained");
  check_drums_named(patch);
  AnswerWords groove = patch.play("groove groove", 1100);
  groove.resize(4);
  CHECK(groove == AnswerWords{"kick", "hat", "snare", "hat"});
  patch.click("groove groove");

  // From here on only the sampler is heard. The stand-in's own hits differ by up to 6 dB, and
  // the slider takes off more than 12.
  patch.click("$0-hear");
  pd.await_silence();
  patch.play("symbol kick");
  const double hard = pd.take_loudest();
  patch.click("$0-strength");
  pd.await_silence();
  patch.play("symbol kick");
  const double soft = pd.take_loudest();
  CHECK(soft > 50);
  CHECK(hard > soft + 6);

  // The stand-in plays the part of the user, who teaches the rows other sounds.
  patch.click_along("$0-strength", 95);
  patch.click("$0-microphone");
  CHECK(patch.play(" clear;").empty());
  int row = 0;
  for (const char* sound : {"symbol hat", "symbol kick", "symbol snare"})
    patch.record(row++, sound, 400);
  patch.learn(100);
  CHECK(patch.play("symbol hat") == AnswerWords{"kick"});

  WiredTutorial copy(pd, patch.save_as_and_close());
  copy.click("empty teach");
  copy.learn(3200);
  CHECK(copy.play("symbol kick") == AnswerWords{"snare"});
  copy.check_next("Play 2*");
}

WINDOW_TEST("play 2: each held sound is named, and holds a chord until it ends") {
  PdWindow pd;
  WiredTutorial patch(pd, "play-2-held-sounds");
  patch.click("empty teach");
  pd.await_sound();
  patch.learn(7200);
  patch.click("$0-hear");
  for (const std::string sound : {"oo", "ah", "sss"}) {
    pd.await_silence();
    CHECK(patch.play(("symbol " + sound).c_str(), 900) == AnswerWords{sound, "silent"});
    CHECK(pd.take_loudest() > 60);
  }
  pd.await_silence();

  patch.click("$0-microphone");
  patch.click(" clear;");
  int row = 0;
  for (const char* sound : {"symbol sss", "symbol oo"}) patch.record(row++, sound, 900);
  patch.learn(100);
  CHECK(patch.play("symbol sss", 900) == AnswerWords{"oo", "silent"});
  patch.check_next("Play 3*");
}

WINDOW_TEST("play 7: the files that it writes are read as a lesson") {
  PdWindow pd;
  WiredTutorial patch(pd, "play-7-sound-folder");
  patch.click("write\\ and\\ read");
  pd.await_sound();
  patch.learn(3500);
  for (const char* label : {"kick", "snare", "hat"}) {
    const std::filesystem::directory_iterator files(
        pd.home().path_of(text("discern-tutorials/sounds/", label)));
    CHECK(std::distance(begin(files), end(files)) == 3);
  }
  patch.click("$0-hear");
  pd.await_silence();
  check_drums_named(patch);
  CHECK(pd.take_loudest() > 60);

  // The dialog is cancelled, which loses nothing.
  patch.click("choose\\ a\\ folder");
  patch.click("$0-microphone");
  check_drums_named(patch);
  patch.check_next("Play 8*");
}

WINDOW_TEST("play 8: each voice learns, loses and saves a lesson of its own") {
  PdWindow pd;
  WiredTutorial patch(pd, "play-8-voices", " clone -s", {1});
  patch.click("empty teach");
  pd.await_sound();
  patch.learn(2400, "all wait");
  patch.click("$0-hear");
  pd.await_silence();
  CHECK(in_order(patch.play("symbol kick")) == AnswerWords{"boom", "don", "doum"});
  CHECK(pd.take_loudest() > 60);

  patch.click_along("hradio", 30);
  patch.click("$0-clear");
  CHECK(in_order(patch.play("symbol snare")) == AnswerWords{"bap", "ka"});
  patch.click("$0-undo");
  patch.learn(0, "all wait");
  CHECK(in_order(patch.play("symbol snare")) == AnswerWords{"bap", "ka", "tek"});

  patch.click("empty microphones");
  patch.click("$0-panel");
  const PdWindow::Window voice = pd.windows().back();
  pd.await_text(voice, "doum");
  pd.send(voice + " vis 0");

  WiredTutorial copy(pd, patch.save_as_and_close(), " clone -s", {1});
  copy.learn(0, "all wait");
  CHECK(in_order(copy.play("symbol kick")) == AnswerWords{"boom", "don", "doum"});
  copy.check_next("Play 9*");
}

WINDOW_TEST("play 9: reject says far, each song has its file, and a lost lesson is recovered") {
  PdWindow pd;
  WiredTutorial patch(pd, "play-9-concert", " discern.knn");
  const std::string shipped = read_file(shipped_path("tutorials/play-9-concert.pd"));
  const auto answer_after = [&](const char* pose) {
    patch.learn(0);
    return patch.play(pose, 0);
  };
  CHECK(answer_after(" 0.25 0.3;") == AnswerWords{"open"});
  pd.await_sound();
  CHECK(answer_after(" 0.95 0.95;") == AnswerWords{"point"});

  patch.click(" evaluate;");
  patch.await_text("4 fist open");
  patch.click("$0-correct");
  patch.click(" evaluate;");
  patch.await_text("100 % right");

  patch.click("reject 0.05");
  pd.await_silence();
  CHECK(answer_after(" 0.95 0.95;") == AnswerWords{"far"});
  patch.await_text("far");
  pd.run(100);
  CHECK(pd.take_loudest() < 20);
  CHECK(answer_after(" 0.5 0.75;") == AnswerWords{"point"});

  patch.click_along("hradio", 30);
  CHECK(answer_after(" 0.5 0.75;") == AnswerWords{"up"});
  patch.click("hradio");
  CHECK(answer_after(" 0.5 0.75;") == AnswerWords{"point"});

  patch.click("$0-lose");
  CHECK(answer_after(" 0.5 0.75;") == AnswerWords{"untrained"});
  patch.learn(2100);
  patch.click(" recover;");
  patch.await_text("*concert-1* 30");
  patch.click("$0-recover");
  CHECK(answer_after(" 0.5 0.75;") == AnswerWords{"point"});
  patch.check_next("Understand 1*");
  CHECK(read_file(shipped_path("tutorials/play-9-concert.pd")) == shipped);

  // The patch was saved before this edit, so only the song's file can hold it.
  patch.click_along("hradio", 30);
  pd.send("to-learner relabel up sky");
  patch.learn(0);
  pd.close(patch.window());
  WiredTutorial copy(pd, pd.home().path_of("discern-tutorials/concert-1.pd"), " discern.knn");
  copy.click_along("hradio", 30);
  copy.learn(0);
  CHECK(copy.play(" 0.5 0.75;", 0) == AnswerWords{"sky"});

  // These are the messages that MIDI input becomes.
  copy.click(" pd board;");
  pd.click(pd.windows().back(), box_in(copy.box(" pd board;"), "$0-midi").at(8, 8));
  pd.send("#pgmin 1 1");
  copy.learn(0);
  pd.send("#ctlin 1 64 1");
  pd.send("#ctlin 2 95 1");
  const AnswerWords answers = copy.take_answers();
  REQUIRE(answers.size() == 2);
  CHECK(answers.back() == "point");
}

}  // namespace discern::testing
