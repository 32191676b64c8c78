#pragma once

#include <array>

#include "core/base/stop.hpp"
#include "core/signal/motion/movement.hpp"

namespace discern {

// Turns a sensor's frames into channels without false jumps. It finds out from the lesson which are
// angles that wrap, and which are quaternions, whose sign means nothing. An angle is unwrapped, so
// it keeps the whole turns that it has made since the start.
class ChannelMap {
 public:
  explicit ChannelMap(const MovementSet& raw, const Stop& stop = {});

  [[nodiscard]] std::size_t inputs() const { return inputs_; }
  [[nodiscard]] std::size_t outputs() const { return inputs_; }

  // `previous` is what it gave for the frame before; empty at the start. Allocates nothing.
  void apply(std::span<const float> raw, std::span<const float> previous,
             std::span<float> mapped) const noexcept;

  // A whole turn leaves a quaternion negated, which a stream never recovers from. This multiplies
  // each by its dot product with the lesson's starting one, so that q and -q become the same.
  void drop_signs(std::span<float> frame) const noexcept;

 private:
  // A range that a channel wraps in, or might.
  struct Angle {
    std::size_t channel;
    float bottom;
    float period;
    float centre = 0;     // a movement starts in the turn that is nearest to this
    bool proven = false;  // the lesson wrapped

    [[nodiscard]] bool holds(float value) const;
    // What to add to `value`, so that it continues from `previous`.
    [[nodiscard]] float shift(float value, float previous) const;
  };

  struct Quaternion {
    std::size_t first_channel;
    std::array<float, 4> centre;  // a movement starts with the sign that is nearer to this
  };

  void find_quaternions(const MovementSet& raw, const Stop& stop);
  void find_angle(const MovementSet& raw, std::size_t channel, const Stop& stop);

  std::size_t inputs_;
  std::vector<Angle> angles_;
  std::vector<Quaternion> quaternions_;
};

}  // namespace discern
