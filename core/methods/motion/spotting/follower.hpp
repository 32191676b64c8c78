#pragma once

#include <optional>

#include "core/methods/motion/spotting/spotting_model.hpp"

namespace discern {

// Keeps, for each class, the beginning that best fits how the stream now ends.
class Follower {
 public:
  // The likeliest gesture under way.
  struct Following {
    std::size_t class_index;
    float progress;  // from 0 to 1
    float probability;
  };

  explicit Follower(const SpottingModel& model);

  // It will not look at windows shorter than `shortest_ms`.
  void start(const Pose& pose, double now_ms, double shortest_ms) noexcept;

  // Looks only for misfits below limit_for(pattern, window), and calls found(match) for each.
  template <class LimitFor, class Found>
  void advance(const Leg& leg, LimitFor limit_for, Found found) noexcept {
    now_ms_ = leg.to_ms;
    least_doubt_ = doubt(best());
    scanner_.advance(leg, limit_for, [&](const Match& match, const WindowShape&) {
      note(match);
      found(match);
    });
  }

  // Looks for nothing.
  void skip(const Leg& leg) noexcept { scanner_.skip(leg); }

  // The misfit that a beginning must get under, to count in likeliest().
  [[nodiscard]] float limit_to_lead(const Pattern& beginning) const noexcept;

  [[nodiscard]] Following likeliest() const noexcept;

 private:
  [[nodiscard]] const std::optional<Match>& best() const noexcept;
  void note(const Match& match) noexcept;
  // Lower is likelier, and lower for more of a gesture.
  [[nodiscard]] float doubt(const std::optional<Match>& match) const noexcept;

  // A class's recent matches, each weighted by how likely it is, and by less as it ages.
  struct Estimate {
    double ms = 0;
    float weight = 0;
    float progress = 0;  // the mean, at `ms`
    float progress_per_ms = 0;

    [[nodiscard]] float progress_at(double now_ms) const {
      return progress + progress_per_ms * static_cast<float>(now_ms - ms);
    }
  };

  Scanner scanner_;
  std::vector<Estimate> estimates_;
  std::vector<std::optional<Match>> best_;
  double now_ms_ = 0;
  float least_doubt_ = HUGE_VALF;
};

}  // namespace discern
