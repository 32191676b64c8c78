// What [discern.regress] answers, and how it is taught.
#include <cmath>
#include <random>

#include "tests/pd/allocation_counter.hpp"
#include "tests/pd/mapping_box.hpp"

namespace discern::testing {
namespace {

using Numbers = MappingBox::Numbers;

Numbers uniform_numbers(std::size_t count, std::mt19937& random) {
  Numbers numbers(count);
  for (double& number : numbers) number = static_cast<double>(random() % 10'001) / 10'000;
  return numbers;
}

Numbers point_between(const Numbers& from, const Numbers& to, double share) {
  Numbers point = from;
  for (std::size_t i = 0; i < point.size(); ++i) point[i] += share * (to[i] - from[i]);
  return point;
}

// Ten poses of three inputs, no two of them closer than 0.5.
const std::vector<Numbers>& ten_poses() {
  static const std::vector<Numbers> poses{{0, 0, 0}, {1, 1, 0},    {1, 0, 1},       {0, 1, 1},
                                          {1, 0, 0}, {0, 1, 0},    {0.5, 0.5, 0.5}, {0, 0, 1},
                                          {1, 1, 1}, {0.5, 0, 0.5}};
  return poses;
}

// Half a second at 100 lists a second.
void record_noisy_pose(MappingBox& box, const Numbers& pose, const Numbers& target,
                       std::mt19937& random) {
  box.send_right(MappingBox::list_of(target));
  box.send("record 50");
  for (int frame = 0; frame < 50; ++frame) {
    Numbers noisy = uniform_numbers(pose.size(), random);
    for (std::size_t i = 0; i < pose.size(); ++i) noisy[i] = pose[i] + 0.06 * (noisy[i] - 0.5);
    box.send(MappingBox::list_of(noisy));
    box.advance(10);
  }
}

}  // namespace

TEST_CASE("a list gets its familiarity and then its outputs, or else untrained") {
  MappingBox box;
  CHECK(box.send("0.5 0.5").transcript() == "3: untrained");
  CHECK(box.send("add 0 0 to 220 0.1").transcript() == "4: added 0 1");
  const Reply reply = box.send("add 1 0 to 440 0.1, add 0 1 to 220 0.9, 0.5 0.5");
  MappingBox::check_near(MappingBox::outputs_in(reply), {330, 0.5});
  CHECK(box.send("1 0").confidence() == doctest::Approx(1));
  CHECK(box.send("clear, 0.5 0.5").transcript() == "3: untrained");
}

TEST_CASE("a linear map of three inputs to eight outputs comes out of four examples") {
  std::mt19937 random(1);
  const Numbers weights = uniform_numbers(32, random);
  const auto unit = [](std::size_t output) { return std::pow(10.0, static_cast<int>(output) - 3); };
  const auto linear = [&](const Numbers& x) {
    Numbers y(8);
    for (std::size_t j = 0; j < y.size(); ++j) {
      const double* w = &weights[4 * j];
      y[j] = unit(j) * (3 + w[0] + w[1] * x[0] - w[2] * x[1] / 1000 + w[3] * x[2] * 100);
    }
    return y;
  };
  MappingBox box("-clip 0");
  for (const Numbers& x : {Numbers{0.1, 200, 0.001}, Numbers{0.9, 300, 0.002},
                           Numbers{0.3, 900, 0.003}, Numbers{0.4, 400, 0.009}}) {
    box.add_example(x, linear(x));
  }
  box.send("wait");
  for (int query = 0; query < 50; ++query) {
    const Numbers u = uniform_numbers(3, random);
    const Numbers x{u[0], 1000 * u[1], u[2] / 100};
    const Numbers got = box.outputs_at(x);
    for (std::size_t j = 0; j < 8; ++j) CHECK(std::abs(got.at(j) / linear(x)[j] - 1) < 0.001);
  }
}

TEST_CASE("each of two to ten poses gives its own outputs, with no jump on the way to the next") {
  for (const bool noisy : {false, true}) {
    for (std::size_t count = 2; count <= 10; ++count) {
      CAPTURE(noisy);
      CAPTURE(count);
      std::mt19937 random(static_cast<unsigned>(count));
      MappingBox box("-backup 0");
      // Each output runs from 0 to its range.
      const Numbers ranges{1000, 0.01};
      std::vector<Numbers> targets{{0, ranges[1]}, {ranges[0], 0}};
      while (targets.size() < count) {
        const Numbers shares = uniform_numbers(2, random);
        targets.push_back({shares[0] * ranges[0], shares[1] * ranges[1]});
      }
      for (std::size_t p = 0; p < count; ++p) {
        if (noisy) {
          record_noisy_pose(box, ten_poses()[p], targets[p], random);
        } else {
          box.add_example(ten_poses()[p], targets[p]);
        }
      }
      box.send("wait");

      double worst_miss = 0;
      double worst_step = 0;
      for (std::size_t p = 0; p < count; ++p) {
        Numbers last = box.outputs_at(ten_poses()[p]);
        for (std::size_t j = 0; j < 2; ++j) {
          worst_miss = std::max(worst_miss, std::abs(last[j] - targets[p][j]) / ranges[j]);
        }
        for (int step = 1; step <= 200; ++step) {
          const Numbers next = box.outputs_at(
              point_between(ten_poses()[p], ten_poses()[(p + 1) % count], step / 200.0));
          for (std::size_t j = 0; j < 2; ++j) {
            worst_step = std::max(worst_step, std::abs(next[j] - last[j]) / ranges[j]);
          }
          last = next;
        }
      }
      CHECK(worst_miss < 0.01);
      CHECK(worst_step < 0.03);  // six times that of a straight line over the whole range
    }
  }
}

TEST_CASE("one example, a constant output and a constant input all work") {
  MappingBox box("-clip 0");
  box.send("add 3 4 to 440 -1");
  MappingBox::check_near(box.outputs_for("3 4"), {440, -1});
  MappingBox::check_near(box.outputs_for("-20 7"), {440, -1});
  box.send("add 5 4 to 880 -1");
  MappingBox::check_near(box.outputs_for("4 4"), {660, -1});
  MappingBox::check_near(box.outputs_for("4 4.5"), {660, -1});
  box.send("clear, add 1 to 10, add 1 to 20");
  MappingBox::check_near(box.outputs_for("1"), {15});
}

TEST_CASE("far from the examples the familiarity is 0, and the outputs stay bounded") {
  MappingBox box;
  box.teach_corners();
  for (const char* far : {"50 -50", "1e6 -1e6", "1e15 -1e15"}) {
    CHECK(box.send(far).confidence() < 0.001);
    MappingBox::check_near(box.outputs_for(far), {300, 1});
  }
  CHECK(box.send("clip 0").transcript() == "");
  MappingBox::check_near(box.outputs_for("1.25 0"), {350, 1});
  CHECK(std::abs(box.outputs_for("1e15 -1e15")[0]) < 100 * 300);
}

TEST_CASE("add alone joins the latest input and the target") {
  MappingBox box;
  CHECK(box.send_right("100 1").transcript() == "");
  CHECK(box.send("9 9, 0 0, add").report_text("added") == "added 0 1");
  box.send("1 0, add 0 1 to 100 0");
  box.send_right("300 1");
  box.send("add");
  CHECK(listed(box) == "example 0 0 0 to 100 1, example 1 0 1 to 100 0, example 2 1 0 to 300 1");
  box.check_corners();
  check_refusal(box.send("reset, add"), "no input");
}

TEST_CASE("record stores each list with the target of its moment, and is one step of undo") {
  MappingBox box;
  box.send("add 9 to 90, wait, record 3");
  for (int i = 1; i <= 3; ++i) {
    box.send_right(text(10 * i));
    CHECK(box.send(text(i)).transcript() ==
          text("4: recording ", i, i == 3 ? ", 4: recorded 3" : ""));
  }
  CHECK(listed(box) ==
        "example 0 9 to 90, example 1 1 to 10, example 2 2 to 20, example 3 3 to 30");
  MappingBox::check_near(box.outputs_for("5"), {50});
  CHECK(box.send("through 1, record, 3").order() == "421");
  CHECK(box.send("stop").transcript() == "4: recorded 1");
  CHECK(box.send("stop").transcript() == "");
  box.send("undo, undo");
  CHECK(listed(box) == "example 0 9 to 90");
}

TEST_CASE("a stream of adds is one take, but each row of a table is its own") {
  MappingBox box;
  box.teach_corners();
  box.advance(300);
  for (int i = 2; i < 6; ++i) {
    box.send(text("add ", i, " 0 to ", i, " 0"));
    box.advance(20);
  }
  box.send("undo");
  CHECK(listed(box) == MappingBox::listed_corners);
  CHECK(box.send("undo, status").figure("status examples") == 2);
}

TEST_CASE("add before any input or target is refused") {
  MappingBox box;
  check_refusal(box.send("add"), "no input");
  box.send("1 2");
  check_refusal(box.send("add"), "no target");
  box.advance(1100);  // so that the same error is printed again
  check_refusal(box.send("record, 1 2"), "no target");
  CHECK(box.send("stop, examples").transcript() == "4: recorded 0");
}

TEST_CASE("each wrong message to [discern.regress] gets one error, and changes nothing") {
  const auto numbers = [](std::size_t count) { return MappingBox::list_of(Numbers(count, 1)); };
  Message too_many_outputs = numbers(260);
  too_many_outputs.selector = "add";
  too_many_outputs.atoms[2] = "to";
  MappingBox box;
  box.teach_corners();
  box.send_right("7 8");
  const auto check = [&](const Reply& reply, const std::string& cause) {
    check_refusal(reply, cause);
    CHECK(listed(box) == MappingBox::listed_corners);
    box.check_corners();
    box.advance(1100);  // so that the same error is printed again
  };
  for (const auto& [message, cause] : {
           std::pair{"1 2 3", "got 3 inputs, but the examples have 2"},
           {"1 x", "input 1 is the symbol 'x'"},
           {"1 1e16", "input 1 is 1e+16"},
           {"add 1 to 2 3", "got 1 input, but the examples have 2"},
           {"add 1 2 3 to 4", "a target of 1 output, but the examples have 2"},
           {"add 1 2 to 3 1e16", "output 1 is 1e+16"},
           {"add 1 2 3 4", "'to' is missing"},
           {"add to 3 4", "the inputs are missing"},
           {"add 1 2 to", "the outputs are missing"},
           {"record 0", "at least 1 list"},
           {"read a.csv outputs 0", "at least 1 output"},
           {"read a.csv outputs 257", "the limit is 256"},
           {"clip 2", "clip"},
           {"add kick 1 2", "not labels"},
           {"record kick", "not labels"},
           {"assign 0 kick", "not labels"},
           {"remove target", "not labels"},
           {"relabel target kick", "not labels"},
           {"read a.csv as kick", "not labels"},
       }) {
    const std::string sent = message;
    CAPTURE(sent);
    box.folder().write("a.csv", "1,2,3,4\n");
    check(box.send(sent), cause);
  }
  check(box.send(MappingBox::list_of({1, NAN})), "input 1 is nan");
  check(box.send(numbers(20'000)), "the limit is 16384");
  check(box.send(too_many_outputs), "got 257 outputs; the limit is 256");
  check(box.send_right("1 2 3"), "a target of 3 outputs, but the examples have 2");
  check(box.send_right(MappingBox::list_of({NAN, 1})), "output 0 is nan");
  check(box.send_right(numbers(257)), "the limit is 256");
  check(box.send_right("bang"), "at least one output");
  check(box.send_right("kick 1 2"), "takes the target");
  box.send("5 6, add");
  CHECK(listed(box).ends_with("example 3 5 6 to 7 8"));
}

TEST_CASE("a target that was refused for its length is the one that is taught after clear") {
  MappingBox box;
  box.teach_corners();
  box.send_right("7 8");
  check_refusal(box.send_right("1 2 3"), "send 'clear'");
  box.send("clear, 5, add");
  CHECK(listed(box) == "example 3 5 to 1 2 3");
}

TEST_CASE("neither a list nor a target allocates, with 256 outputs too") {
  std::mt19937 random(1);
  for (const auto& [examples, outputs] : {std::pair{0, 3}, {3, 256}, {200, 2}}) {
    MappingBox box("-monitor 1");
    for (int i = 0; i < examples; ++i) {
      box.add_example(uniform_numbers(20, random), uniform_numbers(outputs, random));
    }
    box.send("wait");
    box.disconnect_outlets();
    PreparedMessage list(MappingBox::list_of(uniform_numbers(20, random)));
    PreparedMessage target(MappingBox::list_of(uniform_numbers(outputs, random)));
    t_pd* const left = box.inlet();
    t_pd* const right = box.patch().receiver("in2");
    const std::size_t before = allocations_so_far();
    for (int i = 0; i < 3; ++i) {
      list.send_to(left);
      target.send_to(right);
    }
    CHECK(allocations_so_far() == before);
    CHECK(box.take_reply().errors.empty());
  }
}

TEST_CASE("the outputs of a list stay its own, whatever an outlet sends back") {
  for (const Outlet outlet : {Outlet::report, Outlet::confidence, Outlet::label}) {
    for (const char* reaction :
         {"1 1", "clear", "clear, add 1 to 1 2 3 4 5, wait, 1", "undo, wait"}) {
      MappingBox box("-monitor 1");
      box.teach_corners();
      bool has_reacted = false;
      box.on_output([&](const Output& output) {
        if (output.outlet == outlet && !std::exchange(has_reacted, true)) box.feed_back(reaction);
      });
      const Reply reply = box.send("0.25 0.5");
      INFO(reply.transcript());
      CHECK(has_reacted);
      CHECK(reply.errors.empty());
      const Output& own = outlet == Outlet::label ? reply.outputs.at(2) : reply.outputs.back();
      MappingBox::check_near(own.message.numbers(), {150, 0.5});
    }
  }
}

TEST_CASE("a reply may end a recording, or teach a box that said untrained") {
  MappingBox box("-through 1");
  box.send_right("5");
  box.on_output([&](const Output& output) {
    if (output.message.selector == "untrained") box.feed_back("add");
    if (output.message.selector == "recording") box.feed_back("stop, 3");
  });
  box.send("1");
  box.send("wait, record, 2, add");
  CHECK(listed(box) == "example 0 1 to 5, example 1 2 to 5, example 2 2 to 5");
}

TEST_CASE("evaluate gives each output's R2 and RMSE, and last their mean R2") {
  MappingBox box;
  check_refusal(box.send("evaluate"), "no examples");
  box.teach_corners();
  // The model gives 100 1 and 300 1. So the errors are 20 and 0, then 0 and 1.
  box.folder().write("test.csv", "0,0,120,1\n1,0,300,0\n");
  const Reply reply = box.send("evaluate test.csv outputs 2, wait");
  REQUIRE(reply.order() == "444");
  const double r2 = 1 - 400.0 / (2 * 90 * 90);
  MappingBox::check_near(reply.outputs[0].message.numbers(), {0, r2, std::sqrt(200)});
  MappingBox::check_near(reply.outputs[1].message.numbers(), {1, -1, std::sqrt(0.5)});
  CHECK(reply.outputs[2].message.selector == "r2");
  CHECK(reply.figure("r2") == doctest::Approx((r2 - 1) / 2).epsilon(0.001));
  check_refusal(box.send("evaluate test.csv outputs 1"), "maps 3 numbers to 1");
}

TEST_CASE("cross-validation tells an output that follows the inputs from noise") {
  std::mt19937 random(1);
  MappingBox box;
  for (int i = 0; i < 80; ++i) {
    const Numbers u = uniform_numbers(3, random);
    box.add_example({u[0], u[1]}, {std::sin(4 * u[0]) * u[1], u[2]});
  }
  const std::vector<Message> outputs = box.send("evaluate, wait").reports("output");
  REQUIRE(outputs.size() == 2);
  CHECK(outputs[0].number(1) > 0.9);
  CHECK(outputs[1].number(1) < 0.2);
}

TEST_CASE("a map shades the output that is asked for, and marks each example with its own") {
  MappingBox box;
  CHECK(box.send("map, wait").report("map regions").numbers(1) == Numbers(6400, -2));
  box.teach_corners();
  const Reply first = box.send("map, wait");
  CHECK(first.report_text("map output") == "map output 0 100 300");
  CHECK(first.report_text("map examples") == "map examples 0 0 0 1 0 11 0 1 0");
  const Numbers across = first.report("map regions").numbers(1);
  const Numbers down = box.send("map output 1, wait").report("map regions").numbers(1);
  for (std::size_t cell = 0; cell < 6400; cell += 7) {
    const auto shade = [](std::size_t i) {
      return std::floor((static_cast<double>(i) + 0.5) * 12 / 80);
    };
    CHECK(across.at(cell) == shade(cell % 80));
    CHECK(down.at(cell) == shade(cell / 80));
  }
  check_refusal(box.send("map output 2, wait"), "no output 2");
  check_refusal(box.send("map features 0 2, wait"), "no feature 2");
}

TEST_CASE("with many inputs, three poses lie in the map where it has their shades") {
  MappingBox box;
  box.send("add 0 10 500 2 to 0, add 1 30 100 2 to 0.55, add 0.2 -5 200 2 to 1");
  const Reply reply = box.send("wait, map, wait");
  const Numbers cells = reply.report("map regions").numbers(1);
  const Numbers marks = reply.report("map examples").numbers(1);
  REQUIRE(marks.size() == 9);
  for (std::size_t i = 0; i < marks.size(); i += 3) {
    CHECK(marks[i + 2] == Numbers{0, 6, 11}[i / 3]);
    CHECK(cells.at(static_cast<std::size_t>(80 * (1 - marks[i + 1])) * 80 +
                   static_cast<std::size_t>(80 * marks[i])) == marks[i + 2]);
  }
}

}  // namespace discern::testing
