#pragma once

#include <doctest/doctest.h>

#include <string>

#include "tests/support/box.hpp"
#include "tests/support/classifiers.hpp"

// A test that runs once for each classifier, whose name is in `object`.
#define CLASSIFIER_TEST(sentence) CLASSIFIER_TEST_AS(sentence, DOCTEST_ANONYMOUS(classifier_test_))
#define CLASSIFIER_TEST_AS(sentence, body)                   \
  static void body(const std::string& object);               \
  TEST_CASE(sentence) {                                      \
    for (const char* name : discern::testing::classifiers) { \
      SUBCASE(name) { body(name); }                          \
    }                                                        \
  }                                                          \
  static void body(const std::string& object)

namespace discern::testing {

// Three kicks around (0.9, 0.1), then three snares around (0.2, 0.8), trained.
void teach_drums(Box& box);

// Teaches `large_set` and leaves its training with a worker, not yet delivered.
void start_background_training(Box& box);

// All that can be seen of a box from outside, to compare before and after.
std::string visible_state(Box& box);

// Checks that a reply is one error and nothing else, on the console and on outlet 4, and that it
// names the cause.
void check_refusal(const Reply& reply, const std::string& cause);

// The examples, as one text.
inline std::string listed(Box& box) { return box.send("examples").report_text("example"); }

}  // namespace discern::testing
