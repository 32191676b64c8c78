#pragma once

#include "core/base/grid.hpp"
#include "core/base/stop.hpp"
#include "core/simd/buffer.hpp"
#include "core/simd/kernels.hpp"

namespace discern {

// The exact nearest-neighbour search over points that each belong to a class.
class Neighbours {
 public:
  // `points` holds a row for each entry of `classes`, of which there is at least one.
  Neighbours(std::span<const float> points, std::span<const std::int32_t> classes,
             const Stop& stop);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t width() const { return width_; }
  // What the constructor was given.
  [[nodiscard]] Grid<float> points() const;
  [[nodiscard]] std::vector<std::int32_t> classes() const;

  [[nodiscard]] simd::SearchTree tree() const noexcept {
    return {leaves_.data(),  boxes_.data(), level_starts_.data(),
            classes_.data(), rows_.data(),  level_starts_.size(),
            width_,          size_};
  }
  void find(simd::Search& search) const noexcept { simd::kernels().search(tree(), search); }
  void find(simd::Ranking& ranking) const noexcept { simd::kernels().rank(tree(), ranking); }

 private:
  void build_boxes(const Stop& stop);

  std::size_t size_;
  std::size_t width_;
  std::vector<std::int32_t> rows_;
  std::vector<std::int32_t> classes_;
  simd::Buffer leaves_;
  simd::Buffer boxes_;
  std::vector<std::uint32_t> level_starts_;
};

}  // namespace discern
