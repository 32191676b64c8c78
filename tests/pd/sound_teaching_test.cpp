// How [discern.sound~] makes examples of a signal and of arrays.
#include <cmath>

#include "tests/pd/pd_test.hpp"
#include "tests/support/musician.hpp"

namespace discern::testing {
namespace {

// What the take says while these are played and once its copies are done.
std::string progress_of(Musician& box, const Sound& sound) {
  std::string said = box.play(sound).report_text("recording");
  const std::string later = box.send("wait").report_text("recording");
  return said + (said.empty() || later.empty() ? "" : ", ") + later;
}

}  // namespace

TEST_CASE("record takes so many hits and ends by itself, answering none of them") {
  Musician box;
  box.send("record snare 2");
  CHECK(
      progress_of(box, mix_strokes({{100, Voice::snare}, {500, Voice::snare}, {900, Voice::snare}},
                                   1400)) == "recording snare 1, recording snare 2");
  CHECK(box.durations_ms().size() == 2);
  CHECK(box.send("stop").outputs.empty());

  box.send("record hat");
  CHECK(box.play({{100, Voice::hat}}).answer().empty());
  box.send("through 1");
  CHECK(box.play({{100, Voice::snare}}).answer() == "snare");
  CHECK(box.send("stop").report_text("recorded") == "recorded hat 2");
}

TEST_CASE("a hit's recording ends when it has died away, at the next hit, or after a second") {
  Musician box;
  box.send("record any");
  box.play({{100, Voice::snare},
            {2000, Voice::bell},
            {2400, Voice::hat},
            {7000, Voice::bell},
            {12'000, Voice::bell, 0}});
  box.send("stop");
  const std::vector<double> durations = box.durations_ms();
  REQUIRE(durations.size() == 4);
  // Each has 40 ms of lead. The snare falls by 50 dB in 115 ms.
  CHECK(std::abs(durations[0] - 40 - 115) < 25);
  CHECK(std::abs(durations[1] - 40 - 400) < 5);
  CHECK(std::abs(durations[3] - 40 - 1000) < 5);
}

TEST_CASE("a faint tick before, within or after a ringing hit is no example") {
  Musician box("-threshold 20");
  box.send("record bell 2");
  const Reply heard = box.play({{100, Voice::hat, 0.006},
                                {600, Voice::bell},
                                {900, Voice::hat, 0.02},
                                {5000, Voice::hat, 0.0015},
                                {5500, Voice::bell},
                                {7000, Voice::bell, 0}});
  REQUIRE(heard.reports("onset").size() >= 4);
  const std::vector<double> durations = box.durations_ms();
  REQUIRE(durations.size() == 2);
  CHECK(std::ranges::min(durations) > 1000);
}

TEST_CASE("a room that sets in during a take is no hit and no note") {
  for (const bool is_held : {false, true}) {
    CAPTURE(is_held);
    Musician box(is_held ? "-mode held" : "");
    box.play(Sound(20'000));
    box.send("record it 1");
    Sound sound = mix_strokes({{2000, is_held ? Voice::hum : Voice::snare, 0.01}}, 3000);
    for (float& sample : sound) sample *= 50;
    box.play(sound);
    const std::vector<double> durations = box.durations_ms();
    REQUIRE(durations.size() == 1);
    CHECK(durations[0] < 500);
  }
}

TEST_CASE("a note is recorded from its start to its end, and a long one whole") {
  Musician box("-mode held");
  box.send("record hum 2");
  CHECK(progress_of(box, mix_strokes({{300, Voice::hum, 0.5, 700}, {2000, Voice::hum, 0.5, 9000}},
                                     12'000)) == "recording hum 1, recording hum 2");
  const std::vector<double> durations = box.durations_ms();
  REQUIRE(durations.size() == 3);
  CHECK(std::abs(durations[0] - 40 - 700) < 40);
  CHECK(std::abs(durations[1] + durations[2] - 80 - 9000) < 40);
  box.send("undo");
  CHECK(box.durations_ms().empty());
}

TEST_CASE("one undo takes back all the hits of a record, and no others") {
  Musician box;
  box.teach({Voice::kick});
  const std::string kicks = listed(box);
  box.teach({Voice::snare});
  const std::string both = listed(box);
  box.send("record snare");
  box.play({{100, Voice::hat}, {500, Voice::hat}, {900, Voice::hat}});
  box.send("stop, wait, undo");
  CHECK(listed(box) == both);
  box.send("undo");
  CHECK(listed(box) == kicks);
  box.send("redo");
  CHECK(listed(box) == both);
}

TEST_CASE("a sound that is held throughout is recorded from record to stop") {
  Musician box("-mode held");
  const Sound held = mix_strokes({{0, Voice::buzz, 0.5, 2000}}, 500);
  box.play(held);
  for (const char* message : {"record one", "record two"}) {
    box.send(message);
    box.play(held);
  }
  box.send("stop");
  const std::vector<double> durations = box.durations_ms();
  REQUIRE(durations.size() == 2);
  for (const double duration : durations) CHECK(std::abs(duration - 40 - 500) < 10);
}

TEST_CASE("a take survives a change of sample rate") {
  Musician box;
  box.send("record snare");
  box.play(mix_strokes({{100, Voice::snare}}, 180));
  box.set_rate(96'000);
  box.play({{100, Voice::snare}});
  CHECK(box.send("stop, wait").report_text("recorded") == "recorded snare 2");
  box.teach({Voice::kick, Voice::hat});
  CHECK(box.answers() == "kick, hat, snare");
}

TEST_CASE("a silent take is one error, and loses nothing") {
  for (const char* start : {"record kick 3", "ignore", "mode held, wait, record hum"}) {
    Musician box;
    box.teach({Voice::hat});
    const std::string taught = listed(box);
    box.play(Sound(1000));
    box.send(start);
    box.play(Sound(20'000));
    const Reply reply = box.send("stop");
    REQUIRE(reply.errors.size() == 1);
    CHECK(reply.errors[0].find("silent") != std::string::npos);
    CHECK(reply.figure("recorded") == 0);
    CHECK(listed(box) == taught);
  }
}

TEST_CASE("add makes an example of the latest hit, however long ago that was") {
  Musician box;
  check_refusal(box.send("add kick"), "no hit");
  for (const double rest_ms : {40, 500, 25'000}) {
    CAPTURE(rest_ms);
    const Sound sound = mix_strokes({{400, Voice::kick}, {800, Voice::snare}}, 800 + rest_ms);
    box.play(sound);
    const double id = box.send("add snare").report("added").number(0);
    box.send(text("toarray ", id, " clip, wait"));
    const Sound stored = Musician::array();
    const auto place =
        std::search(sound.begin(), sound.end(), stored.begin(), stored.end()) - sound.begin();
    CHECK(std::abs(static_cast<double>(place) / 44.1 - 760) < 2);
    CHECK(static_cast<double>(stored.size()) / 44.1 > 35 + std::min(rest_ms, 100.0));
  }
}

TEST_CASE("add corrects the answer to a hit") {
  Musician box;
  box.teach({Voice::kick, Voice::snare});
  box.play({{100, Voice::hat}});
  CHECK(box.send("add hat").transcript() == "4: added 6 hat 1");
  box.send("wait");
  CHECK(box.answers() == "kick, hat, snare");
}

TEST_CASE("add in reply to onset is refused, rather than given the sound before") {
  for (const bool is_held : {false, true}) {
    CAPTURE(is_held);
    Musician box(is_held ? "-mode held" : "");
    box.play({{100, is_held ? Voice::hum : Voice::kick}});
    box.on_output([&](const Output& output) {
      if (output.message.text() == "onset") box.feed_back("add later");
    });
    const Reply reply = box.play({{100, is_held ? Voice::buzz : Voice::snare}});
    REQUIRE(reply.errors.size() == 1);
    CHECK(reply.errors[0].find("only just begun") != std::string::npos);
    CHECK(box.durations_ms().empty());
  }
}

TEST_CASE("add in reply to a label is taken, even with the shortest window") {
  Musician box("-window 3");
  box.teach({Voice::snare});
  box.on_output([&](const Output& output) {
    if (output.message.text().ends_with("snare")) box.feed_back("add again");
  });
  CHECK(box.play({{100, Voice::snare}}).errors.empty());
  CHECK(box.durations_ms().size() == 4);
}

TEST_CASE("an array is cut as the same sound is live, in one step of undo") {
  const Sound sound =
      mix_strokes({{100, Voice::snare}, {700, Voice::kick}, {1500, Voice::hat}}, 2000);
  Musician box;
  box.send("record live");
  box.play(sound);
  box.send("stop");
  Musician::fill_array(sound);
  CHECK(box.send("add whole clip, wait").report_text("added") ==
        "added 3 whole 1, added 4 whole 2, added 5 whole 3");
  const std::vector<double> durations = box.durations_ms();
  for (std::size_t i = 0; i < 3; ++i) CHECK(std::abs(durations.at(i) - durations.at(i + 3)) < 8);
  box.send("undo");
  CHECK(box.durations_ms().size() == 3);
}

TEST_CASE("an array may be filled anew as soon as it is added, and may begin with its hit") {
  Musician box;
  for (const auto& [voice, label] :
       {std::pair{Voice::kick, "kick"}, {Voice::snare, "snare"}, {Voice::hat, "hat"}}) {
    Musician::fill_array(mix_strokes({{0, voice}}, voice == Voice::hat ? 30 : 2000));
    box.send(text("add ", label, " clip"));
  }
  CHECK(box.durations_ms().size() == 3);
  CHECK(box.answers() == "kick, hat, snare");
}

TEST_CASE("an array that is one hit is learnt, though it starts softer than it ends") {
  Sound swell = mix_strokes({{0, Voice::hum, 0.5, 300, 100}}, 300);
  for (std::size_t i = 0; i < swell.size(); ++i) {
    const double ms = static_cast<double>(i) / 44.1;
    swell[i] *= static_cast<float>(std::pow(10, ms < 100 ? ms / 50 - 2 : (100 - ms) / 150));
  }
  Musician box;
  Musician::fill_array(swell);
  CHECK(box.send("add stomp clip").transcript() == "4: added 0 stomp 1");
}

TEST_CASE("add makes an example of the latest note") {
  Musician box("-mode held");
  box.play({{100, Voice::hum}, {900, Voice::buzz, 0.5, 700}});
  CHECK(box.send("add buzz").transcript() == "4: added 0 buzz 1");
  CHECK(std::abs(box.durations_ms().at(0) - 40 - 700) < 40);
}

TEST_CASE("add takes more than the release of a note that is just longer than a part") {
  for (const double rest_ms : {300, 20'000}) {
    CAPTURE(rest_ms);
    Musician box("-mode held");
    box.play(mix_strokes({{100, Voice::hum, 0.5, 8050}}, 8150 + rest_ms));
    box.send("add hum, wait");
    CHECK(box.durations_ms().at(0) > 1000);
  }
}

TEST_CASE("a missing, silent or damaged array is one error") {
  Musician box;
  box.teach({Voice::hat});
  const std::string taught = listed(box);
  check_refusal(box.send("add kick nowhere"), "no array named 'nowhere'");
  check_refusal(box.send("toarray 0 absent"), "no array named 'absent'");
  check_refusal(box.send("toarray 9 clip"), "9");
  check_refusal(box.send("add kick clip"), "silent");
  Musician::fill_array(Sound(1000, NAN));
  check_refusal(box.send("add kick clip"), "finite");
  CHECK(listed(box) == taught);
}

TEST_CASE("toarray gives an example at Pd's sample rate") {
  Musician box;
  box.teach({Voice::snare});
  const double duration_ms = box.durations_ms().at(0);
  box.set_rate(96'000);
  box.send("toarray 0 clip");
  CHECK(std::abs(static_cast<double>(Musician::array().size()) / 96 - duration_ms) < 1);
}

}  // namespace discern::testing
