#include "tests/support/reply.hpp"

namespace discern::testing {
namespace {

void append_item(std::string& items, const std::string& item) {
  items += items.empty() ? item : ", " + item;
}

}  // namespace

std::string Reply::order() const {
  std::string digits;
  for (const Output& output : outputs) digits += text(static_cast<int>(output.outlet));
  return digits;
}

std::string Reply::from(Outlet outlet) const {
  std::string items;
  for (const Output& output : outputs) {
    if (output.outlet == outlet) append_item(items, output.message.text());
  }
  return items;
}

std::string Reply::answer() const {
  std::string items;
  for (const auto& [outlet, message] : outputs) {
    if (outlet == Outlet::label) append_item(items, to_text(message.atoms.at(0)));
    if (outlet == Outlet::reason) append_item(items, message.text());
  }
  return items;
}

double Reply::confidence() const {
  std::vector<double> sent;
  for (const Output& output : outputs) {
    if (output.outlet == Outlet::confidence) sent.push_back(output.message.number(0));
  }
  if (sent.size() != 1) fail("expected one confidence, but got: ", transcript());
  return sent.front();
}

std::vector<Message> Reply::reports(const std::string& start) const {
  std::vector<Message> found;
  for (const auto& [outlet, message] : outputs) {
    if (outlet == Outlet::report && (message.text() + " ").starts_with(start + " ")) {
      found.push_back(message);
    }
  }
  return found;
}

std::string Reply::report_text(const std::string& start) const {
  std::string items;
  for (const Message& message : reports(start)) append_item(items, message.text());
  return items;
}

Message Reply::report(const std::string& start) const {
  const std::vector<Message> found = reports(start);
  if (found.size() != 1) fail("expected one '", start, "', but got: ", transcript());
  return found.front();
}

double Reply::figure(const std::string& start) const {
  const Message found = report(start);
  return found.number(found.atoms.size() - 1);
}

std::string Reply::transcript() const {
  std::string items;
  for (const auto& [outlet, message] : outputs) {
    append_item(items, text(static_cast<int>(outlet), ": ", message.text()));
  }
  for (const std::string& error : errors) append_item(items, "console: " + error);
  return items;
}

}  // namespace discern::testing
