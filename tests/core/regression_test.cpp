// Continuous outputs: the fit, its stored form and its reports.
#include <doctest/doctest.h>

#include <functional>
#include <random>

#include "core/base/json.hpp"
#include "core/methods/regress/parameters.hpp"
#include "core/methods/regress/regress.hpp"
#include "core/training/regression_task.hpp"

namespace discern::test {
namespace {

using Values = std::vector<Real>;
using Mapping = std::function<Values(const Values&)>;

Values joined(Values first, const Values& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// The point that is this share of the way from a to b.
Values along(Values a, const Values& b, double share) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] += static_cast<Real>(share * (b[i] - a[i]));
  return a;
}

double largest_gap(const Values& a, const Values& b) {
  double gap = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    REQUIRE(std::isfinite(a[i] - b[i]));
    gap = std::max<double>(gap, std::abs(a[i] - b[i]));
  }
  return gap;
}

struct RegressionLesson {
  explicit RegressionLesson(unsigned seed = 1) : random(seed) {}

  // Each from 0 to 1.
  Values draw(std::size_t count) {
    Values values(count);
    for (Real& value : values) value = static_cast<Real>(std::ldexp(random(), -32));
    return values;
  }
  Values noisy(Values values, double deviation) {
    for (Real& value : values) value += static_cast<Real>(deviation * normal(random));
    return values;
  }
  // Points that differ by at least 0.08 in some input.
  std::vector<Values> draw_poses(std::size_t count, std::size_t width) {
    std::vector<Values> poses;
    for (int tries = 1; poses.size() < count; ++tries) {
      if (tries % 200 == 0) poses.clear();
      const Values pose = draw(width);
      const auto is_near = [&](const Values& other) { return largest_gap(pose, other) < 0.08; };
      if (std::ranges::none_of(poses, is_near)) poses.push_back(pose);
    }
    return poses;
  }

  ExampleId add(const Values& input, const Values& target, std::optional<ExampleId> take = {}) {
    const Values row = joined(input, target);
    return examples.add(target_label, Input(row, target.size()), take);
  }
  void add_drawn(std::size_t count, std::size_t width, const Mapping& mapping, double noise = 0) {
    for (std::size_t i = 0; i < count; ++i) {
      const Values input = draw(width);
      add(input, noisy(mapping(input), noise));
    }
  }
  void hold(const Values& pose, const Values& target, double noise, int frames = 40) {
    const ExampleId take = add(noisy(pose, noise), target);
    while (--frames > 0) add(noisy(pose, noise), target, take);
  }

  void fit(Effort effort = Effort::full) { model = fit_regression(examples, 1, effort, Stop()); }
  Values at(const Values& input, bool clip = false) {
    simd::Buffer scratch(model->scratch_size(), NAN);
    Values output(model->outputs());
    familiarity = model->predict(input, clip, scratch.data(), output);
    return output;
  }
  // Of one output, on new inputs.
  double rms_error(const Mapping& truth, std::size_t output = 0) {
    double squares = 0;
    for (int i = 0; i < 300; ++i) {
      const Values input = draw(model->inputs());
      squares += std::pow(at(input)[output] - truth(input)[output], 2);
    }
    return std::sqrt(squares / 300);
  }

  std::mt19937 random;
  std::normal_distribution<double> normal;
  Dataset examples;
  RegressionModelPtr model;
  float familiarity = 0;
};

Values ripple(const Values& x) { return {std::sin(5 * x[0]) * x[1]}; }

}  // namespace

TEST_CASE("four examples give a linear map of three inputs to eight outputs, also beyond them") {
  for (unsigned seed = 1; seed <= 40; ++seed) {
    CAPTURE(seed);
    RegressionLesson lesson(seed);
    const Values w = lesson.noisy(Values(32), 1);
    const Mapping map = [&w](const Values& x) {
      Values y;
      for (std::size_t j = 0; j < 32; j += 4)
        y.push_back(w[j] * x[0] + w[j + 1] * x[1] + w[j + 2] * x[2] + w[j + 3]);
      return y;
    };
    lesson.add_drawn(4, 3, map);
    lesson.fit();
    for (int i = 0; i < 10; ++i) {
      const Values input = along(Values(3, 0.5), lesson.draw(3), 1.2);
      CHECK(largest_gap(lesson.at(input), map(input)) < 1e-3);
    }
  }
}

