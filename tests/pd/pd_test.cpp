#include "tests/pd/pd_test.hpp"

#include "tests/common/synthetic.hpp"

namespace discern::testing {

void teach_drums(Box& box) {
  const Reply reply = box.send(
      "add kick 0.9 0.1, add kick 1 0.15, add kick 0.85 0.05, "
      "add snare 0.2 0.8, add snare 0.1 0.75, add snare 0.25 0.9, train, wait");
  INFO(reply.transcript());
  REQUIRE(reply.errors.empty());
}

void start_background_training(Box& box) {
  box.add(draw(large_set));
  REQUIRE(box.send("train").transcript() == "");
}

std::string visible_state(Box& box) {
  return box
      .send(
          "wait, status, examples, probe 0.6 0.4, probe 0.3 0.6, "
          "autotrain, scale, balance, strict, scores, seed")
      .transcript();
}

void check_refusal(const Reply& reply, const std::string& cause) {
  INFO(reply.transcript());
  CAPTURE(cause);
  CHECK(reply.order() == "4");
  CHECK(reply.report_text("error").find(cause) != std::string::npos);
  REQUIRE(reply.errors.size() == 1);
  CHECK(reply.errors[0].starts_with("discern"));
  CHECK(reply.errors[0].find(cause) != std::string::npos);
}

}  // namespace discern::testing
