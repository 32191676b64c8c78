// The best of several runs of k-means. Then, in turns, the spread within the clusters is made round
// and the centres move again, which lets clusters be long and slanted as long as all are so alike.
#include "core/training/clustering.hpp"

#include <map>

#include "core/methods/preparation/metric.hpp"
#include "core/methods/preparation/repeats.hpp"
#include "core/numeric/kmeans.hpp"
#include "core/numeric/sampling.hpp"

namespace discern {
namespace {

using Members = std::vector<std::int32_t>;

constexpr double most_cluster_starts = 10;
// Hundreds of clusters of a huge set get fewer starts, so that one round of each costs this in all.
constexpr double round_work_of_all_starts = 5e8;
constexpr int rounds_per_start = 50;
constexpr int whitening_turns = 15;
constexpr int rounds_per_turn = 4;
constexpr float least_cluster_shrinkage = 0.05F;
constexpr std::size_t widest_cluster_whitening = 256;
// The centres are found on so many rows.
constexpr std::size_t most_clustered_rows = 20'000;

TrainingSet as_one_class(const Grid<Real>& rows, const Stop& stop) {
  Dataset unlabelled;
  const std::size_t index = unlabelled.declare(Real{0});
  std::vector<Tag> tags;
  tags.reserve(rows.rows());
  for (ExampleId id = 0; id < rows.rows(); ++id)
    tags.push_back({id, id, unlabelled.classes()[index].key});
  unlabelled.append(tags, rows.values);
  // What looks like a glitch may be a rare class.
  return {unlabelled, false, Cleaning::none, stop};
}

Eigen::VectorXf squares_to_centres(const Matrix& x, const Matrix& centres, const Members& members) {
  Eigen::VectorXf squares(x.rows());
  for (Index i = 0; i < x.rows(); ++i)
    squares[i] = (x.row(i) - centres.row(members[i])).squaredNorm();
  return squares;
}

Matrix tightest_centres(const Matrix& x, std::size_t count, std::mt19937& random,
                        const Stop& stop) {
  const double round_work =
      static_cast<double>(x.rows()) * static_cast<double>((x.cols() + 16) * count);
  const double starts = std::clamp(round_work_of_all_starts / round_work, 1.0, most_cluster_starts);
  Matrix best;
  double least = HUGE_VAL;
  for (int start = 0; start < starts; ++start) {
    Matrix centres = kmeans(x, count, random, stop);
    const Members members = move_centres(x, centres, rounds_per_start, stop);
    const double sum = squares_to_centres(x, centres, members).cast<double>().sum();
    if (start == 0 || sum < least) best = std::move(centres);
    least = std::min(least, sum);
  }
  return best;
}

// Returns the whitening, and leaves the centres in its space. It is empty if there is no spread.
Matrix whiten_clusters(const Matrix& x, Matrix& centres, const Stop& stop) {
  const float shrinkage = std::min(
      1.0F, least_cluster_shrinkage + static_cast<float>(x.cols()) / static_cast<float>(x.rows()));
  Members members = nearest_centres(x, centres, stop);
  Matrix whitening;
  for (int turn = 0; turn < whitening_turns; ++turn) {
    const Matrix means = group_means(x, members, centres.rows()).cast<float>();
    Matrix covariance = scatter(x, means, members, {}, stop) / static_cast<float>(x.rows());
    const float variance = covariance.diagonal().mean();
    if (!(variance > 1e-10F)) break;
    covariance *= (1 - shrinkage) / variance;
    covariance.diagonal().array() += shrinkage;
    whitening = whitener(covariance);
    centres = times_transposed(means, whitening);
    Members moved = move_centres(times_transposed(x, whitening), centres, rounds_per_turn, stop);
    if (moved == members) break;
    members = std::move(moved);
  }
  return whitening;
}

// A sample may miss rare rows, and k-means may leave a centre without any. Each empty cluster gets
// the row that is furthest from its centre, of those that are not alone there.
void fill_empty_clusters(Members& members, Rows distinct, const Eigen::VectorXf& squares,
                         std::size_t count) {
  std::vector<std::size_t> sizes(count);
  for (const std::uint32_t row : distinct) ++sizes[members[row]];
  if (std::ranges::count(sizes, 0U) == 0) return;
  std::ranges::stable_sort(distinct, std::greater(),
                           [&](std::uint32_t row) { return squares[row]; });
  auto next = distinct.begin();
  for (std::size_t cluster = 0; cluster < count; ++cluster) {
    if (sizes[cluster] > 0) continue;
    while (sizes[members[*next]] < 2) ++next;
    --sizes[std::exchange(members[*next], static_cast<std::int32_t>(cluster))];
    sizes[cluster] = 1;
  }
}

}  // namespace

std::vector<std::int32_t> find_clusters(const Grid<Real>& rows, const ClusterOptions& options,
                                        const Stop& stop) {
  const TrainingSet set = as_one_class(rows, stop);
  const Rows firsts = first_alike(set, stop);
  Rows distinct = first_rows(set.size());
  std::erase_if(distinct, [&](std::uint32_t row) { return firsts[row] != row; });
  if (distinct.size() < options.count) {
    fail("cannot make ", options.count, " clusters of only ", distinct.size(), " distinct example",
         distinct.size() == 1 ? "" : "s");
  }

  const Metric metric(set, options.standardises ? Scale::standard : Scale::off, stop);
  Matrix x = metric.apply(as_matrix(set.x), stop);
  // The same clusters, with squares that neither cancel nor overflow.
  x.rowwise() -= Row(group_means(x, {}, 1).cast<float>());
  x /= std::sqrt(metric.total_variance());

  std::mt19937 random(options.seed);
  const Matrix sample =
      gather_rows(x, sample_of(first_rows(set.size()), most_clustered_rows, random));
  Matrix centres = tightest_centres(sample, options.count, random, stop);
  if (options.whitens && set.width() <= widest_cluster_whitening) {
    const Matrix whitening = whiten_clusters(sample, centres, stop);
    if (whitening.size() > 0) x = times_transposed(x, whitening);
  }
  Members members = nearest_centres(x, centres, stop);
  fill_empty_clusters(members, distinct, squares_to_centres(x, centres, members), options.count);

  std::map<std::int32_t, std::int32_t> numbers;
  Members numbered;
  numbered.reserve(set.size());
  for (const std::uint32_t first : firsts) {
    numbered.push_back(
        numbers.try_emplace(members[first], static_cast<std::int32_t>(numbers.size()))
            .first->second);
  }
  return numbered;
}

double clustering_work(std::size_t rows, std::size_t width, std::size_t count) {
  const auto per_row = static_cast<double>((width + 16) * (count + 16));
  return per_row * static_cast<double>(rows + 20 * std::min(rows, most_clustered_rows));
}

}  // namespace discern
