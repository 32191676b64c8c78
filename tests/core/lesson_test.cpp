#include "core/formats/native/lesson.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <random>

#include "core/formats/document.hpp"
#include "core/methods/planes/plane_model.hpp"
#include "core/signal/sound/sound_cutter.hpp"

namespace discern::test {
namespace {

Lesson repacked(const Lesson& lesson) {
  const PackedLesson packed = pack_lesson(lesson);
  std::string rows;
  for (std::size_t block = 0; block < packed.blocks.size(); ++block) {
    rows += packed.blocks[block];
    if (!packed.recordings.empty()) rows += recording_bytes(*packed.recordings[block]);
  }
  return unpack_lesson(packed.head, rows);
}

}  // namespace

TEST_CASE(
    "a stored lesson whose text is not UTF-8 is refused, since it could not be written again") {
  std::string bytes = pack_lesson({"knn", {{}, {{"seed", Real{2}}}}}).head;
  CHECK(unpack_lesson(bytes, {}).settings.sent.size() == 1);
  bytes[bytes.find("seed")] = '\xA1';
  CHECK_THROWS_AS(unpack_lesson(bytes, {}), Error);
}

TEST_CASE("a stored take beyond the IDs that a file can hold is refused") {
  Lesson lesson{"knn"};
  lesson.examples.add("a", std::vector<Real>{1}, 2'100'000'000);
  CHECK_THROWS_AS(repacked(lesson), Error);
}

TEST_CASE("a stored model whose cost is not a number is refused") {
  Lesson lesson{"linear"};
  lesson.examples.add("a", std::vector<Real>{1}, 0);
  PlaneModel::Spec spec;
  spec.planes = Grid<double>(1, 2);
  spec.starts = {0, 1};
  TrainedModel trained;
  trained.calibrated = {std::make_shared<PlaneModel>(std::move(spec))};
  trained.centre = {0};
  trained.keys = {lesson.examples.classes()[0].key};
  lesson.model = std::make_shared<const TrainedModel>(trained);
  CHECK(repacked(lesson).model != nullptr);
  trained.cost[1] = std::nanf("");
  lesson.model = std::make_shared<const TrainedModel>(trained);
  CHECK_THROWS_WITH_AS(repacked(lesson), "the model is damaged in its cost", Error);
}

TEST_CASE("a sound is stored to the bit, in no more bytes than its samples need") {
  std::mt19937 random(1);
  struct Depth {
    int bits;
    float last;  // a sample that may need more than the others
    std::size_t sample_bytes;
  };
  for (const Depth depth : {Depth{8, -1, 2},
                            {16, -1, 2},
                            {17, 0, 3},
                            {24, -1, 3},
                            {25, 0, 4},
                            {16, 1, 4},
                            {16, -0.0F, 4}}) {
    INFO(depth.bits, " bits, and then ", depth.last);
    const int full_scale = 1 << (depth.bits - 1);
    std::uniform_int_distribution whole(-full_scale, full_scale - 1);
    std::vector<float> samples(10'000);
    for (float& sample : samples)
      sample = std::ldexp(static_cast<float>(whole(random)), 1 - depth.bits);
    samples.back() = depth.last;
    const RecordingPtr sound = seal(sound_recording(samples, 44100));
    CHECK(recording_bytes(*sound).size() / samples.size() == depth.sample_bytes);

    Lesson lesson{"sound~"};
    lesson.examples.add("a", sound);
    for (const Table& table : {repacked(lesson).examples.to_table(),
                               parse_document({format_lesson_file(lesson)}).into_table()}) {
      const RecordingPtr back = table.input(0).recording;
      CHECK(back->rate == 44100);
      REQUIRE(back->frames.values.size() == samples.size());
      CHECK(std::ranges::equal(std::as_bytes(std::span(back->frames.values)),
                               std::as_bytes(std::span(samples))));
    }
  }
}

TEST_CASE("a lesson takes no more sound than a file can hold, at any rate") {
  const RecordingPtr ten_seconds = seal(sound_recording(std::vector<float>(960'000), 96'000));
  Dataset examples;
  for (int part = 0; part < 90; ++part) examples.add("a", ten_seconds);
  CHECK_THROWS_WITH_AS(
      examples.add("a", ten_seconds),
      "too much is recorded; the limit is 30 minutes in a lesson at 48 kHz, and 15 at 96", Error);
}

TEST_CASE("endless nesting in a stored lesson is refused before the stack runs out") {
  // In CBOR these open an array, a byte string in pieces and a text in pieces.
  for (const char opening : {'\x9F', '\x5F', '\x7F'}) {
    CHECK_THROWS_WITH_AS(unpack_lesson(std::string(1'000'000, opening), {}),
                         "the JSON is nested too deep; the limit is 64", Error);
  }
  CHECK_THROWS_AS(unpack_lesson(std::string(1'000'000, '\xC6'), {}), Error);  // tags
}

}  // namespace discern::test
