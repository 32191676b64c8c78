#include "tests/support/audio.hpp"

#include <z_libpd.h>

#include <array>
#include <utility>

namespace discern::testing {

Sound read_sound(const std::string& path) {
  const Patch patch(
      "#X obj 10 40 r \\$0-in;\n#X obj 10 70 soundfiler;\n#X obj 10 100 array define "
      "test-sound;\n#X connect 1 0 2 0;\n");
  PreparedMessage(Message{"read", {"-resize", path, "test-sound"}}).send_to(patch.receiver("in"));
  Sound sound(libpd_arraysize("test-sound"));
  libpd_read_array(sound.data(), "test-sound", 0, static_cast<int>(sound.size()));
  return sound;
}

Ear::Ear(const std::string& typed, int rate, Blocking block, int list_outlet, int level_outlet)
    : rate_(rate),
      patch_(text(
          "#X obj 10 40 adc~ 1;\n#N canvas 0 0 300 200 ear 0;\n#X obj 10 10 inlet~;\n#X obj 90 10 "
          "inlet;\n#X obj 10 40 ",
          typed, ";\n#X obj 10 70 outlet;\n#X obj 90 70 outlet;\n#X obj 10 100 block~ ", block.size,
          " ", block.overlap, " ", block.resampling,
          ";\n#X connect 0 0 2 0;\n#X connect 1 0 2 0;\n#X connect 2 ", list_outlet,
          " 3 0;\n#X connect 2 ", level_outlet,
          " 4 0;\n#X restore 10 70 pd ear;\n#X obj 90 40 r \\$0-in;\n#X obj 10 100 s "
          "\\$0-list;\n#X obj 90 100 s \\$0-level;\n"
          "#X connect 1 0 2 0;\n#X connect 3 0 2 1;\n#X connect 2 0 4 0;\n#X connect 2 1 5 0;\n")) {
  patch_.listen("level", [this](const Message& message) { level_ = message.number(0); });
  patch_.listen("list", [this](const Message& message) {
    const std::vector<double> numbers = message.numbers();
    heard_.push_back({now_ms_, {numbers.begin(), numbers.end()}, level_});
  });
  libpd_init_audio(1, 0, rate);
  send_text(gensym("pd")->s_thing, "dsp 1");
}

Ear::~Ear() {
  send_text(gensym("pd")->s_thing, "dsp 0");
  libpd_init_audio(0, 0, sample_rate);
}

std::vector<Heard> Ear::play(const Sound& sound) {
  std::array<float, 64> block{};
  for (std::size_t at = 0; at < sound.size(); at += block.size()) {
    block.fill(0);
    std::copy_n(&sound[at], std::min(block.size(), sound.size() - at), block.begin());
    // Clocks fire before a block is computed, so a list that comes now has waited for all before
    // it.
    now_ms_ = 1000.0 * static_cast<double>(at) / rate_;
    libpd_process_raw(block.data(), nullptr);
  }
  return std::exchange(heard_, {});
}

void Ear::pause() {
  send_text(gensym("pd")->s_thing, "dsp 0");
  std::array<float, 64> block{};
  for (int at = 0; at < rate_; at += 64) libpd_process_raw(block.data(), nullptr);
  send_text(gensym("pd")->s_thing, "dsp 1");
}

std::vector<Heard> Ear::send(const std::string& text) {
  send_text(patch_.receiver("in"), text);
  return std::exchange(heard_, {});
}

}  // namespace discern::testing
