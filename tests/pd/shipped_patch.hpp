#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/support/pd_host.hpp"

namespace discern::testing {

// Their names from the library's folder, such as "tutorials/understand-6-tree.pd".
std::vector<std::string> shipped_patches();

// Where one of them is installed.
std::string shipped_path(const std::string& name);

// A help patch or tutorial, opened where it is installed, or a copy by its full path. Boxes are
// found by how their text starts.
class ShippedPatch {
 public:
  explicit ShippedPatch(const std::string& name);
  // Also closes any patch that this one opened.
  ~ShippedPatch();
  ShippedPatch(const ShippedPatch&) = delete;
  ShippedPatch& operator=(const ShippedPatch&) = delete;

  // Each of these then lets the classifiers finish, and the plots draw.
  void click(const std::string& message);
  void send(const std::string& box, const std::string& text, int which = 0);
  void drag_in_plot(const std::vector<std::pair<double, double>>& places);
  void run(double milliseconds);
  void click_every_message(const std::function<void(const std::string& message)>& after_each);
  void save();

  // The classifiers that are wired up, unlike those that only link to their help.
  [[nodiscard]] int classifier_count() const;
  // Sends one of them a message, and returns its replies, a line each.
  std::string ask_classifier(int which, const std::string& text);

  // What a number, symbol or list box shows: shown("symbolatom", 0).
  [[nodiscard]] std::string shown(const std::string& kind, int which = 0) const;
  // The texts that the first plot draws, and how many other shapes.
  [[nodiscard]] std::vector<std::string> plot_words() const;
  [[nodiscard]] int plot_shapes() const;
  [[nodiscard]] bool is_unsaved() const;
  // The console's error lines since the last call.
  static std::string errors();

 private:
  [[nodiscard]] t_object* find(const std::string& start, int which) const;
  [[nodiscard]] std::vector<t_object*> wired_classifiers() const;
  void settle();

  t_canvas* canvas_;
  std::vector<t_canvas*> others_;  // that were open before
};

}  // namespace discern::testing
