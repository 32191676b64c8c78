// The Play tutorials on sounds, and the one on concerts, do what their steps say.
#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>

#include "core/base/error.hpp"
#include "tests/pd/patch_file.hpp"
#include "tests/pd/shipped_patch.hpp"

namespace discern::testing {
namespace {

// A tutorial in its window, with the answers of its learner printed.
class WiredTutorial {
 public:
  using Answers = std::vector<std::string>;

  WiredTutorial(PdWindow& pd, const std::string& name, const char* learner,
                const std::vector<int>& outlets = {0, 2})
      : pd_(pd), file_(read_patch_file(name)), window_(open_and_listen(pd, name)) {
    const int box = box_in(file_, learner).number;
    pd_.send(window_ + " obj 2000 0 print answer");
    pd_.send(window_ + " obj 2000 30 r to-learner");
    for (const int outlet : outlets)
      pd_.send(text(window_, " connect ", box, " ", outlet, " ", file_.box_count, " 0"));
    pd_.send(text(window_, " connect ", file_.box_count + 1, " 0 ", box, " 0"));
  }

  void click(const char* words, int right = 8) {
    pd_.click(window_, box_in(file_, words).at(right, 8));
  }
  // Switches the record button of a row of the panel.
  void record(int row) { pd_.click(window_, box_in(file_, "discern.panel").at(16, 79 + 22 * row)); }
  void await_text(const std::string& pattern) { pd_.await_text(window_, pattern); }
  void save_as(const std::string& name) {
    pd_.send(text(window_, " savetofile ", name, " ", pd_.home().path()));
  }
  void close() { pd_.close(window_); }

  // Lets a lesson be played and learnt.
  void learn(int milliseconds, const std::string& wait = "wait") {
    pd_.run(milliseconds);
    pd_.send("to-learner " + wait);
    take_answers();
  }

  Answers play(const char* words, int milliseconds = 400) {
    click(words);
    pd_.run(milliseconds);
    return take_answers();
  }

