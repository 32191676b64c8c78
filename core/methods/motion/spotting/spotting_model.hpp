#pragma once

#include "core/methods/motion/spotting/scanner.hpp"
#include "core/signal/motion/channel_map.hpp"

namespace discern {

// What finding gestures in a stream needs. It never changes, so threads share it freely.
class SpottingModel {
 public:
  // The same set and seed give the same model.
  SpottingModel(const MovementSet& set, unsigned seed, const Stop& stop);

  [[nodiscard]] std::size_t channels() const { return channels_.inputs(); }
  // `scratch` has room for a frame.
  [[nodiscard]] Pose pose_of(std::span<const float> frame, std::span<float> scratch) const noexcept;
  [[nodiscard]] std::size_t class_count() const { return class_count_; }
  // One for each take.
  [[nodiscard]] std::span<const Pattern> gestures() const { return gestures_; }
  // Whether a gesture of class `inner` is found within one of class `outer`, well before its end.
  [[nodiscard]] bool is_within(std::size_t inner, std::size_t outer) const {
    return within_.row(inner)[outer] != 0;
  }

  // A longer gap between frames is a rest.
  [[nodiscard]] double longest_leg_ms() const { return longest_leg_ms_; }

  [[nodiscard]] Scanner gesture_scanner() const;
  [[nodiscard]] Scanner beginning_scanner() const;

  // The misfit below which a window is a gesture.
  static float limit_of(float sensitivity);

 private:
  struct Lesson;

  SpottingModel(const Lesson& lesson, unsigned seed, const Stop& stop);

  template <class Visit>
  void for_each_leg(MovementView movement, Visit visit) const;
  template <class Found>
  void scan(MovementView movement, Scanner& scanner, float limit, const Stop& stop,
            Found found) const;
  [[nodiscard]] Window window_of(MovementView take, float progress) const;
  void find_gestures_within(std::span<const MovementView> takes,
                            std::span<const std::size_t> chosen, const MovementSet& set,
                            const Stop& stop);
  void learn_to_ignore(std::span<const Movement> ignored, const Stop& stop);

  ChannelMap channels_;
  MotionAxes axes_;
  std::size_t class_count_;
  double longest_leg_ms_;
  float place_weight_;
  std::vector<Pattern> gestures_;
  std::vector<Pattern> beginnings_;  // several for each of a class's first takes
  Grid<std::uint8_t> within_;
};

}  // namespace discern
