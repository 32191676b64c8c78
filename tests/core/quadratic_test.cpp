// The members of [discern] that have no object: the quadratic discriminant, and compression.
#include "core/methods/quadratic/quadratic.hpp"

#include <doctest/doctest.h>

#include <fstream>
#include <numbers>

#include "core/methods/catalogue.hpp"
#include "core/methods/compressed/compression.hpp"
#include "core/methods/stored_model.hpp"
#include "core/methods/workspace.hpp"
#include "core/training/train.hpp"
#include "tests/core/fixtures.hpp"

namespace discern::test {
namespace {

// The first feature is compressed to ±log(1 + 2 |x - 5|). Class 0 is a cluster at (0, 0). Class 1
// has one of half the width at (1, 0), with a peak of 1, and one at (0, 3), with a peak of -1.
Json stored_quadratic() {
  return Json::parse(
      std::ifstream(DISCERN_SOURCE_DIR "/tests/fixtures/version-2/fit-compressed-quadratic.json"));
}

Settings clusters_in(Scale scale, double count) {
  return Settings().with(param::scale, static_cast<double>(scale)).with(param::count, count);
}

// `features` is given the class, 0 or 1, and a source of standard normal numbers.
template <class Features>
Dataset two_classes(std::size_t each, Features features) {
  std::mt19937 random(1);
  std::normal_distribution<Real> normal;
  Dataset examples;
  for (std::size_t i = 0; i < 2 * each; ++i)
    examples.add(static_cast<Real>(i % 2), features(i % 2, [&] { return normal(random); }));
  return examples;
}

TEST_CASE("a stored quadratic model on compressed features gives each class's likeliest cluster") {
  const CalibratedModel opened = model_from_json(stored_quadratic(), 2, 2);
  for (const CalibratedModel& fit : {opened, model_from_json(model_to_json(opened), 2, 2)}) {
    Workspace workspace(*fit.model);
    const float step = (std::numbers::e_v<float> - 1) / 2;
    // At (1, 2) the squared distances are 5, 16 and 2.
    CHECK(workspace.decide(std::array{5 + step, 2.0F}).winner == 1);
    CHECK(workspace.evidence()[0] == doctest::Approx(-6 * std::log(1.5)).epsilon(0.001));
    CHECK(workspace.evidence()[1] == doctest::Approx(-1 - 6 * std::log(1.2)).epsilon(0.001));
    // At (-1, 0) they are 1, 16 and 10.
    CHECK(workspace.decide(std::array{5 - step, 0.0F}).winner == 0);
    CHECK(workspace.evidence()[1] == doctest::Approx(1 - 6 * std::log(2.6)).epsilon(0.001));
    CHECK_FALSE(workspace.decide(std::array{0.0F, 1e30F}).decided);
  }
}

TEST_CASE("a quadratic model or a compression with a wrong size or number is refused") {
  const std::vector<std::pair<const char*, Json>> damages{
      {"/origins", pack(std::vector{0.0F})},
      {"/origins", pack(std::vector{0.0F, NAN})},
      {"/slopes", pack(std::vector{1.0F, 1.0F, 1.0F})},
      {"/slopes", pack(std::vector{-1.0F, 0.0F})},
      {"/inner/planes", pack(Grid<double>(5, 3))},
      {"/inner/planes", pack(Grid<double>(6, 2))},
      {"/inner/peaks", pack(std::vector{0.0F, 0.0F})},
      {"/inner/peaks", pack(std::vector{0.0F, 0.0F, HUGE_VALF})},
      {"/inner/starts", pack(Starts{0, 0, 3})},
      {"/inner/starts", pack(Starts{0, 1, 4})},
      {"/inner/starts", pack(Starts{0, 1, 2, 3})}};
  for (const auto& [member, value] : damages) {
    Json json = stored_quadratic();
    json[Json::json_pointer(member)] = value;
    CHECK_THROWS_AS(model_from_json(json, 2, 2), Error);
  }
}

TEST_CASE(
    "the quadratic discriminant puts the border between two spreads where the densities meet") {
  // Those of t distributions with 10 degrees of freedom and scales of 1 and 3 meet at ±1.6.
  const Dataset examples = two_classes(1000, [](std::size_t c, auto normal) {
    return std::vector<Real>{(c == 0 ? Real{1} : Real{3}) * normal()};
  });
  const TrainingSet set(examples, false, Cleaning::none, Stop());
  for (const Scale scale : {Scale::off, Scale::whiten}) {
    const ModelPtr model = quadratic_method.fit(set, clusters_in(scale, 1), Stop()).model;
    Workspace workspace(*model);
    for (const float side : {-1.0F, 1.0F}) {
      CHECK(workspace.decide(std::array{1.45F * side}).winner == 0);
      CHECK(workspace.decide(std::array{1.75F * side}).winner == 1);
    }
  }
}

TEST_CASE("clusters let the quadratic discriminant follow classes that alternate along a line") {
  const Dataset examples = two_classes(100, [](std::size_t c, auto normal) {
    return std::vector<Real>{static_cast<Real>(c + (normal() > 0 ? 2 : 0)) + normal() / 20};
  });
  const TrainingSet set(examples, false, Cleaning::none, Stop());
  const ModelPtr model = quadratic_method.fit(set, clusters_in(Scale::whiten, 2), Stop()).model;
  for (const unsigned place : {0U, 1U, 2U, 3U})
    CHECK(Workspace(*model).decide(std::array{static_cast<float>(place)}).winner == place % 2);
}

TEST_CASE("the quadratic discriminant copes with classes that are points, and a constant feature") {
  for (const std::size_t each : {1U, 50U}) {
    const Dataset examples = two_classes(each, [](std::size_t c, auto /*normal*/) {
      return std::vector<Real>{static_cast<Real>(c), 7};
    });
    const TrainingSet set(examples, true, Cleaning::none, Stop());
    for (const Scale scale : {Scale::off, Scale::whiten}) {
      const ModelPtr model = quadratic_method.fit(set, clusters_in(scale, 4), Stop()).model;
      for (const unsigned c : {0U, 1U}) {
        const Decision decision = Workspace(*model).decide(set.x.row(c));
        CHECK(decision.winner == c);
        CHECK(decision.confidence > 0.5F);
      }
    }
  }
}

TEST_CASE("only a feature whose spread grows with its value is compressed") {
  const Dataset examples = two_classes(200, [](std::size_t c, auto normal) {
    const auto mean = static_cast<Real>(2 * c);
    return std::vector<Real>{std::exp(mean + normal()), mean + normal(), 7, mean};
  });
  const Compression compression =
      learn_compression(TrainingSet(examples, false, Cleaning::none, Stop()), Stop());
  CHECK(compression.slopes[0] > 0);
  CHECK(compression.slopes[1] == 0);
  CHECK(compression.slopes[2] == 0);
  CHECK(std::isfinite(compression.slopes[3]));
}

TEST_CASE("[discern] tells classes that differ only in how their features go together") {
  // In class 0 the features are pairs of near equals, and in class 1 of near opposites.
  const Dataset examples = two_classes(100, [](std::size_t c, auto normal) {
    std::vector<Real> features;
    for (int pair = 0; pair < 8; ++pair) {
      const Real shared = normal();
      features.push_back(shared + normal() / 2);
      features.push_back((c == 0 ? shared : -shared) + normal() / 2);
    }
    return features;
  });
  CHECK(train(examples, auto_method, Settings(), Effort::full, Stop()).methods[0] == "quadratic");
}

TEST_CASE("[discern] compresses no feature under scale off") {
  const Dataset examples = two_classes(100, [](std::size_t c, auto normal) {
    const Real level = 2 * normal();
    return std::vector<Real>{std::exp(level),
                             std::exp(level + static_cast<Real>(c) + normal() / 4)};
  });
  const auto compresses = [&](const Settings& settings) {
    const TrainedModel trained = train(examples, auto_method, settings, Effort::full, Stop());
    return model_to_json(trained.calibrated).dump().find("compressed") != std::string::npos;
  };
  CHECK(compresses(Settings()));
  CHECK_FALSE(compresses(Settings().with(param::scale, static_cast<double>(Scale::off))));
}

}  // namespace
}  // namespace discern::test
