#include "tests/support/musician.hpp"

#include <z_libpd.h>

#include <array>
#include <cmath>
#include <complex>
#include <numbers>
#include <random>

namespace discern::testing {
namespace {

constexpr const char* loadbang_box = "#X msg 300 30 ";

struct Partial {
  double hertz;
  double amplitude;
};

std::vector<Partial> partials_of(const Stroke& stroke) {
  std::mt19937 random(static_cast<unsigned>(stroke.ms));
  const auto between = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random() % 10'000) / 10'000;
  };
  std::vector<Partial> partials;
  const auto add_noise = [&](double low, double high) {
    for (int i = 0; i < 40; ++i)
      partials.push_back({between(low, high), i % 2 == 0 ? 0.07 : -0.07});
  };
  switch (stroke.voice) {
    case Voice::kick:
      return {{between(68, 72), 0.7}, {between(150, 160), 0.3}};
    case Voice::snare:
      add_noise(500, 3000);
      break;
    case Voice::hat:
      add_noise(7000, 14'000);
      break;
    case Voice::bell:
      return {{between(598, 602), 0.4}, {between(604, 606), 0.3}, {4100, 0.3}};
    case Voice::hum:
      return {{stroke.hertz, 0.8}, {2 * stroke.hertz, 0.1}};
    case Voice::buzz:
      for (int harmonic = 1; harmonic <= 16; ++harmonic)
        partials.push_back({harmonic * stroke.hertz, 0.5 / harmonic});
  }
  return partials;
}

void add_stroke(const Stroke& stroke, int rate, Sound& sound) {
  const bool is_held = stroke.voice >= Voice::hum;
  const double decay_ms =
      std::array{30.0, 20.0, 10.0, 500.0, 1e9, 1e9}.at(static_cast<std::size_t>(stroke.voice));
  const auto first = static_cast<std::size_t>(stroke.ms * rate / 1000);
  const std::size_t length =
      std::min(sound.size() - first,
               static_cast<std::size_t>((is_held ? stroke.held_ms : 9 * decay_ms) * rate / 1000));
  const double fade = is_held ? 0.005 * rate : 1;
  float* const samples = &sound.at(first);
  for (const Partial& partial : partials_of(stroke)) {
    const std::complex turn = std::polar(std::exp(-1000 / (decay_ms * rate)),
                                         2 * std::numbers::pi * partial.hertz / rate);
    // A damped sine, by its recurrence.
    const double twice_cosine = 2 * turn.real();
    const double damping = std::norm(turn);
    double previous = 0;
    double value = stroke.gain * partial.amplitude * turn.imag();
    for (std::size_t i = 1; i < length; ++i) {
      const auto edge = static_cast<double>(i < length - i ? i : length - i);
      samples[i] += static_cast<float>(edge < fade ? value * edge / fade : value);
      const double next = twice_cosine * value - damping * previous;
      previous = value;
      value = next;
    }
  }
}

const char* name_of_voice(Voice voice) {
  return std::array{"kick", "snare", "hat", "bell", "hum", "buzz"}.at(
      static_cast<std::size_t>(voice));
}

}  // namespace

Sound mix_strokes(const std::vector<Stroke>& strokes, double length_ms, int rate) {
  Sound sound(static_cast<std::size_t>(length_ms * rate / 1000));
  std::uint32_t noise = 1;
  for (float& sample : sound) {
    noise = noise * 1'664'525 + 1'013'904'223;
    sample = 1e-4F * (static_cast<float>(noise >> 16U) / 32'768 - 1);
  }
  for (const Stroke& stroke : strokes) add_stroke(stroke, rate, sound);
  return sound;
}

std::vector<double> Musician::Performance::times_of(Outlet outlet, const std::string& start) const {
  std::vector<double> times;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (outputs[i].outlet == outlet && outputs[i].message.text().starts_with(start))
      times.push_back(times_ms.at(i));
  }
  return times;
}

// The box moves into a subpatch, which has its own block size.
Musician::Musician(const std::string& flags, int rate, Blocking block) : Box("discern.sound~", 1) {
  std::string subpatch =
      text("#N canvas 0 0 300 200 ear 0;\n#X obj 10 40 discern.sound~ ", flags,
           ";\n#X obj 10 10 inlet;\n#X obj 90 10 inlet~;\n#X obj 10 100 block~ ", block.size, " ",
           block.overlap, " ", block.resampling, ";\n#X connect 1 0 0 0;\n#X connect 2 0 0 0;\n");
  for (int outlet = 0; outlet < 4; ++outlet)
    append_text(subpatch, "#X obj ", 60 * outlet, " 70 outlet;\n#X connect 0 ", outlet, " ",
                4 + outlet, " 0;\n");
  subpatch += "#X restore 10 100 pd ear;\n";
  const std::string box = "#X obj 10 100 discern.sound~;\n";
  std::string source = folder().read("test.pd");
  folder().write("test.pd", text(source.replace(source.find(box), box.size(), subpatch),
                                 "#X obj 10 10 adc~ 1;\n#X obj 300 10 loadbang;\n", loadbang_box,
                                 "stop;\n#X obj 300 60 array define clip;\n#X connect 7 0 1 1;\n"
                                 "#X connect 8 0 9 0;\n#X connect 9 0 1 0;\n"));
  reopen();
  on_output([this](const Output& /*output*/) { times_ms_.push_back(now_ms_); });
  set_rate(rate);
}

Musician::~Musician() {
  send_text(gensym("pd")->s_thing, "dsp 0");
  libpd_init_audio(0, 0, sample_rate);
}

void Musician::set_rate(int rate) {
  rate_ = rate;
  send_text(gensym("pd")->s_thing, "dsp 0");
  libpd_init_audio(1, 0, rate);
  send_text(gensym("pd")->s_thing, "dsp 1");
  play(mix_strokes({}, 100, rate));
}

Musician::Performance Musician::play(const Sound& sound) {
  times_ms_.clear();
  std::array<float, 64> block{};
  for (std::size_t at = 0; at + block.size() <= sound.size(); at += block.size()) {
    std::copy_n(&sound[at], block.size(), block.begin());
    // Clocks fire before a block is computed, so what comes now has waited for all before it.
    now_ms_ = 1000.0 * static_cast<double>(at) / rate_;
    libpd_process_raw(block.data(), nullptr);
  }
  return {take_reply(), times_ms_};
}

Musician::Performance Musician::play(const std::vector<Stroke>& strokes) {
  const Stroke& last = strokes.back();
  return play(
      mix_strokes(strokes, last.ms + (last.voice >= Voice::hum ? last.held_ms : 0) + 500, rate_));
}

void Musician::teach(const std::vector<Voice>& voices) {
  send("autotrain 0");
  for (const Voice voice : voices) {
    send(text("record ", name_of_voice(voice), " 3"));
    play({{100, voice, 0.5, 400, 200}, {701, voice, 0.3, 400, 250}, {1302, voice, 0.6, 400, 300}});
  }
  send("stop, autotrain 1, wait");
  if (send("status").figure("status examples") < static_cast<double>(3 * voices.size()))
    fail("a take was not stored");
}

std::string Musician::answers() {
  return play({{150, Voice::kick}, {450, Voice::hat}, {750, Voice::snare}}).answer();
}

std::vector<double> Musician::durations_ms() {
  std::vector<double> durations;
  for (const Message& example : send("wait, examples").reports("example"))
    durations.push_back(example.number(2));
  return durations;
}

void Musician::fill_array(const Sound& sound) {
  libpd_resize_array("clip", static_cast<long>(sound.size()));
  libpd_write_array("clip", 0, sound.data(), static_cast<int>(sound.size()));
}

Sound Musician::array() {
  Sound sound(libpd_arraysize("clip"));
  libpd_read_array(sound.data(), "clip", 0, static_cast<int>(sound.size()));
  return sound;
}

Reply Musician::open_with(const std::string& messages) {
  std::string source = folder().read("test.pd");
  const std::size_t start = source.find(loadbang_box) + std::string_view(loadbang_box).size();
  std::string escaped;
  for (const char letter : messages) escaped += letter == ',' ? " \\," : std::string(1, letter);
  folder().write("test.pd", source.replace(start, source.find(";\n", start) - start, escaped));
  return reopen();
}

}  // namespace discern::testing