TEST_CASE("a linear output stays exact beside a curved one and a constant one") {
  RegressionLesson lesson;
  const Mapping map = [](const Values& x) { return Values{ripple(x)[0], 3 * x[0] - x[1], 440}; };
  lesson.add_drawn(80, 2, map);
  lesson.fit();
  CHECK(lesson.rms_error(map, 0) < 0.02);
  CHECK(lesson.at({1.5, -0.5})[1] == doctest::Approx(5).epsilon(1e-4));
  CHECK(lesson.rms_error(map, 2) == 0);
}

TEST_CASE("each pose gives its own outputs, and the way between two is familiar and has no jump") {
  unsigned seed = 0;
  for (const double noise : {0.0, 0.015}) {
    for (const std::size_t width : {1, 2, 3, 12}) {
      for (std::size_t count = 2; count <= 10; ++count) {
        INFO("noise ", noise, ", inputs ", width, ", poses ", count);
        RegressionLesson lesson(++seed);
        const std::vector<Values> poses = lesson.draw_poses(count, width);
        std::vector<Values> targets{Values(3, 0), Values(3, 1)};
        while (targets.size() < count) targets.push_back(lesson.draw(3));
        for (std::size_t i = 0; i < count; ++i)
          lesson.hold(poses[i], targets[i], noise, noise > 0 ? 40 : 1);
        lesson.fit();
        for (std::size_t i = 0; i < count; ++i) {
          Values last = lesson.at(poses[i]);
          CHECK(largest_gap(last, targets[i]) < 0.01);
          double largest_step = 0;
          float least_familiarity = 1;
          for (int step = 1; step <= 500; ++step) {
            const Values next = lesson.at(along(poses[i], poses[(i + 1) % count], step / 500.0));
            largest_step = std::max(largest_step, largest_gap(last, next));
            least_familiarity = std::min(least_familiarity, lesson.familiarity);
            last = next;
          }
          CHECK(largest_step < 0.08);
          CHECK(least_familiarity > 0.9);
        }
      }
    }
  }
}

TEST_CASE("noisy poses are met although a file does not tell their takes") {
  RegressionLesson lesson;
  const std::vector<Values> poses = lesson.draw_poses(8, 2);
  for (std::size_t i = 0; i < 8 * 30; ++i)
    lesson.add(lesson.noisy(poses[i / 30], 0.01), {static_cast<Real>(i / 30 % 2)});
  lesson.fit();
  for (std::size_t i = 0; i < 8; ++i)
    CHECK(std::abs(lesson.at(poses[i])[0] - static_cast<Real>(i % 2)) < 0.01);
}

TEST_CASE("noisy poses are met although an unused output jitters") {
  for (unsigned seed = 1; seed <= 20; ++seed) {
    RegressionLesson lesson(seed);
    const std::vector<Values> poses = lesson.draw_poses(10, 2);
    for (std::size_t i = 0; i < 10 * 30; ++i) {
      lesson.add(lesson.noisy(poses[i / 30], 0.015),
                 joined({static_cast<Real>(i / 30 % 2)}, lesson.noisy({64}, 0.5)),
                 i % 30 == 0 ? std::nullopt : std::optional(static_cast<ExampleId>(i - i % 30)));
    }
    lesson.fit();
    for (std::size_t i = 0; i < 10; ++i)
      CHECK(std::abs(lesson.at(poses[i])[0] - static_cast<Real>(i % 2)) < 0.01);
  }
}

TEST_CASE("held poses that lie almost in a line are not joined by a cliff") {
  RegressionLesson lesson;
  lesson.hold({0, 0}, {0}, 0.003);
  lesson.hold({0.5, 0.56F}, {1}, 0.003);
  lesson.hold({1, 1}, {0}, 0.003);
  lesson.fit();
  CHECK(lesson.at({0.53F, 0.53F})[0] > 0.5);
}

