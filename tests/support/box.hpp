#pragma once

#include <functional>
#include <string>

#include "core/data/table.hpp"
#include "tests/support/patch.hpp"
#include "tests/support/reply.hpp"

namespace discern::testing {

// One object, typed into a patch of its own, with a cord on every inlet and outlet.
//
//   Box box("discern.knn -k 1");
//   box.send("add kick 0.9 0.1, add snare 0.2 0.8");
//   CHECK(box.send("0.8 0.2").answer() == "kick");
//
// Each action returns what the box has put out since the action before.
class Box {
 public:
  // Throws, with the console's text, if Pd cannot make the object.
  explicit Box(const std::string& typed, int inlets = 2, int outlets = 4);

  // What happened while the object was being made.
  [[nodiscard]] const Reply& creation() const { return creation_; }
  // The patch's folder, where relative file names lead.
  [[nodiscard]] const ScratchFolder& folder() const { return patch_.folder(); }

  [[nodiscard]] Patch& patch() { return patch_; }
  Reply reopen() {
    patch_.reopen();
    return take_reply();
  }

  Reply send(const std::string& text);
  Reply send(const Message& message);
  Reply send_right(const std::string& text);
  Reply send_right(const Message& message);
  // Sends an `add` for each row, with no time between them.
  Reply add(const Table& examples);
  // Sends each row's features as a list.
  Reply classify(const Table& rows);
  // Moves logical time on by at least this much, as fast as Pd can.
  Reply advance(double milliseconds);
  // The same at the pace of a sound card, so that workers get on meanwhile.
  Reply advance_in_real_time(double milliseconds);
  // Lets time run, without `wait`, until such a report comes. Throws after minutes without one.
  Reply advance_until(const std::string& report);
  // Deletes the object and its cords, and leaves the patch open.
  Reply erase();
  // For output caused by other means, such as a message sent straight to inlet().
  Reply take_reply();

  // Calls `reaction` from inside each outlet call. It may use feed_back().
  void on_output(std::function<void(const Output&)> reaction);
  // Sends to the left inlet, and leaves the output for the action that is under way.
  void feed_back(const std::string& text);

  // For measurements: the left inlet, and a way to be rid of the cost of listening.
  [[nodiscard]] t_pd* inlet() const { return patch_.receiver("in1"); }
  void disconnect_outlets();

 private:
  int outlets_;
  Reply creation_;
  Reply pending_;
  std::function<void(const Output&)> reaction_;
  Patch patch_;
};

}  // namespace discern::testing
