#pragma once

#include <string>
#include <vector>

#include "tests/support/message.hpp"

namespace discern::testing {

// Numbered from the left, from 1, as in the documentation.
enum class Outlet { label = 1, confidence, reason, report };

struct Output {
  Outlet outlet;
  Message message;
};

// What a box did in response to something. Where several messages are given as one text, commas
// part them, as in a message box.
struct Reply {
  std::vector<Output> outputs;      // in the order in which they came
  std::vector<std::string> errors;  // on the console

  // The outlets that fired, in order: "421".
  [[nodiscard]] std::string order() const;
  // All that one outlet sent: "symbol kick, symbol snare".
  [[nodiscard]] std::string from(Outlet outlet) const;
  // The labels, and the reasons for giving none: "kick", "7", "ambiguous, snare".
  [[nodiscard]] std::string answer() const;
  // Throws unless exactly one was sent.
  [[nodiscard]] double confidence() const;

  // The messages on outlet 4 that begin with these words.
  [[nodiscard]] std::vector<Message> reports(const std::string& start) const;
  [[nodiscard]] std::string report_text(const std::string& start) const;
  // Throws unless exactly one begins with these words.
  [[nodiscard]] Message report(const std::string& start) const;
  // The number that ends that one: figure("status examples").
  [[nodiscard]] double figure(const std::string& start) const;

  // Everything, for exact comparisons and for reports of failure: "2: 0.9, 1: symbol kick".
  [[nodiscard]] std::string transcript() const;
};

}  // namespace discern::testing
