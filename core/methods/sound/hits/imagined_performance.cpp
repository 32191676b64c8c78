#include "core/methods/sound/hits/imagined_performance.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

#include "core/base/order_statistics.hpp"
#include "core/signal/sound/hit_analyser.hpp"
#include "core/simd/buffer.hpp"
#include "core/simd/four.hpp"
#include "core/simd/kernels.hpp"

namespace discern {
namespace {

void mix_into(std::span<float> mix, std::span<const float> sound, float gain) {
  const std::size_t count = std::min(mix.size(), sound.size());
  std::size_t i = 0;
  for (; i + 4 <= count; i += 4)
    simd::store_four(simd::load_four(&mix[i]) + gain * simd::load_four(&sound[i]), &mix[i]);
  for (; i < count; ++i) mix[i] += gain * sound[i];
}

float peak_in(std::span<const float> sound) {
  float peak = 0;
  for (const float sample : sound) peak = std::max(peak, std::abs(sample));
  return peak;
}

class Performer {
 public:
  Performer(const SoundSet& set, const PerformancePlan& plan)
      : set_(set),
        plan_(plan),
        random_(plan.seed),
        analyser_(set.rate, plan.window_ms),
        detector_(set.rate, plan.onsets),
        lead_(samples_in(sound_lead_ms)),
        members_(set.class_count) {
    std::vector<float> peaks;
    for (std::size_t i = 0; i < set.sounds.size(); ++i) {
      members_[set.classes[i]].push_back(static_cast<std::int32_t>(i));
      hits_.push_back(prepared(set.sounds[i]));
      peaks.push_back(peak_in(std::span(hits_.back()).subspan(2 * lead_, analyser_.after())));
    }
    std::erase_if(members_, [](const auto& members) { return members.empty(); });
    usual_peak_ = median_of(peaks);
    white_.resize(1 << 15);
    for (float& sample : white_) sample = static_cast<float>(between(-1.73, 1.73));
    for (std::size_t phase = 0; phase < 32; ++phase) {
      for (std::size_t tap = 0; tap < 8; ++tap) {
        const double x =
            std::numbers::pi * (static_cast<double>(tap) - 3 - static_cast<double>(phase) / 32);
        sinc_[phase][tap] =
            x == 0 ? 1 : static_cast<float>(std::sin(x) / x * std::sin(x / 4) / (x / 4));
      }
    }
  }

  void play_passage(std::size_t count) {
    struct Event {
      std::size_t at;
      ImaginedOnsets::Struck struck;
    };
    std::vector<Event> events;
    std::size_t at = samples_in(120);
    const bool damped = between(0, 1) < 0.25;
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t group = random_() % members_.size();
      Event event{at, {any_of(group), ImaginedOnsets::none}};
      if (plan_.pairs && members_.size() > 1 && between(0, 1) < 0.5)
        event.struck[1] = any_of((group + 1 + random_() % (members_.size() - 1)) % members_.size());
      events.push_back(event);
      at += samples_in(80.0 * std::pow(3.0, between(0, 1)));
    }
    mix_.assign(at + analyser_.after(), 0);
    add_noise();
    if (!set_.ignored.empty() && between(0, 1) < 0.5) {
      const auto sound = set_.ignored[random_() % set_.ignored.size()];
      mix_into(
          mix_,
          sound.subspan(sound.size() > mix_.size() ? random_() % (sound.size() - mix_.size()) : 0),
          gain_between(-6, 3));
    }
    for (std::size_t i = 0; i < count; ++i) {
      const Event& event = events[i];
      const std::size_t end =
          damped && i + 1 < count ? events[i + 1].at - samples_in(30) : mix_.size();
      add_hit(event.struck[0], event.at, end);
      if (event.struck[1] >= 0)
        add_hit(event.struck[1], event.at + samples_in(between(0, 5.0)), end);
    }
    detector_.restart();
    const std::size_t hop = detector_.hop();
    for (std::size_t end = hop; end <= mix_.size(); end += hop) {
      const auto found = detector_.hear(std::span(mix_).subspan(end - hop, hop));
      if (!found) continue;
      const std::size_t onset = end - std::min<std::size_t>(end, found->samples_ago);
      if (onset + analyser_.after() > mix_.size()) break;
      ImaginedOnsets::Struck struck{ImaginedOnsets::none, ImaginedOnsets::none};
      for (const Event& event : events)
        if (onset + samples_in(20.0) >= event.at && onset <= event.at + samples_in(20))
          struck = event.struck;
      note(onset, struck);
      for (int k = 0; k < 1; ++k)
        note(onset + samples_in(between(0, 2 * 1.5)) - std::min(onset, samples_in(1.5)), struck);
    }
  }

