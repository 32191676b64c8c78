// Exact nearest neighbours: depth first, the closest box first, skipping boxes that are too far.
#include <cmath>

#include "core/simd/tuned/vector.hpp"

namespace discern::simd::DISCERN_ISA {
namespace {

constexpr float unreached = HUGE_VALF;
constexpr std::size_t leaf_vectors = points_per_leaf / lanes;

struct Closest {
  float distance;
  std::uint32_t lane;
};

template <std::size_t Vectors>
HWY_INLINE Closest closest_of(const Vec (&distances)[Vectors]) {
  Vec least = distances[0];
  for (std::size_t v = 1; v < Vectors; ++v) least = hn::Min(least, distances[v]);
  least = hn::MinOfLanes(floats, least);
  std::uint32_t bits = 0;
  for (std::size_t v = 0; v < Vectors; ++v) {
    bits |= bits_of(hn::Eq(distances[v], least)) << (v * lanes);
  }
  return bits == 0 ? Closest{unreached, 0} : Closest{hn::GetLane(least), lowest_bit(bits)};
}

template <std::size_t Vectors>
HWY_INLINE void strike_out(Vec (&distances)[Vectors], std::uint32_t lane) {
  for (std::size_t v = 0; v < Vectors; ++v) {
    const Vec numbers = hn::Iota(floats, static_cast<float>(v * lanes));
    distances[v] = hn::IfThenElse(hn::Eq(numbers, splat(static_cast<float>(lane))),
                                  splat(unreached), distances[v]);
  }
}

// Adds the squared differences between x and a leaf's points, in `count` features.
HWY_INLINE void add_squares(const float* points, const float* x, std::size_t count,
                            Vec (&distances)[leaf_vectors]) {
  for (std::size_t f = 0; f < count; ++f, points += points_per_leaf) {
    for (std::size_t v = 0; v < leaf_vectors; ++v) {
      const Vec gap = hn::Sub(splat(x[f]), load(points + v * lanes));
      distances[v] = hn::MulAdd(gap, gap, distances[v]);
    }
  }
}

// The tiny term admits ties at distance 0.
HWY_INLINE float tie_limit(float distance) { return distance * tie_ratio + 1e-37F; }

// The one nearest of few points. Measuring them all takes no branch that can be mispredicted.
HWY_NOINLINE void scan(const SearchTree& tree, Search& search) {
  const hn::RebindToSigned<Floats> integers;
  float distances[few_points];
  Vec least = splat(unreached);
  for (std::size_t first = 0; first < tree.size; first += points_per_leaf) {
    Vec sums[leaf_vectors];
    for (Vec& sum : sums) sum = hn::Zero(floats);
    add_squares(tree.leaves + first * tree.width, search.x, tree.width, sums);
    for (std::size_t v = 0; v < leaf_vectors; ++v) {
      store(sums[v], distances + first + v * lanes);
      least = hn::Min(least, sums[v]);
    }
  }
  search.points_seen = tree.size;
  const float nearest = hn::GetLane(hn::MinOfLanes(floats, least));
  if (!(nearest < unreached)) return;

  // The row in the upper half and the class in the lower, so that the least is the earliest.
  const auto none = hn::Set(integers, INT32_MAX);
  auto earliest = none;
  for (std::size_t i = 0; i < tree.size; i += lanes) {
    const auto tagged = hn::Or(hn::ShiftLeft<16>(hn::LoadU(integers, tree.rows + i)),
                               hn::LoadU(integers, tree.classes + i));
    const auto ties = hn::Le(load(distances + i), splat(tie_limit(nearest)));
    earliest = hn::Min(earliest, hn::IfThenElse(hn::RebindMask(integers, ties), tagged, none));
  }
  earliest = hn::MinOfLanes(integers, earliest);
  const auto leader = hn::And(earliest, hn::Set(integers, 0xFFFF));
  search.nearest[0] = {nearest, hn::GetLane(leader), hn::GetLane(earliest) >> 16};
  search.found = 1;

  Vec rivals = splat(unreached);
  auto rival_classes = hn::Set(integers, -1);
  for (std::size_t i = 0; i < tree.size; i += lanes) {
    const auto classes = hn::LoadU(integers, tree.classes + i);
    const Vec own = hn::IfThenElse(hn::RebindMask(floats, hn::Eq(classes, leader)),
                                   splat(unreached), load(distances + i));
    rival_classes =
        hn::IfThenElse(hn::RebindMask(integers, hn::Lt(own, rivals)), classes, rival_classes);
    rivals = hn::Min(rivals, own);
  }
  const Vec rival = hn::MinOfLanes(floats, rivals);
  const auto holds_it = hn::RebindMask(integers, hn::Eq(rivals, rival));
  search.rival.distance = hn::GetLane(rival);
  search.rival.class_index =
      hn::GetLane(hn::MinOfLanes(integers, hn::IfThenElse(holds_it, rival_classes, none)));
}

// The way through the tree. The Finder has visit_leaf(), and draws the horizon in as it finds.
template <class Finder>
class TreeWalk {
 public:
  TreeWalk(const SearchTree& tree, const float* x) : tree_(tree), x_(x) {}

