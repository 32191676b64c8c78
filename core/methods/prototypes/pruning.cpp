#include "core/methods/prototypes/pruning.hpp"

#include "core/numeric/sampling.hpp"
#include "core/simd/arrays.hpp"

namespace discern {
namespace {

constexpr std::size_t most_rows_per_class = 2048;

float softplus(float value) { return value > 20 ? value : std::log1p(std::exp(value)); }

// For some rows of one class: by how much each of its planes beats the best of any other class.
Matrix margins_of(const Prototypes& prototypes, const Matrix& u, std::size_t c, const Stop& stop) {
  const Index first = prototypes.starts[c];
  const Index count = prototypes.starts[c + 1] - first;
  Matrix margins(u.rows(), count);
  in_row_blocks(u.rows(), stop, [&](Index row, Index rows) {
    Matrix scores = prototypes.scores(prototypes.mapped(u.middleRows(row, rows)));
    margins.middleRows(row, rows) = scores.block(0, first, rows, count);
    scores.middleCols(first, count).setConstant(simd::absent);
    for (Index i = 0; i < rows; ++i) margins.row(row + i).array() -= scores.row(i).maxCoeff();
  });
  return margins;
}

// The columns that stay.
Rows needed_planes(Matrix margins, float price, const Stop& stop) {
  struct Reliance {
    Index best = -1;
    Index second = -1;
    float loss = 0;  // what the row would lose with its best plane
  };
  std::vector<Reliance> rows(margins.rows());
  Rows alive = first_rows(margins.cols());
  for (Index dropped = -1; alive.size() > 1;) {
    stop.check();
    std::vector<float> worth(margins.cols());
    for (Index i = 0; i < margins.rows(); ++i) {
      Reliance& row = rows[i];
      if (row.best == dropped || row.second == dropped) {
        const float best = margins.row(i).maxCoeff(&row.best);
        margins(i, row.best) = simd::absent;
        row.loss = softplus(-margins.row(i).maxCoeff(&row.second)) - softplus(-best);
        margins(i, row.best) = best;
      }
      worth[row.best] += row.loss;
    }
    const auto least =
        std::min_element(alive.begin(), alive.end(),
                         [&](std::uint32_t a, std::uint32_t b) { return worth[a] < worth[b]; });
    if (worth[*least] >= price) break;
    dropped = *least;
    margins.col(dropped).setConstant(simd::absent);
    alive.erase(least);
  }
  return alive;
}

}  // namespace

void prune(Prototypes& prototypes, const Matrix& u, const TrainingSet& set, float price,
           const Stop& stop) {
  Rows kept;
  Starts starts{0};
  for (const Rows& rows : set.rows_by_class()) {
    const std::size_t c = starts.size() - 1;
    const Rows sample = thinned(rows, most_rows_per_class);
    const float row_weight =
        set.class_weights[c] * static_cast<float>(rows.size()) / static_cast<float>(sample.size());
    for (const std::uint32_t plane : needed_planes(
             margins_of(prototypes, gather_rows(u, sample), c, stop), price / row_weight, stop)) {
      kept.push_back(prototypes.starts[c] + plane);
    }
    starts.push_back(static_cast<std::uint32_t>(kept.size()));
  }
  prototypes.points = gather_rows(prototypes.points, kept);
  prototypes.offsets = prototypes.offsets(Eigen::indexing::all, kept).eval();
  prototypes.starts = std::move(starts);
}

}  // namespace discern