  void note_taught() {
    for (std::size_t i = 0; i < hits_.size(); ++i) {
      onsets.features.add_row(analyser_.describe_at(set_.sounds[i], lead_));
      onsets.struck.push_back({static_cast<std::int32_t>(i), ImaginedOnsets::none});
    }
  }

  ImaginedOnsets onsets;

 private:
  [[nodiscard]] std::size_t samples_in(double ms) const {
    return static_cast<std::size_t>(std::lround(ms * set_.rate / 1000));
  }
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(random_()) / 0x1p32;
  }
  float gain_between(double low_db, double high_db) {
    return static_cast<float>(std::pow(10, between(low_db, high_db) / 20));
  }
  std::int32_t any_of(std::size_t group) {
    return members_[group][random_() % members_[group].size()];
  }

  void note(std::size_t onset, ImaginedOnsets::Struck struck) {
    onsets.features.add_row(analyser_.describe_at(mix_, onset));
    onsets.struck.push_back(struck);
  }

  [[nodiscard]] std::vector<float> prepared(std::span<const float> sound) const {
    std::vector<float> hit(lead_ +
                           std::max(sound.size(), lead_ + 2 * analyser_.after() + samples_in(20)));
    const auto offset = static_cast<float>(std::reduce(sound.begin(), sound.end(), 0.0) /
                                           static_cast<double>(sound.size()));
    for (std::size_t i = 0; i < sound.size(); ++i) hit[lead_ + i] = sound[i] - offset;
    for (std::size_t i = 0; i < lead_; ++i)
      hit[i] =
          hit[2 * lead_ - i] * static_cast<float>(i) / static_cast<float>(lead_) *
          (i < lead_ / 2 ? 0.F : static_cast<float>(2 * i - lead_) / static_cast<float>(lead_));
    const std::size_t fade = std::min(sound.size(), samples_in(10));
    for (std::size_t i = 0; i < fade; ++i)
      hit[lead_ + sound.size() - 1 - i] *= static_cast<float>(i) / static_cast<float>(fade);
    return hit;
  }

  void add_noise() {
    const auto pole = static_cast<float>(1 - std::pow(10, between(-2, 0)));
    const float gain = usual_peak_ * gain_between(-70.0, -25.0) * std::sqrt(1 - pole * pole);
    float state = 0;
    std::size_t at = random_();
    for (float& sample : mix_) sample = state = pole * state + gain * white_[++at % (1 << 15)];
  }

  void add_hit(std::int32_t sound, std::size_t at, std::size_t end) {
    const std::span<const float> hit = hits_[sound];
    const float gain = gain_between(-6.0, 6.0);
    const double speed = 1 + between(-1, 1) * 0.03;
    const std::size_t early = samples_in(5);
    const std::size_t bent = early + analyser_.after();
    const auto used = static_cast<std::size_t>(static_cast<double>(bent) * speed);
    const std::size_t from = 2 * lead_ - early;
    const std::span<float> mix = std::span(mix_).subspan(at - 2 * lead_);
    mix_into(mix, hit.first(from), gain);
    const std::size_t step = (used << 16) / bent;
    for (std::size_t i = 0; i < bent; ++i) {
      const float* near = &hit[from + (i * step >> 16) - 3];
      const float* taps = sinc_[(i * step >> 11) % 32].data();
      const auto sum = simd::load_four(near) * simd::load_four(taps) +
                       simd::load_four(near + 4) * simd::load_four(taps + 4);
      mix[from + i] += gain * (sum[0] + sum[1] + sum[2] + sum[3]);
    }
    const auto tail = hit.subspan(from + used);
    const auto room = mix.subspan(from + bent);
    if (end == mix_.size()) return mix_into(room, tail, gain);
    const std::size_t count = std::min(tail.size(), end - std::min(end, at + analyser_.after()));
    for (std::size_t i = 0; i < count; ++i)
      room[i] += gain * tail[i] * static_cast<float>(count - i) / static_cast<float>(count);
  }

  const SoundSet& set_;
  const PerformancePlan& plan_;
  std::mt19937 random_;
  HitAnalyser analyser_;
  OnsetDetector detector_;
  std::size_t lead_;
  std::vector<std::vector<std::int32_t>> members_;
  std::vector<std::vector<float>> hits_;
  float usual_peak_ = 0;
  std::vector<float> white_;
  std::array<std::array<float, 8>, 32> sinc_{};
  std::vector<float> mix_;
};

}  // namespace

ImaginedOnsets imagine_performance(const SoundSet& set, const PerformancePlan& plan,
                                   const Stop& stop) {
  Performer performer(set, plan);
  performer.note_taught();
  const std::size_t passages = std::min<std::size_t>(set.sounds.size(), 100) * 4;
  for (std::size_t i = 0; i < passages; ++i) {
    stop.check();
    performer.play_passage(12);
  }
  return std::move(performer.onsets);
}

}  // namespace discern
