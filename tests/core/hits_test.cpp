// Hearing and naming hits, on synthetic drums.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

#include "core/methods/sound/hit_model.hpp"

namespace discern::test {
namespace {

enum Drum { bass_drum, snare_drum, hi_hat, high_tom, cow_bell };

// Each stroke has noise of its own, and a slightly different pitch and level.
class DrumTrack {
 public:
  struct Stroke {
    double ms;
    Drum drum;
  };

  explicit DrumTrack(double length_ms, unsigned seed = 1, double its_rate = 44100)
      : rate(its_rate), samples(at(length_ms)), random_(seed) {
    for (float& sample : samples) sample = static_cast<float>(1e-4 * hiss());
  }

  DrumTrack& strike(double ms, Drum drum, double gain = 0.3) {
    struct Voice {
      double hertz, tone, tone_ms, noise, noise_ms;
    };
    constexpr std::array<Voice, 5> voices{{{60, 1, 90, 0.1, 3},
                                           {190, 0.5, 40, 0.3, 40},
                                           {0, 0, 1, 0.2, 20},
                                           {140, 1, 200, 0.1, 3},
                                           {830, 1, 60, 0.02, 2}}};
    const Voice& voice = voices.at(drum);
    const double hertz = voice.hertz * (1 + 0.01 * normal_(random_));
    gain *= 1 + 0.1 * normal_(random_);
    for (std::size_t i = at(ms); i < std::min(samples.size(), at(ms + 600)); ++i) {
      const double age = 1000 * static_cast<double>(i - at(ms)) / rate;
      const double tone = voice.tone * std::sin(2 * std::numbers::pi * hertz * age / 1000);
      const double sound = tone * std::exp(-age / voice.tone_ms) +
                           voice.noise * hiss() * std::exp(-age / voice.noise_ms);
      samples[i] += static_cast<float>(gain * sound * std::min(1.0, (600 - age) / 100));
    }
    strokes.push_back({ms, drum});
    return *this;
  }

  // The first `drums` drums at random, 125 ms apart.
  DrumTrack& groove(unsigned drums, double gain = 0.3) {
    for (int ms = 200; at(ms + 200) < samples.size(); ms += 125)
      strike(ms, static_cast<Drum>(random_() % drums), gain);
    return *this;
  }

  [[nodiscard]] std::size_t at(double ms) const { return std::lround(ms * rate / 1000); }

  double rate;
  std::vector<float> samples;
  std::vector<Stroke> strokes;

 private:
  // The same power in each hertz at any rate.
  double hiss() { return std::sqrt(rate / 44100) * normal_(random_); }

  std::mt19937 random_;
  std::normal_distribution<double> normal_;
};

struct DrumLesson {
  DrumLesson(std::size_t drums, std::size_t each, double rate = 44100, double length_ms = 400) {
    set.rate = rate;
    set.class_count = drums;
    for (unsigned i = 0; i < drums * each; ++i) {
      const auto drum = static_cast<Drum>(i % drums);
      recordings.push_back(DrumTrack(length_ms, 100 + i, rate).strike(sound_lead_ms, drum).samples);
      set.classes.push_back(drum);
    }
    set.sounds.assign(recordings.begin(), recordings.end());
  }

