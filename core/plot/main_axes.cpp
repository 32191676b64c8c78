#include "core/plot/main_axes.hpp"

#include <cmath>

namespace discern {

// The columns are standardised first, since their units may differ.
void show_main_axes(Map& map, const ExactMatrix& rows, const Eigen::RowVectorXd& mean) {
  ExactMatrix centred = rows.rowwise() - mean;
  map.origin.assign(mean.begin(), mean.end());
  std::vector<double> spreads;
  for (Index c = 0; c < centred.cols(); ++c) {
    const double spread =
        std::sqrt(centred.col(c).squaredNorm() / static_cast<double>(centred.rows()));
    spreads.push_back(spread > 1e-9 * std::abs(mean[c]) && spread > 1e-15 ? spread : 1);
    centred.col(c) /= spreads.back();
  }
  const Matrix by_column = centred.transpose().cast<float>();
  Matrix axes = principal_axes(times_transposed(by_column, by_column));
  for (Index a = 0; a < 2; ++a) {
    // An axis could point either way. This keeps the picture from flipping as examples are added.
    Index largest = 0;
    axes.row(a).cwiseAbs().maxCoeff(&largest);
    if (axes(a, largest) < 0) axes.row(a) *= -1;
  }
  for (Index c = 0; c < centred.cols(); ++c) {
    map.across.push_back(axes(0, c) * spreads[c]);
    map.up.push_back(axes(1, c) * spreads[c]);
    map.to_x.push_back(axes(0, c) / spreads[c]);
    map.to_y.push_back(axes(1, c) / spreads[c]);
  }
}

}  // namespace discern
