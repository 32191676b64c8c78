#include "core/methods/tree/tree_builder.hpp"

#include <deque>

namespace discern {
namespace {

// Routes the examples themselves down the tree as it grows.
class TreeBuilder {
 public:
  TreeBuilder(const Matrix& x, const TrainingSet& set, const ExampleSets& sets,
              Dichotomies& dichotomies)
      : x_(x), set_(set), dichotomies_(dichotomies), planes_(0, x.cols()) {
    spec_.classes = set.class_count();
    spec_.leaf_starts = {0};
    waiting_.push_back({sets, {}});
    for (; !waiting_.empty(); waiting_.pop_front()) grow(std::move(waiting_.front()));
    for (TreeModel::Node& node : spec_.nodes) {
      for (std::uint32_t* child : {&node.positive, &node.negative}) {
        const Place& place = places_[*child];
        *child = place.index + (place.is_leaf ? static_cast<std::uint32_t>(spec_.nodes.size()) : 0);
      }
    }
  }

  [[nodiscard]] GrownTree take() { return {std::move(spec_), as_matrix(planes_)}; }

 private:
  struct Branch {
    ExampleSets sets;  // those still in question here
    Rows strays;       // rows that came here although their set went the other way
  };

  struct Place {
    bool is_leaf;
    std::uint32_t index;
  };

  void grow(Branch branch) {
    while (branch.sets.front().class_index != branch.sets.back().class_index &&
           spec_.nodes.size() < TreeModel::most_nodes) {
      const Dichotomy dichotomy = dichotomies_.choose(branch.sets);
      std::array<Branch, 2> parts = divide(branch, dichotomy);
      if (!parts[0].sets.empty() && !parts[1].sets.empty()) {
        add_node(dichotomy, std::move(parts));
        return;
      }
      if (parts[0].sets.empty() && parts[1].sets.empty()) break;
      // The plane won nothing for one side, so those sets drop out without a node.
      drop_side(branch, dichotomy, parts[0].sets.empty() ? 1 : -1);
    }
    add_leaf(branch);
  }

  [[nodiscard]] std::array<Branch, 2> divide(const Branch& branch,
                                             const Dichotomy& dichotomy) const {
    std::array<Branch, 2> parts{};
    const auto part_of = [&](std::uint32_t row) {
      return x_.row(row).dot(dichotomy.plane) < 0 ? 1 : 0;
    };
    for (const std::uint32_t row : branch.strays) parts[part_of(row)].strays.push_back(row);
    for (std::size_t s = 0; s < branch.sets.size(); ++s) {
      const ExampleSet& set = branch.sets[s];
      std::array<Rows, 2> rows;
      for (const std::uint32_t row : set.rows) rows[part_of(row)].push_back(row);
      for (const int part : {0, 1}) {
        if (dichotomy.sides[s] == (part == 0 ? -1 : 1)) {
          parts[part].strays.insert(parts[part].strays.end(), rows[part].begin(), rows[part].end());
        } else if (!rows[part].empty()) {
          parts[part].sets.push_back({set.index, set.class_index, std::move(rows[part])});
        }
      }
    }
    return parts;
  }

  static void drop_side(Branch& branch, const Dichotomy& dichotomy, int side) {
    ExampleSets kept;
    for (std::size_t s = 0; s < branch.sets.size(); ++s) {
      const Rows& rows = branch.sets[s].rows;
      if (dichotomy.sides[s] == side) {
        branch.strays.insert(branch.strays.end(), rows.begin(), rows.end());
      } else {
        kept.push_back(std::move(branch.sets[s]));
      }
    }
    branch.sets = std::move(kept);
  }

  void add_node(const Dichotomy& dichotomy, std::array<Branch, 2> parts) {
    auto plane = static_cast<std::uint32_t>(planes_.rows());
    if (dichotomy.name) plane = plane_of_name_.try_emplace(*dichotomy.name, plane).first->second;
    if (plane == planes_.rows()) planes_.add_row({dichotomy.plane.data(), planes_.columns});
    // Branches are grown in the order in which they are numbered.
    const auto first = static_cast<std::uint32_t>(2 * spec_.nodes.size() + 1);
    places_.push_back({false, static_cast<std::uint32_t>(spec_.nodes.size())});
    spec_.nodes.push_back({plane, first, first + 1});
    for (Branch& part : parts) waiting_.push_back(std::move(part));
  }

  // A class's evidence is the logarithm of its smoothed frequency among the rows that end here.
  void add_leaf(const Branch& branch) {
    std::map<std::uint32_t, float> weights;
    const auto count = [&](const Rows& rows) {
      for (const std::uint32_t row : rows) weights[set_.classes[row]] += set_.weights[row];
    };
    for (const ExampleSet& set : branch.sets) count(set.rows);
    count(branch.strays);
    const float smoothing = 0.5F / static_cast<float>(set_.class_count());
    const auto first = static_cast<std::ptrdiff_t>(spec_.shares.size());
    for (const auto& [class_index, weight] : weights) {
      spec_.shares.push_back({class_index, std::log1p(weight / smoothing)});
    }
    std::stable_sort(spec_.shares.begin() + first, spec_.shares.end(),
                     [](const auto& a, const auto& b) { return a.evidence > b.evidence; });
    places_.push_back({true, static_cast<std::uint32_t>(spec_.leaf_starts.size() - 1)});
    spec_.leaf_starts.push_back(static_cast<std::uint32_t>(spec_.shares.size()));
  }

  const Matrix& x_;
  const TrainingSet& set_;
  Dichotomies& dichotomies_;
  std::deque<Branch> waiting_;
  std::vector<Place> places_;  // of each branch that has been grown
  std::map<std::size_t, std::uint32_t> plane_of_name_;
  Grid<float> planes_;
  TreeModel::Spec spec_;
};

}  // namespace

GrownTree grow_tree(const Matrix& x, const TrainingSet& set, const ExampleSets& sets,
                    Dichotomies& dichotomies) {
  return TreeBuilder(x, set, sets, dichotomies).take();
}

}  // namespace discern
