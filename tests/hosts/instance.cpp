#include "tests/hosts/instance.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <utility>

namespace discern::hosts {
namespace {

constexpr std::array classifiers{"discern",           "discern.mindist",   "discern.linear",
                                 "discern.signs",     "discern.pairwise",  "discern.tree",
                                 "discern.proto",     "discern.piecewise", "discern.knn",
                                 "discern.potential", "discern.forest"};
constexpr std::array other_boxes{"discern.timbre~", "discern.gesture", "discern.plot"};
constexpr std::size_t first_classifier = 2;  // after the [receive] and the [send]
constexpr const char* patch_name = "host.pd";

std::string patch_text(bool declares) {
  std::ostringstream patch;
  patch << "#N canvas 0 0 400 400 12;\n";
  if (declares) patch << "#X declare -lib discern;\n";
  patch << "#X obj 0 0 r boxes;\n#X obj 0 300 s answer;\n";
  std::size_t box = first_classifier;
  for (const char* name : classifiers) {
    patch << "#X obj " << box << " 100 " << name << ";\n";
    patch << "#X connect 0 0 " << box << " 0;\n#X connect " << box << " 0 1 0;\n";
    ++box;
  }
  for (const char* name : other_boxes) patch << "#X obj 0 200 " << name << ";\n";
  return patch.str();
}

}  // namespace

void require(bool condition, const std::string& expectation) {
  if (condition) return;
  std::fprintf(stderr, "expected: %s\n", expectation.c_str());
  std::_Exit(1);
}

Instance& Instance::current() { return *static_cast<Instance*>(libpd_get_instancedata()); }

Instance::Instance(std::string folder, const std::string& library_parent, Loading loading)
    : pd_(libpd_new_instance()),
      folder_(std::move(folder)),
      declares_(loading == Loading::declared) {
  require(pd_ != nullptr, "a libpd with several instances");
  make_current();
  libpd_set_instancedata(this, nullptr);
  libpd_set_printhook([](const char* words) { current().console_ += words; });
  libpd_set_symbolhook(
      [](const char* /*source*/, const char* label) { current().answers_.emplace_back(label); });
  listener_ = libpd_bind("answer");
  libpd_init_audio(0, 0, 48000);
  std::filesystem::create_directories(folder_);
  if (declares_) {
    libpd_add_to_search_path(library_parent.c_str());
  } else {
    std::filesystem::copy(library_parent + "/discern/discern.plot.pd", folder_,
                          std::filesystem::copy_options::skip_existing);
  }
}

Instance::~Instance() {
  make_current();
  libpd_unbind(listener_);
  libpd_set_printhook(nullptr);
  libpd_free_instance(pd_);
}

void Instance::send(const std::string& messages) const {
  make_current();
  sys_lock();
  t_binbuf* parsed = binbuf_new();
  binbuf_text(parsed, messages.data(), messages.size());
  binbuf_eval(parsed, nullptr, 0, nullptr);
  binbuf_free(parsed);
  sys_unlock();
}

void Instance::process(int blocks) const {
  make_current();
  libpd_process_float(blocks, nullptr, nullptr);
}

void Instance::open_patch() {
  std::ofstream(folder_ + "/" + patch_name) << patch_text(declares_);
  open_file();
  send("pd dsp 1");
}

void Instance::open_file() {
  make_current();
  console_.clear();
  patch_ = libpd_openfile(patch_name, folder_.c_str());
  require(patch_ != nullptr && console_.find("error") == std::string::npos,
          "the patch opens with no error, but Pd said: " + console_);
}

void Instance::close_patch() {
  make_current();
  libpd_closefile(std::exchange(patch_, nullptr));
}

// The features of `low` lie around 0, and those of `high` around 1.
void Instance::add_examples(int count, int width, float noise) const {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> scatter(-noise, noise);
  std::string messages;
  for (int i = 0; i < count; ++i) {
    const bool high = i % 2 == 1;
    messages += high ? "boxes add high" : "boxes add low";
    for (int j = 0; j < width; ++j)
      messages += " " + std::to_string((high ? 1.0F : 0.0F) + scatter(random));
    messages += ";";
  }
  send(messages);
}

void Instance::check_answers() {
  for (const auto& [input, label] : {std::pair("0 0", "low"), std::pair("1 1", "high")}) {
    answers_.clear();
    send(std::string("boxes ") + input);
    require(answers_ == std::vector<std::string>(classifiers.size(), label),
            std::string("every box answers ") + label + ", but Pd said: " + console_);
  }
}

void Instance::teach() {
  add_examples(60, 2, 0.2F);
  process(10);
  send("boxes wait");
  check_answers();
}

void Instance::save_and_reopen() {
  send(std::string("pd-") + patch_name + " menusave");
  close_patch();
  open_file();
  send("boxes wait");
  check_answers();
}

// Pd names both classes when it refuses a connection.
void Instance::check_class_names() {
  for (std::size_t i = 0; i < classifiers.size(); ++i) {
    console_.clear();
    send(std::string("pd-") + patch_name + " connect " + std::to_string(first_classifier + i) +
         " 99 1 0");
    require(console_.find(std::string(classifiers.at(i)) + "->send") != std::string::npos,
            std::string("Pd names ") + classifiers.at(i) + ", but it said: " + console_);
  }
}

void Instance::make_box(const std::string& name) {
  console_.clear();
  send(std::string("pd-") + patch_name + " obj 300 300 " + name);
  require(console_.find("error") == std::string::npos,
          "[" + name + "] is made, but Pd said: " + console_);
}

void Instance::start_long_training() {
  send("boxes clear");
  add_examples(300, 8, 4);
  process(10);
}

}  // namespace discern::hosts