  void visit_node(std::size_t level, std::size_t node) {
    constexpr std::size_t vectors = boxes_per_node / lanes;
    const float* box =
        tree_.boxes + (tree_.level_starts[level] + node) * tree_.width * 2 * boxes_per_node;
    Vec bounds[vectors];
    for (Vec& bound : bounds) bound = hn::Zero(floats);
    HWY_UNROLL(4)
    for (std::size_t f = 0; f < tree_.width; ++f, box += 2 * boxes_per_node) {
      const Vec x = splat(x_[f]);
      for (std::size_t v = 0; v < vectors; ++v) {
        const Vec inside =
            hn::Max(hn::Min(x, load(box + boxes_per_node + v * lanes)), load(box + v * lanes));
        const Vec gap = hn::Sub(inside, x);
        bounds[v] = hn::MulAdd(gap, gap, bounds[v]);
      }
    }
    Closest next = closest_of(bounds);
    while (next.distance < horizon_) {
      const std::size_t child = node * boxes_per_node + next.lane;
      strike_out(bounds, next.lane);
      if (level == 0) {
        finder().visit_leaf(child);
        visit_other_leaves(bounds, node * boxes_per_node);
        return;
      }
      next = closest_of(bounds);  // before the visit, so that the two overlap in the processor
      visit_node(level - 1, child);
    }
  }

 protected:
  const SearchTree& tree_;
  const float* x_;
  float horizon_ = unreached;  // boxes matter below this distance

 private:
  HWY_INLINE Finder& finder() { return static_cast<Finder&>(*this); }

  // After the closest leaf, sorting the rest costs more than it saves.
  HWY_INLINE void visit_other_leaves(const Vec (&bounds)[boxes_per_node / lanes],
                                     std::size_t first) {
    float distances[boxes_per_node];
    std::uint32_t near = 0;
    for (std::size_t v = 0; v < boxes_per_node / lanes; ++v) {
      store(bounds[v], distances + v * lanes);
      near |= bits_of(hn::Lt(bounds[v], splat(horizon_))) << (v * lanes);
    }
    for (; near != 0; near &= near - 1) {
      if (distances[lowest_bit(near)] < horizon_) finder().visit_leaf(first + lowest_bit(near));
    }
  }
};

class Searcher : public TreeWalk<Searcher> {
 public:
  Searcher(const SearchTree& tree, Search& search) : TreeWalk(tree, search.x), search_(search) {}

  HWY_INLINE void visit_leaf(std::size_t leaf) {
    search_.points_seen += points_per_leaf;
    const float* point = tree_.leaves + leaf * tree_.width * points_per_leaf;
    Vec distances[leaf_vectors];
    for (Vec& distance : distances) distance = hn::Zero(floats);
    for (std::size_t f = 0; f < tree_.width; f += 32) {
      // In many dimensions, most leaves are seen to be too far well before the end.
      if (f > 0 && closest_of(distances).distance >= patience_) return;
      add_squares(point + f * points_per_leaf, x_ + f, tree_.width - f < 32 ? tree_.width - f : 32,
                  distances);
    }
    const std::size_t first = leaf * points_per_leaf;
    while (keep_those_that_matter(distances, first)) {
      const Closest next = closest_of(distances);
      offer({next.distance, tree_.classes[first + next.lane], tree_.rows[first + next.lane]});
      strike_out(distances, next.lane);
    }
  }

 private:
  // Strikes out points that are neither among the k nearest nor a closer rival.
  HWY_INLINE bool keep_those_that_matter(Vec (&distances)[leaf_vectors], std::size_t first) const {
    const hn::RebindToSigned<Floats> integers;
    hn::Mask<Floats> matters[leaf_vectors];
    hn::Mask<Floats> any = hn::FirstN(floats, 0);
    for (std::size_t v = 0; v < leaf_vectors; ++v) {
      const auto leads =
          hn::RebindMask(floats, hn::Eq(hn::LoadU(integers, tree_.classes + first + v * lanes),
                                        hn::Set(integers, leader_)));
      matters[v] = hn::Or(hn::Lt(distances[v], splat(kth_)),
                          hn::AndNot(leads, hn::Lt(distances[v], splat(wanted_))));
      any = hn::Or(any, matters[v]);
    }
    if (hn::AllFalse(floats, any)) return false;
    for (std::size_t v = 0; v < leaf_vectors; ++v) {
      distances[v] = hn::IfThenElse(matters[v], distances[v], splat(unreached));
    }
    return true;
  }

