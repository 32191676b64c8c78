#include "core/numeric/neighbours.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace discern {
namespace {

using simd::boxes_per_node;
using simd::points_per_leaf;

// Orders points as a k-d tree does. Splits fall on powers of two, so that every aligned run of
// leaves, and hence every node, is one cell.
class KdOrder {
 public:
  KdOrder(std::span<const float> points, std::size_t count, const Stop& stop)
      : points_(points), width_(points.size() / count), entries_(count), stop_(stop) {
    for (std::uint32_t row = 0; row < count; ++row) entries_[row].row = row;
    split(entries_);
  }

  [[nodiscard]] std::uint32_t operator[](std::size_t slot) const { return entries_[slot].row; }

 private:
  struct Entry {
    float key;
    std::uint32_t row;
  };

  void split(std::span<Entry> cell) {
    if (cell.size() <= points_per_leaf) return;
    stop_.check();
    const std::size_t feature = widest_feature(cell);
    for (Entry& entry : cell) entry.key = points_[entry.row * width_ + feature];
    const std::size_t middle = std::bit_floor(cell.size() - 1);
    std::nth_element(cell.begin(), cell.begin() + static_cast<std::ptrdiff_t>(middle), cell.end(),
                     [](const Entry& a, const Entry& b) { return a.key < b.key; });
    split(cell.first(middle));
    split(cell.subspan(middle));
  }

  // By variance, on a sample.
  std::size_t widest_feature(std::span<const Entry> cell) {
    sums_.assign(width_, 0);
    squares_.assign(width_, 0);
    const float* origin = &points_[cell[0].row * width_];
    const std::size_t samples = std::min<std::size_t>(cell.size(), 64);
    for (std::size_t s = 0; s < samples; ++s) {
      const float* point = &points_[cell[s * cell.size() / samples].row * width_];
      for (std::size_t f = 0; f < width_; ++f) {
        const float offset = point[f] - origin[f];
        sums_[f] += offset;
        squares_[f] += offset * offset;
      }
    }
    for (std::size_t f = 0; f < width_; ++f) {
      squares_[f] -= sums_[f] * sums_[f] / static_cast<float>(samples);
    }
    return std::max_element(squares_.begin(), squares_.end()) - squares_.begin();
  }

  std::span<const float> points_;
  std::size_t width_;
  std::vector<Entry> entries_;
  std::vector<float> sums_;
  std::vector<float> squares_;
  const Stop& stop_;
};

std::size_t groups_of(std::size_t size, std::size_t count) { return (count + size - 1) / size; }

std::size_t leaf_offset(std::size_t slot, std::size_t feature, std::size_t width) {
  return (slot / points_per_leaf * width + feature) * points_per_leaf + slot % points_per_leaf;
}

}  // namespace

Neighbours::Neighbours(std::span<const float> points, std::span<const std::int32_t> classes,
                       const Stop& stop)
    : size_(classes.size()), width_(points.size() / size_) {
  const KdOrder order(points, size_, stop);
  // Empty slots and boxes lie at infinity, where no search goes.
  const std::size_t slots = groups_of(points_per_leaf, size_) * points_per_leaf;
  rows_.resize(slots);
  classes_.resize(slots);
  leaves_.assign(slots * width_, HUGE_VALF);
  for (std::size_t slot = 0; slot < size_; ++slot) {
    if (slot % points_per_leaf == 0) stop.check();
    const std::uint32_t row = order[slot];
    rows_[slot] = static_cast<std::int32_t>(row);
    classes_[slot] = classes[row];
    for (std::size_t f = 0; f < width_; ++f) {
      leaves_[leaf_offset(slot, f, width_)] = points[row * width_ + f];
    }
  }
  build_boxes(stop);
}

void Neighbours::build_boxes(const Stop& stop) {
  const std::size_t node_size = width_ * 2 * boxes_per_node;
  std::size_t below = size_;  // the points, or boxes, that the level being built encloses
  std::size_t per_box = points_per_leaf;
  std::size_t nodes = 0;
  do {
    const std::size_t count = groups_of(per_box, below);
    const bool over_leaves = level_starts_.empty();
    const std::size_t source = over_leaves ? 0 : level_starts_.back() * node_size;
    const std::size_t start = boxes_.size();
    level_starts_.push_back(static_cast<std::uint32_t>(nodes));
    nodes += groups_of(boxes_per_node, count);
    boxes_.resize(nodes * node_size, HUGE_VALF);
    for (std::size_t box = 0; box < count; ++box) {
      stop.check();
      const std::size_t members = std::min(per_box, below - box * per_box);
      float* bounds = &boxes_[start + box / boxes_per_node * node_size + box % boxes_per_node];
      for (std::size_t f = 0; f < width_; ++f, bounds += 2 * boxes_per_node) {
        const float* lows = over_leaves ? &leaves_[(box * width_ + f) * points_per_leaf]
                                        : &boxes_[source + box * node_size + f * 2 * per_box];
        const float* highs = over_leaves ? lows : lows + per_box;
        bounds[0] = std::reduce(lows, lows + members, HUGE_VALF,
                                [](float a, float b) { return std::min(a, b); });
        bounds[boxes_per_node] = std::reduce(highs, highs + members, -HUGE_VALF,
                                             [](float a, float b) { return std::max(a, b); });
      }
    }
    below = count;
    per_box = boxes_per_node;
  } while (below > boxes_per_node);
}

Grid<float> Neighbours::points() const {
  Grid<float> points(size_, width_);
  for (std::size_t slot = 0; slot < size_; ++slot) {
    for (std::size_t f = 0; f < width_; ++f) {
      points.row(rows_[slot])[f] = leaves_[leaf_offset(slot, f, width_)];
    }
  }
  return points;
}

std::vector<std::int32_t> Neighbours::classes() const {
  std::vector<std::int32_t> classes(size_);
  for (std::size_t slot = 0; slot < size_; ++slot) classes[rows_[slot]] = classes_[slot];
  return classes;
}

}  // namespace discern