TEST_CASE("a take that roams with one target teaches its whole region") {
  RegressionLesson lesson;
  const ExampleId ring = lesson.add({1, 0}, {1});
  for (Real turn = 0.1F; turn < 6.28; turn += 0.1F)
    lesson.add({std::cos(turn), std::sin(turn)}, {1}, ring);
  lesson.hold({0, 0}, {0}, 0.02);
  lesson.fit();
  CHECK(std::abs(lesson.at({0, 0})[0]) < 0.02);
  CHECK(std::abs(lesson.at({-0.6F, 0.8F})[0] - 1) < 0.02);
}

TEST_CASE("takes that roam, each with a target that the others cannot foretell, are all learnt") {
  RegressionLesson lesson;
  const auto target_of = [](int stripe) { return Values{Real(stripe % 2), Real(stripe % 3)}; };
  for (int stripe = 0; stripe < 8; ++stripe) {
    std::optional<ExampleId> take;
    for (int frame = 0; frame < 60; ++frame) {
      // Stripes that are long and slanted, so that none passes for a held pose.
      const Values place = lesson.draw(2);
      const Real length = 16 * place[0];
      const Real across = Real(stripe) + place[1] / 2;
      const ExampleId id = lesson.add({length + across, length - across}, target_of(stripe), take);
      take = take.value_or(id);
    }
  }
  lesson.fit();
  for (int stripe = 0; stripe < 8; ++stripe) {
    const Real across = Real(stripe) + Real(0.25);
    // Nearer to its own target than to any other stripe's.
    CHECK(largest_gap(lesson.at({8 + across, 8 - across}), target_of(stripe)) < 0.5);
  }
}

TEST_CASE("small regions keep their targets beside wide ones") {
  RegressionLesson lesson;
  lesson.hold({20, 0}, {0.5}, 6, 200);
  lesson.hold({0, 20}, {0.5}, 6, 200);
  lesson.hold({0, 0}, {0}, 0.3, 100);
  const ExampleId ring = lesson.add({2, 0}, {1});
  for (Real turn = 0.05F; turn < 6.28; turn += 0.05F)
    lesson.add({2 * std::cos(turn), 2 * std::sin(turn)}, {1}, ring);
  lesson.fit();
  CHECK(lesson.at({0, 0})[0] < 0.1);
  CHECK(lesson.at({-1.2F, 1.6F})[0] > 0.9);
}

TEST_CASE("one pose taught with two targets gives their mean") {
  RegressionLesson lesson;
  lesson.add({0}, {0});
  lesson.add({1}, {4});
  lesson.add({1}, {6});
  lesson.add({2}, {1});
  lesson.fit();
  CHECK(lesson.at({1})[0] == doctest::Approx(5).epsilon(0.01));
}

TEST_CASE("one example gives its outputs everywhere, and is familiar only nearby") {
  RegressionLesson lesson;
  lesson.add({200, 0}, {440, -0.1F});
  lesson.fit();
  CHECK(lesson.at({200, 0}) == Values{440, -0.1F});
  CHECK(lesson.familiarity > 0.99);
  CHECK(lesson.at({5000, -70}) == Values{440, -0.1F});
  CHECK(lesson.familiarity < 0.01);
}

TEST_CASE("an input that never moved is ignored") {
  RegressionLesson lesson;
  for (const Real x : {0.0F, 1.0F, 2.0F, 4.0F}) lesson.add({x, 7}, {x * x});
  lesson.fit();
  CHECK(lesson.at({2, 7})[0] == doctest::Approx(4).epsilon(0.01));
  CHECK(lesson.at({3, -1e9F}) == lesson.at({3, 7}));
}

TEST_CASE("the units of inputs and outputs do not matter") {
  RegressionLesson plain;
  RegressionLesson scaled;
  const auto in_units = [](const Values& x) { return Values{1e-12F * x[0], 1e12F * (x[1] + 20)}; };
  for (int i = 0; i < 40; ++i) {
    const Values input = plain.draw(2);
    const Real target = ripple(input)[0];
    plain.add(input, {target, input[0] * input[0]});
    scaled.add(in_units(input), {1e14F * target, 1e-20F * input[0] * input[0]});
  }
  plain.fit();
  scaled.fit();
  for (int i = 0; i < 20; ++i) {
    const Values input = plain.draw(2);
    const Values got = scaled.at(in_units(input));
    CHECK(largest_gap({got[0] / 1e14F, got[1] / 1e-20F}, plain.at(input)) < 0.01);
  }
}

