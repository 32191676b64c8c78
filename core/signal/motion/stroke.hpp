#pragma once

#include "core/base/grid.hpp"
#include "core/base/real.hpp"

namespace discern {

// The frames of one movement, in bounded memory.
class Stroke {
 public:
  struct Form {
    std::size_t points;
    bool keeps_position;
    bool keeps_size;
  };

  [[nodiscard]] bool empty() const { return frames_.values.empty(); }
  void clear();
  void add(std::span<const Real> frame);

  // Points at equal distances along the path, so that its speed does not matter, one after another.
  // Each but the two ends is the mean of the stretch around it. Ignoring the size makes the longest
  // side of their box 1.
  [[nodiscard]] std::vector<Real> features(const Form& form) const;

 private:
  Grid<Real> frames_;
  std::size_t stride_ = 1;  // a very long movement keeps only every so many frames
  std::size_t skipped_ = 0;
};

}  // namespace discern
