#include "core/formats/native/lesson.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <numeric>

#include "core/methods/planes/plane_model.hpp"

namespace discern::test {
namespace {

Lesson repacked(const Lesson& lesson) {
  const PackedLesson packed = pack_lesson(lesson);
  return unpack_lesson(packed.head,
                       std::accumulate(packed.blocks.begin(), packed.blocks.end(), std::string()));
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

TEST_CASE("endless nesting in a stored lesson is refused before the stack runs out") {
  // In CBOR these open an array, a byte string in pieces and a text in pieces.
  for (const char opening : {'\x9F', '\x5F', '\x7F'}) {
    CHECK_THROWS_WITH_AS(unpack_lesson(std::string(1'000'000, opening), {}),
                         "the JSON is nested too deep; the limit is 64", Error);
  }
  CHECK_THROWS_AS(unpack_lesson(std::string(1'000'000, '\xC6'), {}), Error);  // tags
}

}  // namespace discern::test
