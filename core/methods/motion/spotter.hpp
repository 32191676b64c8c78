#pragma once

#include <memory>
#include <optional>

#include "core/methods/motion/spotting/follower.hpp"

namespace discern {

// Finds gestures in one stream. Only making it allocates.
class Spotter {
 public:
  struct Spot {
    std::size_t class_index;
    double start_ms;
    double end_ms;
    float speed;  // these two are ratios to what was taught
    float size;
    float confidence;
  };

  using Following = Follower::Following;

  explicit Spotter(std::shared_ptr<const SpottingModel> model);

  // `sensitivity` is from 0 to 1. Times never fall.
  std::optional<Spot> frame(std::span<const float> values, double now_ms,
                            float sensitivity) noexcept;
  // When to call time_passed() if no frame comes first: a source may fall silent as it stops.
  [[nodiscard]] std::optional<double> deadline_ms() const noexcept;
  std::optional<Spot> time_passed(double now_ms, float sensitivity) noexcept;
  // For each class, after a Spot.
  [[nodiscard]] std::span<const float> probabilities() const noexcept { return probabilities_; }

  // Call it after every frame, or after none.
  Following follow() noexcept;
  // Forgets the stream so far.
  void reset() noexcept;

 private:
  void advance(const Leg& leg, float limit) noexcept;
  void consider(const Match& match, const WindowShape& shape) noexcept;
  [[nodiscard]] float limit_to_contain(const Pattern& beginning, double start_ms) const noexcept;
  [[nodiscard]] double waiting_until_ms(const std::optional<Match>& beginning) const noexcept;
  [[nodiscard]] bool is_ripe() const noexcept;
  void accept() noexcept;
  std::optional<Spot> take_spot() noexcept;

  std::shared_ptr<const SpottingModel> model_;
  std::vector<float> scratch_;
  LegMaker legs_;
  Scanner scanner_;
  Follower follower_;
  double coda_ms_;                  // how long after the last frame a window may end
  std::optional<double> frame_ms_;  // of the last frame
  bool is_following_ = false;
  bool was_asked_to_follow_ = false;  // since the last frame
  std::optional<Match> candidate_;    // the best so far, while a better one may yet come
  std::optional<Match> container_;    // the beginning that the candidate waits longest for
  std::vector<float> class_misfits_;  // the least of each class, among the candidate's rivals
  double sent_end_ms_ = -HUGE_VAL;
  std::optional<Spot> spot_;
  std::vector<float> probabilities_;
};

}  // namespace discern
