#pragma once

#include <functional>
#include <list>
#include <string>

#include "tests/common/scratch_folder.hpp"
#include "tests/support/pd_host.hpp"

namespace discern::testing {

// The text of a .pd file that holds [declare -lib discern], as object 0, and then these lines.
std::string patch_source(const std::string& lines);

// Such a file in a scratch folder, open in Pd. The test reaches it through its [r $0-NAME] and
// [s $0-NAME] objects.
class Patch {
 public:
  using Handler = std::function<void(const Message&)>;

  explicit Patch(const std::string& lines);
  Patch(const Patch&) = delete;
  Patch& operator=(const Patch&) = delete;
  ~Patch();

  [[nodiscard]] const ScratchFolder& folder() const { return folder_; }
  // The patch's [r $0-NAME]. Throws if there is none.
  [[nodiscard]] t_pd* receiver(const std::string& name) const;
  // Hands over whatever goes into [s $0-NAME].
  void listen(const std::string& name, Handler handler);
  // Sends text to the canvas itself, such as "clear" or "disconnect 1 0 2 0".
  void edit(const std::string& text);
  void save() { edit("menusave"); }
  // As if its file were in that folder. Nothing is written.
  void move_to(const std::string& folder);
  // Closes it without saving, and opens its file, test.pd, again.
  void reopen();
  [[nodiscard]] bool is_unsaved() const;
  [[nodiscard]] int object_count() const;

 private:
  struct Listener;

  void open();
  [[nodiscard]] t_symbol* local_symbol(const std::string& name) const;

  ScratchFolder folder_;
  t_pd* canvas_ = nullptr;
  int dollar_zero_ = 0;  // kept, because asking libpd from inside a tick would deadlock
  std::list<Listener> listeners_;
};

}  // namespace discern::testing
