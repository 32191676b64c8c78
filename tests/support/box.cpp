#include "tests/support/box.hpp"

#include <utility>

namespace discern::testing {
namespace {

// Object 1 is the box. The [s] for outlet n is object 1 + n, and the [r]s follow.
std::string cord_from_outlet(int outlet) { return text("1 ", outlet - 1, " ", 1 + outlet, " 0"); }

std::string wired_box(const std::string& typed, int inlets, int outlets) {
  std::string objects = text("#X obj 10 100 ", typed, ";\n");
  std::string cords;
  for (int outlet = 1; outlet <= outlets; ++outlet) {
    objects += text("#X obj ", 100 * outlet, " 150 s \\$0-out", outlet, ";\n");
    cords += text("#X connect ", cord_from_outlet(outlet), ";\n");
  }
  for (int inlet = 1; inlet <= inlets; ++inlet) {
    objects += text("#X obj ", 100 * inlet, " 50 r \\$0-in", inlet, ";\n");
    cords += text("#X connect ", 1 + outlets + inlet, " 0 1 ", inlet - 1, ";\n");
  }
  return objects + cords;
}

void tick_in_real_time() {
  sleep_ms(tick_ms);
  tick();
}

}  // namespace

Box::Box(const std::string& typed, int inlets, int outlets)
    : outlets_(outlets), patch_(wired_box(typed, inlets, outlets)) {
  creation_ = take_reply();
  const std::string console = creation_.transcript();
  if (console.find("couldn't create") != std::string::npos) fail("[", typed, "]: ", console);
  for (int outlet = 1; outlet <= outlets; ++outlet) {
    patch_.listen(text("out", outlet), [this, outlet](const Message& message) {
      const Output output{static_cast<Outlet>(outlet), message};
      pending_.outputs.push_back(output);
      if (reaction_) reaction_(output);
    });
  }
  tick();  // what follows is taught by hand, not at load time
  pending_ = {};
}

Reply Box::send(const std::string& text) {
  send_text(inlet(), text);
  return take_reply();
}

Reply Box::send(const Message& message) {
  PreparedMessage(message).send_to(inlet());
  return take_reply();
}

Reply Box::send_right(const std::string& text) {
  send_text(patch_.receiver("in2"), text);
  return take_reply();
}

Reply Box::send_right(const Message& message) {
  PreparedMessage(message).send_to(patch_.receiver("in2"));
  return take_reply();
}

Reply Box::add(const Table& examples) {
  for (std::size_t row = 0; row < examples.size(); ++row) {
    PreparedMessage(add_message(examples.label(row), examples.features(row))).send_to(inlet());
  }
  return take_reply();
}

Reply Box::classify(const Table& rows) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    PreparedMessage(list_message(rows.features(row))).send_to(inlet());
  }
  return take_reply();
}

Reply Box::advance(double milliseconds) {
  for (int ticks = 0; ticks * tick_ms < milliseconds; ++ticks) tick();
  return take_reply();
}

Reply Box::advance_in_real_time(double milliseconds) {
  for (int ticks = 0; ticks * tick_ms < milliseconds; ++ticks) tick_in_real_time();
  return take_reply();
}

Reply Box::advance_until(const std::string& report) {
  constexpr double patience_ms = 180'000;
  for (int ticks = 0; pending_.reports(report).empty(); ++ticks) {
    if (ticks * tick_ms > patience_ms)
      fail("no '", report, "' came, only: ", pending_.transcript());
    tick_in_real_time();
  }
  return take_reply();
}

Reply Box::erase() {
  patch_.edit("clear");
  return take_reply();
}

Reply Box::take_reply() {
  const std::string mark = "error: ";
  for (const std::string& line : take_console()) {
    if (line.starts_with(mark)) pending_.errors.push_back(line.substr(mark.size()));
    if (line.ends_with("couldn't create")) pending_.errors.push_back(line);
  }
  return std::exchange(pending_, {});
}

void Box::on_output(std::function<void(const Output&)> reaction) {
  reaction_ = std::move(reaction);
}

void Box::feed_back(const std::string& text) { send_text(inlet(), text); }

void Box::disconnect_outlets() {
  for (int outlet = 1; outlet <= outlets_; ++outlet) {
    patch_.edit("disconnect " + cord_from_outlet(outlet));
  }
}

}  // namespace discern::testing
