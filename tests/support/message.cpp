#include "tests/support/message.hpp"

namespace discern::testing {

std::string Message::text() const {
  if (selector == "float") return to_text(atoms.at(0));
  std::string words = selector;
  for (const Atom& atom : atoms) words += " " + to_text(atom);
  return words;
}

double Message::number(std::size_t index) const {
  if (index >= atoms.size() || !std::holds_alternative<Real>(atoms[index])) {
    fail("'", text(), "' has no number at index ", index);
  }
  return std::get<Real>(atoms[index]);
}

std::vector<double> Message::numbers(std::size_t first) const {
  std::vector<double> values;
  for (std::size_t index = first; index < atoms.size(); ++index) values.push_back(number(index));
  return values;
}

Message list_message(std::span<const Real> features) {
  return {"list", {features.begin(), features.end()}};
}

Message add_message(const Label& label, std::span<const Real> features) {
  Message message{"add", {label}};
  message.atoms.insert(message.atoms.end(), features.begin(), features.end());
  return message;
}

}  // namespace discern::testing
