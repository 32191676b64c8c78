#include <array>

#include "tests/pd/pd_test.hpp"

namespace discern::testing {
namespace {

struct DocumentedParameter {
  std::string name;
  std::string initial;
  std::string other;
};

void check_parameter(const std::string& object, const DocumentedParameter& parameter) {
  const auto& [name, initial, other] = parameter;
  Box plain(object);
  CHECK(plain.send(name).transcript() == text("4: param ", name, " ", initial));
  CHECK(plain.send(text(name, " ", other, ", ", name)).transcript() ==
        text("4: param ", name, " ", other));

  Box flagged(text(object, " -", name, " ", other));
  CHECK(flagged.creation().transcript() == "");
  CHECK(flagged.send(name).transcript() == text("4: param ", name, " ", other));
}

}  // namespace

CLASSIFIER_TEST("each shared parameter has its default, and is both a flag and a message") {
  check_parameter(object, {"autotrain", "1", "0"});
  check_parameter(object, {"scale", "auto", "standard"});
  check_parameter(object, {"scale", "auto", "whiten"});
  check_parameter(object, {"scale", "auto", "off"});
  check_parameter(object, {"balance", "1", "0"});
  check_parameter(object, {"strict", "0", "1"});
  check_parameter(object, {"scores", "0", "1"});
  check_parameter(object, {"seed", "1", "42"});
}

TEST_CASE("each method's own parameter has its default, and is both a flag and a message") {
  check_parameter("discern.knn", {"k", "auto", "3"});
  check_parameter("discern.knn", {"pull", "auto", "0.5"});
  check_parameter("discern.linear", {"rule", "logistic", "perceptron"});
  check_parameter("discern.linear", {"regularize", "auto", "0.25"});
  check_parameter("discern", {"method", "auto", "knn"});
}

CLASSIFIER_TEST("a bad flag is reported once, and the box is still made with its good flags") {
  for (const auto& [flags, cause] : std::array<std::array<const char*, 2>, 5>{{
           {"-colour 3 -seed 5", "colour"},
           {"-scale sideways -seed 5", "sideways"},
           {"-strict 2 -seed 5", "strict"},
           {"-seed 5 -scale", "scale"},
           {"stray -seed 5", "stray"},
       }}) {
    Box box(text(object, " ", flags));
    const std::string case_in_hand = text(flags, " gave ", box.creation().transcript());
    INFO(case_in_hand);
    REQUIRE(box.creation().errors.size() == 1);
    CHECK(box.creation().errors[0].find(cause) != std::string::npos);
    CHECK(box.send("seed, scale").report_text("param") == "param seed 5, param scale auto");
    CHECK(box.send("add a 0, add b 1, 1").answer() == "b");
  }
}

TEST_CASE("[discern] names the method that it was pinned to") {
  for (const std::string method : {"mindist", "linear", "knn"}) {
    Box box("discern -method " + method);
    teach_drums(box);
    CHECK(box.send("status").report_text("status method") == "status method " + method);
  }
}

}  // namespace discern::testing
