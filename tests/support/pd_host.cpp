#include "tests/support/pd_host.hpp"

#include <z_libpd.h>

#include <array>
#include <chrono>
#include <cstdlib>
#include <mutex>
#include <sstream>
#include <thread>
#include <utility>

namespace discern::testing {
namespace {

std::string& console_text() {
  static std::string shown;
  return shown;
}

}  // namespace

const ScratchFolder& cache_folder() {
  static const ScratchFolder folder;
  return folder;
}

void start_pd() {
  static std::once_flag started;
  std::call_once(started, [] {
    // Backups must stay out of the cache folder of whoever runs this. Children inherit it too.
    setenv("XDG_CACHE_HOME", cache_folder().path().c_str(), 1);
    libpd_set_printhook([](const char* piece) { console_text() += piece; });
    libpd_init();
    libpd_init_audio(0, 0, sample_rate);
    libpd_add_to_search_path(DISCERN_BUILD_DIR);
    libpd_add_to_search_path(DISCERN_PD_PREFIX "/lib/puredata/extra");
  });
}

void tick() {
  static constexpr std::array<float, 64> silence{};  // for a test that has opened an audio input
  libpd_process_raw(silence.data(), nullptr);
}

void sleep_ms(double milliseconds) {
  std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(milliseconds));
}

std::vector<std::string> take_console() {
  std::vector<std::string> lines;
  if (console_text().empty()) return lines;
  std::istringstream shown(std::exchange(console_text(), {}));
  for (std::string line; std::getline(shown, line);) {
    if (!line.empty()) lines.push_back(line);
  }
  return lines;
}

void send_text(t_pd* receiver, const std::string& text) {
  t_binbuf* const parsed = binbuf_new();
  binbuf_text(parsed, text.data(), text.size());
  binbuf_eval(parsed, receiver, 0, nullptr);
  binbuf_free(parsed);
}

PreparedMessage::PreparedMessage(const Message& message) {
  start_pd();
  selector_ = gensym(message.selector.c_str());
  for (const Atom& atom : message.atoms) {
    t_atom* const converted = &atoms_.emplace_back();
    if (const Real* const number = std::get_if<Real>(&atom)) {
      SETFLOAT(converted, *number);
    } else {
      SETSYMBOL(converted, gensym(std::get<std::string>(atom).c_str()));
    }
  }
}

}  // namespace discern::testing