  // Also checks that there has been no error.
  Answers take_answers() {
    Answers answers;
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
  FileBox file_;
  PdWindow::Window window_;
};

using Heard = WiredTutorial::Answers;

void check_drums_named(WiredTutorial& patch) {
  CHECK(patch.play("symbol kick") == Heard{"kick"});
  CHECK(patch.play("symbol snare") == Heard{"snare"});
  CHECK(patch.play("symbol hat") == Heard{"hat"});
}

Heard sorted(Heard answers) {
  std::ranges::sort(answers);
  return answers;
}

}  // namespace

WINDOW_TEST("play 1: drums are taught at a click or from the panel, and play a sampler by level") {
  PdWindow pd;
  WiredTutorial patch(pd, "tutorials/play-1-drums.pd", " 100 discern.sound~");
  patch.click("empty teach");
  pd.await_sound();
  patch.learn(3200);
  check_drums_named(patch);
  Heard groove = patch.play("groove groove", 1100);
  groove.resize(4);
  CHECK(groove == Heard{"kick", "hat", "snare", "hat"});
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
  patch.click("$0-strength", 95);
  patch.click("$0-microphone");
  CHECK(patch.play(" clear;").empty());
  int row = 0;
  for (const char* sound : {"symbol hat", "symbol kick", "symbol snare"}) {
    patch.record(row);
    for (int hit = 0; hit < 3; ++hit) patch.play(sound);
    patch.record(row++);
  }
  patch.learn(100);
  CHECK(patch.play("symbol hat") == Heard{"kick"});
  patch.save_as("mine.pd");
  patch.close();

  WiredTutorial copy(pd, pd.home().path_of("mine.pd"), " 100 discern.sound~");
  copy.click("empty teach");
  copy.learn(3200);
  CHECK(copy.play("symbol kick") == Heard{"snare"});
  copy.check_next("Play 2*");
}

WINDOW_TEST("play 2: each held sound is named, and holds a chord until it ends") {
  PdWindow pd;
  WiredTutorial patch(pd, "tutorials/play-2-held-sounds.pd", " 100 discern.sound~");
  patch.click("empty teach");
  pd.await_sound();
  patch.learn(7200);
  patch.click("$0-hear");
  for (const std::string sound : {"oo", "ah", "sss"}) {
    pd.await_silence();
    CHECK(patch.play(("symbol " + sound).c_str(), 900) == Heard{sound, "silent"});
    CHECK(pd.take_loudest() > 60);
  }
  pd.await_silence();

  patch.click("$0-microphone");
  patch.click(" clear;");
  int row = 0;
  for (const char* sound : {"symbol sss", "symbol oo"}) {
    patch.record(row);
    for (int note = 0; note < 2; ++note) patch.play(sound, 900);
    patch.record(row++);
  }
  patch.learn(100);
  CHECK(patch.play("symbol sss", 900) == Heard{"oo", "silent"});
  patch.check_next("Play 3*");
}

WINDOW_TEST("play 7: the files that it writes are read as a lesson") {
  PdWindow pd;
  WiredTutorial patch(pd, "tutorials/play-7-sound-folder.pd", " 100 discern.sound~");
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
  WiredTutorial patch(pd, "tutorials/play-8-voices.pd", " clone -s", {1});
  patch.click("empty teach");
  pd.await_sound();
  patch.learn(2400, "all wait");
  patch.click("$0-hear");
  pd.await_silence();
  CHECK(sorted(patch.play("symbol kick")) == Heard{"boom", "don", "doum"});
  CHECK(pd.take_loudest() > 60);

  patch.click("hradio", 30);
  patch.click("$0-clear");
  CHECK(sorted(patch.play("symbol snare")) == Heard{"bap", "ka"});
  patch.click("$0-undo");
  patch.learn(0, "all wait");
  CHECK(sorted(patch.play("symbol snare")) == Heard{"bap", "ka", "tek"});

  patch.click("empty microphones");
  patch.click("$0-panel");
  const PdWindow::Window voice = pd.windows().back();
  pd.await_text(voice, "doum");
  pd.send(voice + " vis 0");
  patch.save_as("mine.pd");
  patch.close();

  WiredTutorial copy(pd, pd.home().path_of("mine.pd"), " clone -s", {1});
  copy.learn(0, "all wait");
  CHECK(sorted(copy.play("symbol kick")) == Heard{"boom", "don", "doum"});
  copy.check_next("Play 9*");
}

WINDOW_TEST("play 9: reject says far, each song has its file, and a lost lesson is recovered") {
  PdWindow pd;
  WiredTutorial patch(pd, "tutorials/play-9-concert.pd", " 75 discern.knn");
  const auto answer_after = [&](const char* pose) {
    patch.learn(0);
    return patch.play(pose, 0);
  };
  CHECK(answer_after(" 0.25 0.3;") == Heard{"open"});
  pd.await_sound();
  CHECK(answer_after(" 0.95 0.95;") == Heard{"point"});

  patch.click("reject 0.05");
  pd.await_silence();
  CHECK(answer_after(" 0.95 0.95;") == Heard{"far"});
  patch.await_text("far");
  pd.run(100);
  CHECK(pd.take_loudest() < 20);
  CHECK(answer_after(" 0.5 0.75;") == Heard{"point"});

  patch.click(" evaluate;");
  patch.await_text("4 fist open");
  patch.click("$0-correct");
  patch.click(" evaluate;");
  patch.await_text("100 % right");

  patch.click("hradio", 30);
  CHECK(answer_after(" 0.5 0.75;") == Heard{"up"});
  patch.click("hradio");
  CHECK(answer_after(" 0.5 0.75;") == Heard{"point"});

  patch.click("$0-lose");
  CHECK(answer_after(" 0.5 0.75;") == Heard{"untrained"});
  patch.learn(2100);
  patch.click(" recover;");
  patch.await_text("*concert-1* 30");
  patch.click("$0-recover");
  CHECK(answer_after(" 0.5 0.75;") == Heard{"point"});
  patch.check_next("Understand 1*");
  patch.close();

  for (const char* file : {"song-1.json", "song-2.json"})
    CHECK(std::filesystem::exists(pd.home().path_of(text("discern-tutorials/", file))));
}

}  // namespace discern::testing