TEST_CASE("far from the examples, outputs stay bounded and the familiarity falls to 0") {
  for (const std::size_t count : {2, 5, 30, 500}) {
    CAPTURE(count);
    RegressionLesson lesson;
    lesson.add({0, 0}, {-1});
    lesson.add({1, 1}, {1});
    lesson.add_drawn(count - 2, 2, ripple);
    lesson.fit();
    for (const Real far : {20.0F, -1e4F, 3e38F}) {
      CHECK(std::abs(lesson.at({far, far})[0]) < 50);
      CHECK(lesson.familiarity < 0.001);
      CHECK(std::abs(lesson.at({far, -far}, true)[0]) <= 1);
    }
    CHECK(lesson.familiarity == 0);
  }
}

TEST_CASE("an idle input that wakes does not move the outputs of held poses") {
  RegressionLesson lesson;
  for (const Real x : {0.0F, 0.4F, 1.0F}) lesson.hold({x, 0}, {x * x}, 0.005);
  lesson.fit();
  CHECK(largest_gap(lesson.at({0.7F, 1}), lesson.at({0.7F, 0})) < 0.01);
}

TEST_CASE("inputs that have no bearing are found out") {
  RegressionLesson lesson;
  lesson.add_drawn(100, 10, ripple, 0.02);
  lesson.fit();
  CHECK(lesson.rms_error(ripple) < 0.05);
  Values input(10, 0.3F);
  input[7] = 1000;
  CHECK(largest_gap(lesson.at(input), ripple(input)) < 0.1);
}

TEST_CASE("a glitch in the lesson does little harm") {
  RegressionLesson lesson;
  SUBCASE("among single examples") {
    lesson.add_drawn(60, 2, ripple);
    lesson.add({1e6F, 0.5}, {1});
    lesson.fit();
    CHECK(lesson.rms_error(ripple) < 0.03);
  }
  SUBCASE("within a take") {
    lesson.hold({0}, {0}, 0.01);
    lesson.add({-1e6F}, {0}, 0);
    lesson.hold({1}, {10}, 0.01);
    lesson.fit();
    CHECK(lesson.at({0.5})[0] == doctest::Approx(5).epsilon(0.02));
  }
}

TEST_CASE("a pose that alone moves an input is no glitch") {
  for (const int others : {8, 13, 30, 60}) {
    CAPTURE(others);
    RegressionLesson lesson;
    for (int i = 0; i < others; ++i)
      lesson.add({Real(i), lesson.noisy({0}, 0.001)[0]}, {0, std::sin(Real(5 * i) / Real(others))});
    lesson.add({3, 1}, {1, -1});
    lesson.fit();
    CHECK(largest_gap(lesson.at({3, 1}), {1, -1}) < 0.01);
    CHECK(largest_gap(lesson.at({3, 0}), {0, std::sin(15 / Real(others))}) < 0.01);
  }
}

TEST_CASE("many noisy examples are averaged, each output by as much as it needs") {
  RegressionLesson lesson;
  const Mapping map = [&](const Values& x) {
    return joined(lesson.noisy(ripple(x), 0.01), lesson.noisy({0}, 1));
  };
  lesson.add_drawn(1500, 2, map);
  lesson.fit();
  CHECK(lesson.rms_error(ripple) < 0.005);
  CHECK(lesson.rms_error([](const Values&) { return Values{0, 0}; }, 1) < 0.15);
  lesson.fit(Effort::draft);
  CHECK(lesson.rms_error(ripple) < 0.1);
}

TEST_CASE("a regression can be stopped") {
  RegressionLesson lesson;
  lesson.add_drawn(20, 2, ripple);
  Stop stop;
  stop.request();
  CHECK_THROWS_AS(fit_regression(lesson.examples, 1, Effort::full, stop), Stopped);
}