  static bool precedes(const Neighbour& a, const Neighbour& b) {
    if (a.distance * tie_ratio < b.distance) return true;
    return a.distance <= b.distance * tie_ratio && a.row < b.row;
  }

  void offer(const Neighbour& point) {
    Neighbour* nearest = search_.nearest;
    if (search_.found > 0 && point.class_index != leader_) {
      if (precedes(point, nearest[0])) {
        search_.rival = nearest[0];
      } else if (point.distance < search_.rival.distance) {
        search_.rival = point;
      }
    }
    std::size_t place = search_.found < search_.k ? search_.found++ : search_.k;
    for (; place > 0 && precedes(point, nearest[place - 1]); --place) {
      if (place < search_.k) nearest[place] = nearest[place - 1];
    }
    if (place < search_.k) nearest[place] = point;

    leader_ = nearest[0].class_index;
    if (search_.found < search_.k) return;
    kth_ = tie_limit(nearest[search_.k - 1].distance);
    wanted_ = search_.rival.distance > kth_ ? search_.rival.distance : kth_;
    const float rival_reach = tree_.size <= few_points ? 16 * kth_ : kth_;
    horizon_ = rival_reach < wanted_ ? rival_reach : wanted_;
    const float reach = horizon_ > 2 * kth_ ? horizon_ : 2 * kth_;
    patience_ = reach < wanted_ ? reach : wanted_;
  }

  Search& search_;
  std::int32_t leader_ = -1;    // the class of the nearest point so far
  float kth_ = unreached;       // points of that class matter below this distance,
  float wanted_ = unreached;    // other points below this one,
  float patience_ = unreached;  // and a leaf is finished if part of the way comes below this one
};

class Ranker : public TreeWalk<Ranker> {
 public:
  Ranker(const SearchTree& tree, Ranking& ranking) : TreeWalk(tree, ranking.x), ranking_(ranking) {}

  HWY_INLINE void visit_leaf(std::size_t leaf) {
    constexpr std::size_t stride = 16;  // features, after which the leaf may be given up
    const float* point = tree_.leaves + leaf * tree_.width * points_per_leaf;
    Vec distances[leaf_vectors];
    for (Vec& distance : distances) distance = hn::Zero(floats);
    for (std::size_t f = 0; f < tree_.width; f += stride) {
      add_squares(point + f * points_per_leaf, x_ + f,
                  tree_.width - f < stride ? tree_.width - f : stride, distances);
      if (!any_within_horizon(distances)) return;
    }
    do {
      const Closest next = closest_of(distances);
      strike_out(distances, next.lane);
      offer(next.distance, leaf * points_per_leaf + next.lane);
    } while (any_within_horizon(distances));
  }

 private:
  HWY_INLINE bool any_within_horizon(const Vec (&distances)[leaf_vectors]) const {
    Vec least = distances[0];
    for (std::size_t v = 1; v < leaf_vectors; ++v) least = hn::Min(least, distances[v]);
    return !hn::AllFalse(floats, hn::Lt(least, splat(horizon_)));
  }

  HWY_INLINE void offer(float distance, std::size_t slot) {
    const Neighbour point{distance, tree_.classes[slot], tree_.rows[slot]};
    const auto precedes = [&point](const Neighbour& other) DISCERN_INLINED {
      return point.distance < other.distance ||
             (point.distance == other.distance && point.row < other.row);
    };
    Neighbour* nearest = ranking_.nearest;
    const std::size_t last = ranking_.k - 1;
    if (ranking_.found > last && !precedes(nearest[last])) return;
    if (ranking_.accepts != nullptr && !ranking_.accepts(ranking_.context, point.row)) return;
    std::size_t place = ranking_.found > last ? last : ranking_.found++;
    for (; place > 0 && precedes(nearest[place - 1]); --place) nearest[place] = nearest[place - 1];
    nearest[place] = point;
    if (ranking_.found > last) horizon_ = tie_limit(nearest[last].distance);
  }

  Ranking& ranking_;
};

}  // namespace

void rank(const SearchTree& tree, Ranking& request) {
  request.found = 0;
  Ranker(tree, request).visit_node(tree.levels - 1, 0);
}

void search(const SearchTree& tree, Search& request) {
  request.found = 0;
  request.rival = {unreached, -1, 0};
  request.points_seen = 0;
  if (request.k == 1 && tree.size <= few_points) return scan(tree, request);
  Searcher(tree, request).visit_node(tree.levels - 1, 0);
}

}  // namespace discern::simd::DISCERN_ISA
