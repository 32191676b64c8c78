#include <doctest/doctest.h>

#include "core/methods/catalogue.hpp"
#include "core/methods/forest/forest_model.hpp"
#include "core/methods/stored_model.hpp"
#include "core/methods/workspace.hpp"
#include "tests/core/fixtures.hpp"

namespace discern::test {
namespace {

ModelPtr forest_of(const TrainingSet& set, double trees, const Stop& stop = Stop()) {
  const Settings settings =
      Settings().with(param::trees, trees).with(param::scale, static_cast<double>(Scale::off));
  return forest_method.fit(set, settings, stop).model;
}

// Class 0 up to x = 1; beyond that, class 1 up to y = 2, and then class 2.
Json tree_by_hand() {
  Transform::Spec identity{Grid<double>(2, 2), false};
  identity.rows.values = {1, 0, 1, 0};
  return {{"space", space_to_json(identity)},
          {"starts", pack(Starts{0, 5})},
          {"nodes", pack(std::vector{0, -1, 1, -2, -3})},
          {"thresholds", pack(std::vector{1.0F, 2.0F})}};
}

TEST_CASE("a stored tree is read level by level, and a value on a threshold goes below it") {
  const ModelPtr model = ForestModel::from_json(tree_by_hand(), 2, 3);
  Workspace workspace(*model);
  CHECK(workspace.decide(std::array{1.0F, 9.0F}).winner == 0);
  CHECK(workspace.decide(std::array{1.5F, 2.0F}).winner == 1);
  CHECK(workspace.decide(std::array{HUGE_VALF, 2.5F}).winner == 2);
}

TEST_CASE("a forest with a wrong feature, class, shape or threshold is refused") {
  const std::vector<std::pair<const char*, Json>> damages{
      {"nodes", pack(std::vector{2, -1, 1, -2, -3})},
      {"nodes", pack(std::vector{0, -1, 1, -2, -4})},
      {"nodes", pack(std::vector{-1, 0, 1, -2, -3})},
      {"nodes", pack(std::vector{0, 1, 1, -2, -3})},
      {"starts", pack(Starts{0, 0, 5})},
      {"thresholds", pack(std::vector{1.0F})},
      {"thresholds", pack(std::vector{1.0F, NAN})}};
  for (const auto& [member, value] : damages) {
    Json json = tree_by_hand();
    json[member] = value;
    CHECK_THROWS_AS(ForestModel::from_json(json, 2, 3), Error);
  }
}

TEST_CASE("every tree of a forest gets every example right, also after it was stored") {
  // Many features or classes no longer fit the bytes that nodes are stored in.
  for (const auto& [classes, width] : {std::pair{3U, 4U}, {130U, 2U}, {2U, 200U}}) {
    const TrainingSet set(blobs(classes, 12, width, 3, 1), true, Cleaning::none, Stop());
    const ModelPtr model = ForestModel::from_json(forest_of(set, 13)->to_json(), width, classes);
    Workspace workspace(*model);
    for (std::size_t row = 0; row < set.size(); ++row) {
      const Decision decision = workspace.decide(set.x.row(row));
      REQUIRE(decision.winner == set.classes[row]);
      REQUIRE(decision.confidence == doctest::Approx((13 + 1.0 / classes) / 14).epsilon(0.01));
    }
  }
}

TEST_CASE("a forest's votes on equal rows follow the shares of their classes") {
  Dataset examples;
  for (const int label : {0, 0, 0, 1}) examples.add(static_cast<Real>(label), std::vector<Real>{1});
  const TrainingSet set(examples, false, Cleaning::none, Stop());
  const ModelPtr model = forest_of(set, 1000);
  CHECK(std::abs(Workspace(*model).decide(set.x.row(0)).confidence - 0.75) < 0.05);
}

TEST_CASE("a tree stays bounded on a huge set of noise") {
  const TrainingSet set(blobs(4, 25'000, 2, 100, 1), true, Cleaning::none, Stop());
  const ModelPtr model = forest_of(set, 1);
  CHECK(model->function_count() < 20'000);
  CHECK_NOTHROW(ForestModel::from_json(model->to_json(), 2, 4));
}

}  // namespace
}  // namespace discern::test