  std::vector<std::vector<float>> recordings;
  SoundSet set;
};

struct HeardHit {
  double ms;
  HitModel::Decision decision;
  std::vector<float> probabilities;
};

// All onsets but those that the model takes for nothing.
std::vector<HeardHit> hits_heard(const SoundSet& set, const DrumTrack& track,
                                 const HitModel::Options& options = {}) {
  const HitModel model(set, options, Stop());
  HitAnalyser analyser(track.rate, options.window_ms);
  std::vector<float> scratch(model.scratch_size());
  std::vector<HeardHit> hits;
  for (const std::size_t onset : find_onsets(track.samples, track.rate, options.onsets)) {
    HeardHit hit{
        1000 * static_cast<double>(onset) / track.rate, {}, std::vector<float>(set.class_count)};
    hit.decision =
        model.decide(analyser.describe_at(track.samples, onset), scratch.data(), hit.probabilities);
    if (!hit.decision.nothing && hit.ms > 20) hits.push_back(hit);
  }
  return hits;
}

double f1_of_hits(const std::vector<HeardHit>& hits, const DrumTrack& track) {
  const auto right = std::ranges::count_if(track.strokes, [&](const DrumTrack::Stroke& stroke) {
    return std::ranges::any_of(hits, [&](const HeardHit& hit) {
      return std::abs(hit.ms - stroke.ms) < 30 && hit.decision.winner == stroke.drum;
    });
  });
  return 2 * static_cast<double>(right) / static_cast<double>(hits.size() + track.strokes.size());
}

// Steady sines that begin at 100 ms.
std::vector<float> features_of_chord(double rate, float offset = 0) {
  std::vector<float> sound(static_cast<std::size_t>(rate / 5), offset);
  const std::size_t onset = sound.size() / 2;
  for (std::size_t i = onset; i < sound.size(); ++i) {
    for (const double hertz : {110, 700, 3000, 9000})
      sound[i] += static_cast<float>(
          0.1 * std::sin(2 * std::numbers::pi * hertz * static_cast<double>(i - onset) / rate));
  }
  HitAnalyser analyser(rate, 24);
  const auto features = analyser.describe(
      std::span(sound).subspan(onset - analyser.before(), analyser.before() + analyser.after()));
  return {features.begin(), features.end()};
}

TEST_CASE("a hit's narrow bands add up to its power, and nothing rings before it") {
  const std::vector<float> features = features_of_chord(44100);
  const auto bands = std::span(features).first(HitAnalyser::resolutions[0].bands);
  // The rising taper covers silence, which is 4 % of its weight.
  CHECK(std::reduce(bands.begin(), bands.end()) / (4 * 0.1 * 0.1 / 2) ==
        doctest::Approx(0.96).epsilon(0.02));
  CHECK(std::ranges::max(std::span(features).last(HitAnalyser::cells)) == 0);
}

TEST_CASE("a hit has the same features at any rate, and with a DC offset") {
  const std::vector<float> usual = features_of_chord(44100);
  for (const auto& other :
       {features_of_chord(48000), features_of_chord(96000), features_of_chord(44100, 0.2F)}) {
    for (std::size_t i = 0; i < usual.size(); ++i)
      CHECK(std::abs(10 * std::log10((other[i] + 1e-4) / (usual[i] + 1e-4))) < 1);
  }
}

TEST_CASE("a hit's analysis needs no more than a recording's lead, and survives a sound's ends") {
  for (const double window_ms : {3, 6, 24, 100}) {
    HitAnalyser analyser(48000, window_ms);
    CHECK(analyser.before() <= 48 * sound_lead_ms);
    CHECK(analyser.after() == 48 * window_ms);
    const std::vector<float> click{0, 1, 0};
    CHECK(std::ranges::max(analyser.describe_at(click, 0)) > 0);
    CHECK(std::ranges::max(analyser.describe_at({}, 500)) == 0);
  }
}

TEST_CASE("fingerprints of one drum are closer than those of two, whatever the level") {
  HitAnalyser analyser(44100, 24);
  const auto fingerprint = [&](Drum drum, unsigned seed, double gain) {
    const DrumTrack track = DrumTrack(100, seed).strike(50, drum, gain);
    return HitAnalyser::fingerprint(analyser.describe_at(track.samples, track.at(50)));
  };
  const auto distance = [](const auto& a, const auto& b) {
    return std::sqrt(std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                                           [](double x, double y) { return (x - y) * (x - y); }));
  };
  for (const Drum drum : {bass_drum, snare_drum, hi_hat, high_tom, cow_bell}) {
    const double own = distance(fingerprint(drum, 1, 0.5), fingerprint(drum, 2, 0.05));
    for (const Drum other : {bass_drum, snare_drum, hi_hat, high_tom, cow_bell}) {
      if (other != drum)
        CHECK(own < distance(fingerprint(drum, 1, 0.5), fingerprint(other, 2, 0.5)));
    }
  }
}

TEST_CASE("single hits are enough to follow a groove in which the drums ring into each other") {
  const DrumTrack track = DrumTrack(6000).groove(4);
  CHECK(f1_of_hits(hits_heard(DrumLesson(4, 3).set, track), track) > 0.95);
  CHECK(f1_of_hits(hits_heard(DrumLesson(4, 1).set, track), track) > 0.9);
  CHECK(f1_of_hits(hits_heard(DrumLesson(4, 3).set, track, {.window_ms = 6}), track) > 0.85);
}

TEST_CASE("hits are named at another rate than they were taught at, and softer") {
  DrumTrack track = DrumTrack(4000, 1, 96000).groove(4, 0.07);
  for (float& sample : track.samples) sample += 0.1F;
  for (const double taught_rate : {16000, 44100})
    CHECK(f1_of_hits(hits_heard(DrumLesson(4, 3, taught_rate).set, track), track) > 0.95);
}

TEST_CASE("hits that were taught while others rang are told apart") {
  const DrumTrack taught = DrumTrack(3000, 5).groove(4);
  SoundSet set{.rate = taught.rate, .sounds = {}, .classes = {}, .class_count = 4, .ignored = {}};
  for (const auto& [ms, drum] : taught.strokes) {
    set.sounds.push_back(
        std::span(taught.samples)
            .subspan(taught.at(ms - sound_lead_ms), taught.at(sound_lead_ms + 124)));
    set.classes.push_back(drum);
  }
  const DrumTrack track = DrumTrack(5000).groove(4);
  CHECK(f1_of_hits(hits_heard(set, track), track) > 0.9);
}

TEST_CASE("the faint prelude of a hit gets no label of its own") {
  const auto add_snap = [](DrumTrack& track, double ms) {
    track.strike(ms - 32, hi_hat, 0.02).strike(ms, snare_drum);
  };
  DrumLesson lesson(1, 3);
  DrumTrack taught(400);
  add_snap(taught, sound_lead_ms);
  lesson.set.sounds.emplace_back(taught.samples);
  lesson.set.classes.push_back(1);
  lesson.set.class_count = 2;
  DrumTrack track(600, 2);
  add_snap(track, 300);
  REQUIRE(find_onsets(track.samples, track.rate, {}).size() == 2);
  const std::vector<HeardHit> hits = hits_heard(lesson.set, track);
  REQUIRE(hits.size() == 1);
  CHECK(hits[0].ms == doctest::Approx(300).epsilon(0.01));
}

TEST_CASE("an untaught drum is novel, and the taught ones in a groove seldom are") {
  for (const std::size_t drums : {1, 4}) {
    for (const std::size_t each : {1, 3}) {
      const DrumLesson lesson(drums, each);
      const std::vector<HeardHit> genuine =
          hits_heard(lesson.set, DrumTrack(8000).groove(static_cast<unsigned>(drums)));
      REQUIRE(genuine.size() > 55);
      CHECK(std::ranges::count_if(
                genuine, [](const HeardHit& hit) { return hit.decision.novelty > 0.95F; }) <= 6);
      for (const HeardHit& hit : hits_heard(lesson.set, DrumTrack(500).strike(200, cow_bell)))
        CHECK(hit.decision.novelty > 0.95F);
    }
  }
}

TEST_CASE("drums that were taught apart are each present when struck together") {
  DrumTrack track(2200);
  track.strike(200, bass_drum).strike(202, hi_hat).strike(700, snare_drum);
  track.strike(1200, snare_drum).strike(1203, bass_drum).strike(1700, hi_hat);
  const std::vector<std::vector<bool>> present{
      {true, false, true}, {false, true, false}, {true, true, false}, {false, false, true}};
  const std::vector<HeardHit> hits = hits_heard(DrumLesson(3, 3).set, track, {.together = true});
  REQUIRE(hits.size() == present.size());
  for (std::size_t i = 0; i < hits.size(); ++i) {
    for (std::size_t drum = 0; drum < 3; ++drum)
      CHECK((hits[i].probabilities[drum] > 0.5F) == present[i][drum]);
  }
}

TEST_CASE("ignored sound sets nothing off, and hits are still named between its strokes") {
  const auto with_bell = [](DrumTrack track) {
    for (int ms = 450; track.at(ms + 100) < track.samples.size(); ms += 500)
      track.strike(ms, cow_bell);
    track.strokes.clear();
    return track;
  };
  DrumTrack track = with_bell(DrumTrack(5000));
  for (int i = 0; i < 9; ++i) track.strike(200 + 500 * i, static_cast<Drum>(i % 4));
  DrumLesson lesson(4, 3);
  const DrumTrack band = with_bell(DrumTrack(2000, 7));
  lesson.set.ignored.emplace_back(band.samples);
  CHECK(f1_of_hits(hits_heard(lesson.set, track), track) == 1);
}

TEST_CASE("a false onset in the room's steady noise is nothing") {
  const HitModel model(DrumLesson(4, 3).set, {}, Stop());
  const DrumTrack room(1000, 9);
  HitAnalyser analyser(room.rate, 24);
  std::vector<float> scratch(model.scratch_size());
  std::vector<float> probabilities(4);
  for (int ms = 100; ms < 900; ms += 50) {
    const std::span<const float> features = analyser.describe_at(room.samples, room.at(ms));
    CHECK(model.decide(features, scratch.data(), probabilities).nothing);
  }
}

TEST_CASE("a seed fixes a hit model, and a stop ends its training") {
  const DrumLesson lesson(2, 1);
  const DrumTrack track =
      DrumTrack(500).strike(200, high_tom).strike(200, hi_hat).strike(200, bass_drum);
  const auto answer = [&](unsigned seed) {
    return hits_heard(lesson.set, track, {.seed = seed}).at(0).probabilities;
  };
  CHECK(answer(1) == answer(1));
  CHECK(answer(1) != answer(2));
  Stop stop;
  stop.request();
  CHECK_THROWS_AS(HitModel(lesson.set, {}, stop), Stopped);
}

TEST_CASE("stunted recordings and an empty class still give a hit model with sound probabilities") {
  DrumLesson lesson(2, 1, 44100, sound_lead_ms + 1);
  const std::vector<float> scrap{0.5F};
  lesson.set.sounds.emplace_back(scrap);
  lesson.set.classes.push_back(3);
  lesson.set.class_count = 4;
  lesson.set.ignored.emplace_back(scrap);
  const HitModel model(lesson.set, {}, Stop());
  std::vector<float> scratch(model.scratch_size());
  std::vector<float> probabilities(4);
  for (const float energy : {0.F, NAN, HUGE_VALF, 1e-20F, 1.F}) {
    const std::vector<float> features(HitAnalyser::feature_count, energy);
    const HitModel::Decision decision = model.decide(features, scratch.data(), probabilities);
    CHECK(std::reduce(probabilities.begin(), probabilities.end()) == doctest::Approx(1));
    CHECK((decision.novelty >= 0 && decision.novelty <= 1));
    if (!std::isnormal(energy)) CHECK(decision.nothing);
  }
}

}  // namespace
}  // namespace discern::test
