#pragma once

#include <array>
#include <optional>

#include "core/data/settings.hpp"
#include "core/signal/sound/offset.hpp"
#include "core/signal/sound/onset_detector.hpp"
#include "core/signal/sound/spectrum.hpp"

namespace discern {

namespace timbre_param {

inline constexpr std::array<std::string_view, 3> modes{"onset", "stream", "manual"};
inline constexpr Parameter mode{
    .name = "mode",
    .choices = modes,
    .help = "analyse at each onset, at a steady rate, or only on a bang"};
inline constexpr Parameter threshold{
    .name = "threshold",
    .preset = OnsetDetector::Options().threshold_db,
    .most = 120,
    .whole = false,
    .help = "the least peak level of a hit or of a stream, in dB, where 100 is full scale"};
inline constexpr Parameter debounce{.name = "debounce",
                                    .preset = OnsetDetector::Options().debounce_ms,
                                    .least = 1,
                                    .most = 10'000,
                                    .whole = false,
                                    .help = "the least time between hits, in ms"};
inline constexpr Parameter sensitivity{.name = "sensitivity",
                                       .preset = OnsetDetector::Options().sensitivity,
                                       .most = 1,
                                       .whole = false,
                                       .help = "how slight a change counts as a hit"};
inline constexpr Parameter interval{.name = "interval",
                                    .preset = 10,
                                    .least = 1,
                                    .most = 10'000,
                                    .whole = false,
                                    .help = "the time between the lists of a stream, in ms"};
inline constexpr Parameter window{.name = "window",
                                  .preset = 24,
                                  .least = 2,
                                  .most = 200,
                                  .whole = false,
                                  .help = "how much sound is analysed, in ms"};
inline constexpr Parameter coefficients{
    .name = "coefficients", .preset = 24, .least = 1, .most = 40, .help = "the number of MFCCs"};
inline constexpr Parameter loudness{
    .name = "loudness", .help = "end the list with the level, so that soft and loud differ"};

inline constexpr std::array all{&mode,     &threshold, &debounce,     &sensitivity,
                                &interval, &window,    &coefficients, &loudness};

}  // namespace timbre_param

// Turns sound into feature lists. Only configure() allocates.
class Timbre {
 public:
  struct Analysis {
    std::array<Real, Spectrum::bands> room;
    std::size_t size;
    Real peak_db;
  };

  // `block` is the most samples that will be heard between calls of next().
  void configure(const Settings& settings, double sample_rate, std::size_t block);

  // The sound that comes next does not follow on from the last.
  void restart() noexcept;
  void hear(std::span<const Real> samples) noexcept;
  // Whether next() may have something.
  [[nodiscard]] bool is_due() const noexcept;
  // The oldest window that has been heard to its end.
  std::optional<Analysis> next() noexcept;
  // The window that ends now.
  Analysis now() noexcept;

 private:
  enum class Mode { onset, stream, manual };

  enum class Stage {
    opening,   // the sound that was there as listening began
    doubtful,  // that, if it passes the threshold; a hit if it dies away
    noticed,   // a hit, as the detector placed it
    leapt,     // a hit at the sample where the waveform leaps; its peak will settle its start
    placed
  };

  struct Pending {
    std::int64_t start;
    Stage stage;
  };

  [[nodiscard]] float heard_at(std::int64_t time) const {
    return past_[static_cast<std::size_t>(time) & (past_.size() - 1)] - offset_.value();
  }
  [[nodiscard]] std::int64_t samples_in(double ms) const;
  [[nodiscard]] float peak_of(std::int64_t start, std::int64_t length) const;
  [[nodiscard]] float peak_change_of(std::int64_t start, std::int64_t length) const;
  [[nodiscard]] std::int64_t first_reaching(float level, std::int64_t start,
                                            std::int64_t end) const;
  [[nodiscard]] float ringing_before(std::int64_t time) const;
  [[nodiscard]] std::int64_t wait_for(Stage stage) const;
  void restart_detector();
  void note_first_sound();
  void detect_in_hop();
  void judge_doubtful();
  [[nodiscard]] Pending at_leap(std::int64_t start) const;
  [[nodiscard]] std::int64_t true_start(std::int64_t leap) const;
  void expect(Pending pending);
  Analysis analyse(std::int64_t start);

  Mode mode_ = Mode::manual;
  double sample_rate_ = 0;
  std::int64_t block_ = 0;
  std::int64_t length_ = 0;
  std::int64_t lead_ = 0;  // the window opens this much before an onset, while its taper rises
  double interval_ = 0;
  float least_peak_ = 0;
  std::int64_t debounce_ = 0;
  std::size_t coefficients_ = 0;
  bool with_loudness_ = false;

  std::vector<float> past_;  // a ring, whose size is a power of two
  std::int64_t time_ = 0;
  double next_in_stream_ = 0;
  std::int64_t began_ = 0;    // when listening began
  bool awaits_sound_ = true;  // there have been only zeros since
  DcOffset offset_;
  std::optional<OnsetDetector> detector_;
  std::vector<float> hop_;        // what the detector has yet to hear, within its capacity
  std::vector<Pending> pending_;  // the oldest first, within its capacity
  std::vector<float> window_;
  std::optional<Spectrum> spectrum_;
};

}  // namespace discern
