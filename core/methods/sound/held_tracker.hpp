#pragma once

#include <span>
#include <utility>
#include <vector>

#include "core/methods/sound/held_model.hpp"

namespace discern {

// Follows one stream of held sounds, and says when one starts, changes or ends. Only its
// constructor allocates.
class HeldTracker {
 public:
  enum class Event {
    none,
    began,    // a sound is noticed, with or without a model
    named,    // for the first time, or as another class than before
    unnamed,  // it would have been named now, but there is no model
    ended     // only after `named` or `unnamed`
  };

  explicit HeldTracker(double rate);

  [[nodiscard]] std::size_t hop() const { return hop_; }
  [[nodiscard]] std::size_t length() const { return analyser_.length(); }

  // Call it after each hop with the latest length() samples. `model` may be null.
  Event hear(std::span<const float> latest, const HeldModel* model, float threshold_db) noexcept;
  // Call it when the model has changed. A sound that is going on is named again.
  void forget_evidence() noexcept;
  void restart() noexcept;

  // These describe the sound that was just named. The probabilities are of the model's classes.
  [[nodiscard]] std::span<const float> probabilities() const {
    return std::span(probabilities_).first(class_count_);
  }
  [[nodiscard]] float novelty() const { return novelty_; }
  [[nodiscard]] float level_db() const { return peak_db_; }
  // The mean features of its latest moments, with or without a model.
  [[nodiscard]] std::span<const float> description() const { return description_; }

 private:
  // Also measures the distances.
  bool is_familiar(const HeldFrame& frame, const HeldModel& model);
  [[nodiscard]] bool is_quiet(float level_db, bool is_familiar) const;
  Event fall_silent();
  void describe(const HeldFrame& frame);
  void weigh(float level_db);
  [[nodiscard]] std::ptrdiff_t nearest_class() const;
  [[nodiscard]] bool is_ignored(std::ptrdiff_t index) const {
    return std::cmp_equal(index, class_count_);
  }
  Event decide(const HeldModel& model);

  HeldAnalyser analyser_;
  std::size_t hop_;
  float room_db_ = 0;  // the lowest level of late
  float peak_db_ = 0;  // and the highest
  int quiet_frames_ = 0;
  int frames_ = 0;  // of this sound
  bool has_begun_ = false;
  bool has_answered_ = false;
  std::array<float, HeldFrame::size> description_{};
  float description_weight_ = 0;

  std::size_t class_count_ = 0;
  std::vector<float> distances_;
  std::vector<float> evidence_;  // a weighted mean of recent distances
  float weight_ = 0;
  std::vector<float> probabilities_;
  float novelty_ = 0;
  std::ptrdiff_t standing_ = -1;
  std::ptrdiff_t challenger_ = -1;
  int challenge_frames_ = 0;
};

}  // namespace discern
