// What the test hosts do with an instance of Pd. Whatever goes wrong ends the program.
#pragma once

#include <z_libpd.h>

#include <string>
#include <vector>

extern "C" void discern_setup();

namespace discern::hosts {

void require(bool condition, const std::string& expectation);

enum class Loading { declared, linked };

// May be used from any thread, but from one at a time.
class Instance {
 public:
  // Patches go to `folder`. `library_parent` holds the folder `discern`.
  Instance(std::string folder, const std::string& library_parent, Loading loading);
  // Frees it with its patches still open.
  ~Instance();
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;

  void make_current() const { libpd_set_instance(pd_); }

  // Opens a patch with a box of every kind.
  void open_patch();
  void close_patch();
  // Teaches each classifier two classes, and checks its answers.
  void teach();
  // Saves, closes and reopens the patch, and checks the answers again.
  void save_and_reopen();
  // Makes Pd print the names of our classes, which it keeps as symbols.
  void check_class_names();
  // Adds a box of this name to the open patch.
  void make_box(const std::string& name);
  // Leaves every classifier training on many noisy examples.
  void start_long_training();

 private:
  static Instance& current();

  void open_file();
  void send(const std::string& messages) const;
  void process(int blocks) const;
  void add_examples(int count, int width, float noise) const;
  void check_answers();

  t_pdinstance* pd_;
  std::string folder_;
  bool declares_;
  void* patch_ = nullptr;
  void* listener_;
  std::string console_;
  std::vector<std::string> answers_;
};

}  // namespace discern::hosts
