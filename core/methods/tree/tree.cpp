#include "core/methods/catalogue.hpp"
#include "core/methods/planes/plane_family.hpp"
#include "core/methods/preparation/class_clusters.hpp"
#include "core/methods/tree/tree_builder.hpp"

namespace discern {
namespace {

constexpr std::size_t most_sets = 512;
// A cover's matrix grows with the fourth power of the sets.
constexpr std::size_t most_sets_to_cover = 200;

std::size_t most_sets_per_class(const Shape& shape, const Settings& settings) {
  const std::size_t in_all = settings[param::minimize] != 0 ? most_sets_to_cover : most_sets;
  return std::max<std::size_t>(1, in_all / shape.classes);
}

ExampleSets find_sets(const MatrixRef& x, const TrainingSet& set, const Settings& settings,
                      const Stop& stop) {
  std::mt19937 random(settings.as<unsigned>(param::seed));
  const std::size_t count =
      std::min(settings.as<std::size_t>(param::sets), most_sets_per_class(set.shape(), settings));
  const Clusters clusters = cluster_classes(x, set, count, random, stop);
  ExampleSets sets;
  for (const Rows& rows : set.rows_by_class()) {
    const std::int32_t c = set.classes[rows[0]];
    std::vector<Rows> members(clusters.starts[c + 1] - clusters.starts[c]);
    const std::vector<std::int32_t> nearest = nearest_centres(
        gather_rows(x, rows),
        clusters.centres.middleRows(clusters.starts[c], static_cast<Index>(members.size())), stop);
    for (std::size_t i = 0; i < rows.size(); ++i) members[nearest[i]].push_back(rows[i]);
    for (Rows& own : members) {
      if (!own.empty())
        sets.push_back({static_cast<std::uint32_t>(sets.size()), c, std::move(own)});
    }
  }
  return sets;
}

CalibratedModel fit_tree(const TrainingSet& set, const Settings& settings, const Stop& stop) {
  const Metric& metric = metric_of(set, settings, stop);
  const Matrix x = metric.apply(as_matrix(set.x), stop, 1);
  const ExampleSets sets = find_sets(x.leftCols(x.cols() - 1), set, settings, stop);
  const LinearSolver solver(settings.with(param::rule, static_cast<double>(Rule::margin)), metric,
                            stop);
  Dichotomies dichotomies(x, set.weights, sets, solver, settings, stop);
  auto [spec, planes] = grow_tree(x, set, sets, dichotomies);
  spec.planes = metric.fold_into(planes.cast<double>());
  spec.structure = to_grid(structure_matrix(planes, x, sets, 32, stop));
  for (const ExampleSet& each : sets) spec.set_classes.push_back(each.class_index);
  return {std::make_shared<TreeModel>(std::move(spec))};
}

// The tree keeps its shape, and takes the new planes.
ModelPtr assemble_tree(PlaneParts parts) {
  const auto* tree = model_as<TreeModel>(parts.previous);
  if (tree == nullptr) fail("there is no tree yet whose planes could be set; add examples first");
  TreeModel::Spec spec = tree->spec();
  for (const Plane& plane : parts.planes) {
    if (plane.first >= spec.planes.rows()) {
      fail("there is no plane ", plane.first, "; the tree has ", spec.planes.rows());
    }
    std::copy(plane.weights.begin(), plane.weights.end(), spec.planes.row(plane.first).begin());
  }
  spec.classes = parts.classes.size();
  spec.shares.clear();
  for (std::size_t leaf = 0; leaf + 1 < spec.leaf_starts.size(); ++leaf) {
    for (const TreeModel::Share& share : tree->shares(leaf)) {
      const std::int32_t now = parts.class_now[share.class_index];
      if (now >= 0) spec.shares.push_back({static_cast<std::uint32_t>(now), share.evidence});
    }
    spec.leaf_starts[leaf + 1] = static_cast<std::uint32_t>(spec.shares.size());
  }
  for (std::int32_t& c : spec.set_classes) c = c < 0 ? c : parts.class_now[c];
  return std::make_shared<TreeModel>(std::move(spec));
}

Candidates tree_candidates(const Settings& settings, const Shape& shape) {
  const bool costly = settings[param::minimize] != 0 || settings[param::refit] == 0;
  std::vector<double> counts{1};
  for (std::size_t count = 2; count <= 16 && count * shape.classes <= (costly ? 64 : 256) &&
                              count * shape.classes < 2 * shape.examples;
       count *= 2) {
    counts.push_back(static_cast<double>(count));
  }
  // Few examples are best served by a tree that gets every one of them right.
  const double penalty = shape.examples < 4 * shape.classes + 32 ? 0.05 : 1;
  if (!can_validate(shape)) std::reverse(counts.begin(), counts.end());
  const Candidates grown =
      vary(each_scale(tree_method, settings), param::criterion,
           {static_cast<double>(Criterion::separation), static_cast<double>(Criterion::closest)});
  return vary(vary(grown, param::regularize, {penalty}), param::sets, counts);
}

double tree_work(const Shape& shape, const Settings& settings) {
  const double sets = std::min(static_cast<double>(shape.examples),
                               settings[param::sets] * static_cast<double>(shape.classes));
  const Shape node{shape.examples / 2, shape.features, 2};
  // Each pair of sets nominates a plane, which is tried on every set.
  const double pairs = sets * (sets - 1) / 2;
  const double planes =
      settings[param::refit] != 0 && settings[param::minimize] == 0 ? sets - 1 : pairs;
  return metric_work(shape, settings) + clustering_work(shape, settings[param::sets]) +
         600 * pairs * sets + planes * (4000 + LinearSolver::work(node, settings) / 2);
}

constexpr std::array tree_parameters{&param::sets, &param::criterion, &param::minimize,
                                     &param::refit, &param::regularize};

constexpr PlaneFamily tree_planes{PlaneForm::index, planes_of<TreeModel>, assemble_tree};

}  // namespace

constinit const Method tree_method{.name = "tree",
                                   .parameters = tree_parameters,
                                   .candidates = tree_candidates,
                                   .fit = fit_tree,
                                   .work = tree_work,
                                   .most_classes = limits::paired_classes,
                                   .planes = &tree_planes};

}  // namespace discern