TEST_CASE("a stored regression answers as before, and a damaged one is refused") {
  RegressionLesson lesson;
  for (const Values& pose : lesson.draw_poses(7, 2)) lesson.hold(pose, lesson.draw(2), 0.01);
  lesson.fit();
  const Values before = lesson.at({0.3F, 0.6F});
  const Json stored = lesson.model->to_json();
  lesson.fit();
  CHECK(lesson.model->to_json() == stored);
  lesson.model = RegressionModel::from_json(Json::parse(json_text(stored)));
  CHECK(lesson.at({0.3F, 0.6F}) == before);

  const auto rows = [](std::size_t columns, const std::vector<double>& values) {
    return Json{{"columns", columns}, {"values", pack(values)}};
  };
  std::vector<std::pair<std::string, Json>> damages{
      {"centres", 0},
      {"centres", 1000},
      {"reach", 0},
      {"inputs", rows(4, {0, -1, 1, 1})},
      {"inputs", rows(4, {0, 1, -1, 1, 0, -1, 1, 1})},
      {"inputs", rows(4, {0, -1, 1, 1e30, 0, -1, 1, 1})},
      {"outputs", rows(4, {0, 1, 0, 1})},
      {"outputs", rows(4, {0, 1, 1, 0, 0, 1, 0, 1})},
      {"outputs", rows(4, {0, 1, 0, 1e300, 0, 1, 0, 1})},
      {"plateaus", rows(3, {0, 1e30, 1})}};
  for (const auto& member : stored.items()) {
    damages.emplace_back(member.key(), nullptr);
    damages.emplace_back(member.key(), rows(1, {1, 2}));
  }
  for (const auto& damage : damages) {
    INFO(damage.first, damage.second.dump());
    Json damaged = stored;
    damaged[damage.first] = damage.second;
    CHECK_THROWS_AS(RegressionModel::from_json(damaged), Error);
  }
}

TEST_CASE("a test gives each output's R2 and RMSE, as clip has them") {
  RegressionLesson lesson;
  lesson.add({0}, {0, 5});
  lesson.add({2}, {2, 5});
  const Task& task = regression_task();
  const auto model =
      std::make_shared<TrainedModel>(task.train(lesson.examples, {}, Effort::full, Stop()));
  Table table;
  for (const Values& row : {Values{0, 1, 5}, Values{1, 1, 5}, Values{4, 4, 5}})
    table.add(target_label, row);
  table.set_outputs(2);
  // The first output misses by 1, 0 and, if clipped, 2. Its targets deviate by 1, 1 and 2.
  const Report clipped = task.test(model, lesson.examples, table, {}, Stop());
  CHECK(clipped.outputs[0].r2 == doctest::Approx(1.0 / 6));
  CHECK(clipped.outputs[0].rmse == doctest::Approx(std::sqrt(5.0 / 3)));
  CHECK(clipped.outputs[1].r2 == 1);
  CHECK(clipped.r2 == doctest::Approx(7.0 / 12));
  const Settings free = Settings().with(param::clip, 0);
  CHECK(task.test(model, lesson.examples, table, free, Stop()).outputs[0].r2 ==
        doctest::Approx(5.0 / 6));
  table.set_outputs(1);
  CHECK_THROWS_AS((void)task.test(model, lesson.examples, table, {}, Stop()), Error);
}

TEST_CASE("evaluating a regression leaves whole takes out") {
  const auto r2_of = [](const Mapping& map) {
    RegressionLesson lesson;
    for (const Values& pose : lesson.draw_poses(20, 2)) lesson.hold(pose, map(pose), 0.002, 10);
    const Report report = regression_task().cross_validate(lesson.examples, {}, Stop());
    CHECK(report.total == 200);
    return report.r2;
  };
  CHECK(r2_of([](const Values& x) { return Values{x[0] * x[1]}; }) > 0.8);
  // A take's own frames would give its random target away.
  RegressionLesson dice(2);
  CHECK(r2_of([&dice](const Values&) { return dice.draw(1); }) < 0.3);

  dice.add({1}, {1});
  CHECK_THROWS_AS((void)regression_task().cross_validate(dice.examples, {}, Stop()), Error);
}

}  // namespace discern::test
