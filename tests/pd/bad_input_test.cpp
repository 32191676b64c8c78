#include <limits>

#include "tests/pd/pd_test.hpp"

namespace discern::testing {
namespace {

// Sends one mistake to a trained box: it must be refused, and must change nothing.
template <class Mistake>
void check_harmless(const std::string& object, const Mistake& mistake, const std::string& cause) {
  Box box(object);
  teach_drums(box);
  const std::string before = visible_state(box);
  check_refusal(box.send(mistake), cause);
  CHECK(visible_state(box) == before);
}

}  // namespace

CLASSIFIER_TEST("a list or an example of the wrong length is refused, with both lengths") {
  for (const std::string start : {"list", "probe", "add kick", "add tom"}) {
    check_harmless(object, start + " 0.1 0.2 0.3", "3 features");
    check_harmless(object, start + " 0.1", "have 2");
  }
}

CLASSIFIER_TEST("NaN, infinity and absurdly large features are refused") {
  using Limits = std::numeric_limits<Real>;
  for (const Real bad : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(), 1e20F}) {
    CAPTURE(bad);
    check_harmless(object, Message{"list", {0.5F, bad}}, "feature");
    check_harmless(object, Message{"probe", {bad, 0.5F}}, "feature");
    check_harmless(object, Message{"add", {"tom", 0.5F, bad}}, "feature");
  }
}

TEST_CASE("a bad feature is found at every place in a long list") {
  using Limits = std::numeric_limits<Real>;
  constexpr std::size_t width = 10;
  Box box("discern.mindist");
  box.send(add_message("a", std::vector<Real>(width, 1)));
  for (std::size_t place = 0; place < width; ++place) {
    for (const Real bad : {Limits::quiet_NaN(), Limits::infinity(), -1e20F}) {
      std::vector<Real> features(width, 1);
      features[place] = bad;
      CHECK(box.send(list_message(features)).errors.size() == 1);
      box.advance(60'000);  // so that the next error is not taken for a repeat
    }
    std::string list = "list";
    for (std::size_t i = 0; i < width; ++i) list += i == place ? " x" : " 1";
    CHECK(box.send(list).errors.size() == 1);
  }
}

CLASSIFIER_TEST("NaN is refused as a label") {
  check_harmless(object, Message{"add", {std::numeric_limits<Real>::quiet_NaN(), 0.5F, 0.5F}},
                 "nan");
}

CLASSIFIER_TEST("a symbol among the features is refused by name") {
  for (const char* mistake : {"0.5 loud", "list loud 0.5", "probe 0.5 loud", "add tom 0.5 loud"}) {
    check_harmless(object, mistake, "loud");
  }
}

CLASSIFIER_TEST("a message without its arguments is refused") {
  check_harmless(object, "add", "LABEL");
  check_harmless(object, "add tom", "FEATURE");
  check_harmless(object, "probe", "FEATURE");
  check_harmless(object, "bang", "feature");
  check_harmless(object, "read", "FILE");
}

CLASSIFIER_TEST("an unknown message is refused by name") {
  check_harmless(object, "dance 1 2", "dance");
  check_harmless(object, "symbol kick", "kick");
}

CLASSIFIER_TEST("a value that a parameter does not take is refused") {
  for (const std::string mistake : {"scale sideways", "scale 1", "strict 2", "balance yes",
                                    "autotrain -1", "scores 0.5", "seed 1.5", "seed 1 2"}) {
    check_harmless(object, mistake, mistake.substr(0, mistake.find(' ')));
  }
}

TEST_CASE("a value that a method's own parameter does not take is refused") {
  check_harmless("discern.knn", "k 0", "k");
  check_harmless("discern.knn", "k 2.5", "k");
  check_harmless("discern.knn", "pull 2", "pull");
  check_harmless("discern.linear", "rule guess", "perceptron");
  check_harmless("discern.linear", "regularize -1", "regularize");
  check_harmless("discern", "method guess", "knn");
}

TEST_CASE("a message that belongs to another method is refused") {
  for (const char* object : {"discern", "discern.knn"}) {
    check_harmless(object, "planes", "plane");
    check_harmless(object, "plane kick 1 0 0", "plane");
    check_harmless(object, "step", "step");
  }
  check_harmless("discern.mindist", "k 3", "k");
}

TEST_CASE("a bad plane is refused") {
  check_harmless("discern.linear", "plane", "plane");
  check_harmless("discern.linear", "plane tom 1", "plane");
  check_harmless("discern.linear", "plane tom 1 2 3 4", "2");
  check_harmless("discern.linear", "plane tom 1 loud 3", "loud");
  check_harmless("discern.linear",
                 Message{"plane", {"tom", 1.0F, std::numeric_limits<Real>::quiet_NaN(), 0.0F}},
                 "nan");
}

CLASSIFIER_TEST("a missing file is refused by name") {
  check_harmless(object, "read absent.csv", "absent.csv");
  check_harmless(object, "evaluate absent.csv", "absent.csv");
}

CLASSIFIER_TEST("the right inlet refuses what add refuses") {
  for (const auto& [mistake, cause] :
       {std::pair{"tom 1 2 3", "3 features"}, std::pair{"tom 1 loud", "loud"},
        std::pair{"tom", "FEATURE"}, std::pair{"7", "FEATURE"}, std::pair{"bang", "LABEL"}}) {
    Box box(object);
    teach_drums(box);
    const std::string before = visible_state(box);
    check_refusal(box.send_right(mistake), cause);
    CHECK(visible_state(box) == before);
  }
}

CLASSIFIER_TEST("a refused first example does not fix the number of features") {
  Box box(object);
  check_refusal(box.send("add a 1 2 loud"), "loud");
  CHECK(box.send("add b 1").report_text("added") == "added 0 b 1");
}

CLASSIFIER_TEST("a stream of one mistake prints once, but is reported on the outlet each time") {
  Box box(object);
  teach_drums(box);
  const Reply stream = box.send("1 2 3, 4 5 6, 7 8 9");
  CHECK(stream.reports("error").size() == 3);
  CHECK(stream.errors.size() == 1);
  check_refusal(box.send("dance"), "dance");
}

CLASSIFIER_TEST("an error begins with the box's name, and Pd can find the box") {
  Box box(object);
  CHECK(box.send("dance").errors.at(0).starts_with(object + ": "));
  send_text(gensym("pd")->s_thing, "finderror");
  const std::vector<std::string> found = take_console();
  REQUIRE_FALSE(found.empty());
  // Pd repeats the last traceable error, and adds an apology if its box is nowhere.
  CHECK_MESSAGE(found.back().find("dance") != std::string::npos, found.back());
}

CLASSIFIER_TEST("16384 features are taken, and one more is refused by name") {
  Box box(object + " -autotrain 0");
  check_refusal(box.send(add_message("a", std::vector<Real>(16385))), "16384");
  CHECK(box.send(add_message("a", std::vector<Real>(16384))).report_text("added") == "added 0 a 1");
}

CLASSIFIER_TEST("classes up to the limit are taken, and one more is refused by name") {
  const int limit = object == "discern.pairwise" || object == "discern.tree" ? 200 : 1000;
  Box box(object + " -autotrain 0");
  for (int label = 0; label < limit; ++label) box.send(text("add ", label, " ", label));
  check_refusal(box.send("add extra 0"), text(limit));
  CHECK(box.send("status").figure("status examples") == limit);
}

}  // namespace discern::testing
