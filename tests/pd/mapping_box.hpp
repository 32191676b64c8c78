#pragma once

#include <vector>

#include "tests/pd/pd_test.hpp"

namespace discern::testing {

// A [discern.regress], with what its tests often do.
class MappingBox : public Box {
 public:
  using Numbers = std::vector<double>;

  // Outputs 100 + 200 x and 1 - y, at three corners.
  static constexpr const char* corners = "add 0 0 to 100 1, add 1 0 to 300 1, add 0 1 to 100 0";
  static constexpr const char* listed_corners =
      "example 0 0 0 to 100 1, example 1 1 0 to 300 1, example 2 0 1 to 100 0";

  explicit MappingBox(const std::string& flags = "") : Box("discern.regress " + flags) {}

  void teach_corners() { REQUIRE(send(text(corners, ", wait")).errors.empty()); }
  void check_corners() { check_near(outputs_for("0.25 0.5"), {150, 0.5}); }

  void add_example(const Numbers& inputs, const Numbers& outputs) {
    Message message{"add", {}};
    for (const double input : inputs) message.atoms.emplace_back(static_cast<Real>(input));
    message.atoms.emplace_back("to");
    for (const double output : outputs) message.atoms.emplace_back(static_cast<Real>(output));
    REQUIRE(send(message).errors.empty());
  }

  static Message list_of(const Numbers& numbers) {
    return list_message(std::vector<Real>(numbers.begin(), numbers.end()));
  }

  static Numbers outputs_in(const Reply& reply) {
    INFO(reply.transcript());
    REQUIRE(reply.order().ends_with("21"));
    return reply.outputs.back().message.numbers();
  }
  Numbers outputs_for(const std::string& inputs) { return outputs_in(send("wait, " + inputs)); }
  Numbers outputs_at(const Numbers& inputs) { return outputs_in(send(list_of(inputs))); }

  static void check_near(const Numbers& got, const Numbers& expected) {
    REQUIRE(got.size() == expected.size());
    for (std::size_t i = 0; i < got.size(); ++i) {
      CHECK(got[i] == doctest::Approx(expected[i]).epsilon(0.001));
    }
  }
};

}  // namespace discern::testing
