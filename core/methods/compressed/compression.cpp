#include "core/methods/compressed/compression.hpp"

#include <cmath>

#include "core/numeric/algebra.hpp"
#include "core/numeric/sampling.hpp"
#include "core/simd/buffer.hpp"
#include "core/simd/kernels.hpp"

namespace discern {
namespace {

constexpr std::array bends{1.0F, 3.0F, 10.0F, 30.0F};  // the slope times the feature's range
constexpr std::size_t most_likelihood_rows = 512;

void compress_rows(Eigen::Ref<Matrix> x, const Compression& compression, const Stop& stop) {
  simd::Buffer room(simd::room_for(x.cols()));
  for (Index i = 0; i < x.rows(); ++i) {
    stop.check();
    compression.apply(x.row(i).data(), room.data());
    x.row(i) = Eigen::Map<const Row>(room.data(), x.cols());
  }
}

// The logarithm of each feature's deviation within classes. A little of its whole variance is
// added, or a feature that is constant in each class would have none.
Eigen::ArrayXd log_deviations(const Matrix& x, std::span<const std::int32_t> classes,
                              std::size_t class_count) {
  const Matrix means = group_means(x, classes, class_count).cast<float>();
  Matrix residuals = x;
  for (Index i = 0; i < x.rows(); ++i) residuals.row(i) -= means.row(classes[i]);
  return (feature_variances(residuals) + 0.01 * feature_variances(x)).log() / 2;
}

}  // namespace

void Compression::apply(const float* x, float* out) const noexcept {
  const std::size_t width = slopes.size();
  for (std::size_t f = 0; f < width; ++f) out[f] = 1 + std::abs(slopes[f] * (x[f] - origins[f]));
  simd::kernels().logarithm(out, width);
  for (std::size_t f = 0; f < width; ++f)
    out[f] = slopes[f] > 0 ? std::copysign(out[f], x[f] - origins[f]) : x[f];
  std::fill(out + width, out + simd::round_up(width), 0.0F);
}

Compression learn_compression(const TrainingSet& set, const Stop& stop) {
  const Rows rows = thinned(first_rows(set.size()), most_likelihood_rows);
  const Matrix x = gather_rows(as_matrix(set.x), rows);
  std::vector<std::int32_t> classes;
  for (const std::uint32_t row : rows) classes.push_back(set.classes[row]);
  const Row least = x.colwise().minCoeff();
  const Row ranges = x.colwise().maxCoeff() - least;
  Compression best{{least.begin(), least.end()}, std::vector<float>(set.width())};
  // Log-likelihoods are for one row. A bend must gain 2 over all rows, so that chance seldom does.
  Eigen::ArrayXd to_beat =
      2 / static_cast<double>(rows.size()) - log_deviations(x, classes, set.class_count());
  Compression tried = best;
  for (const float bend : bends) {
    for (Index f = 0; f < x.cols(); ++f)
      tried.slopes[f] = std::isfinite(bend / ranges[f]) ? bend / ranges[f] : 0;
    Matrix y = x;
    compress_rows(y, tried, stop);
    const Eigen::ArrayXd deviations = log_deviations(y, classes, set.class_count());
    const ExactMatrix means = group_means(y, {}, 1);
    for (Index f = 0; f < x.cols(); ++f) {
      // The derivative of y = log(1 + t) is slope / exp(y).
      const double likelihood = std::log(tried.slopes[f]) - means(0, f) - deviations[f];
      if (!(likelihood > to_beat[f])) continue;
      to_beat[f] = likelihood;
      best.slopes[f] = tried.slopes[f];
    }
  }
  return best;
}

const CompressedSet& compressed_set_of(const TrainingSet& set, const Stop& stop) {
  if (set.compressed) return *set.compressed;
  CompressedSet made{learn_compression(set, stop), TrainingSet(set, first_rows(set.size()), stop)};
  compress_rows(Eigen::Map<Matrix>(made.set.x.values.data(), static_cast<Index>(set.size()),
                                   static_cast<Index>(set.width())),
                made.compression, stop);
  set.compressed = std::make_shared<CompressedSet>(std::move(made));
  return *set.compressed;
}

double compression_work(const Shape& shape) {
  const std::size_t passes = 3 * bends.size() * std::min(shape.examples, most_likelihood_rows);
  return 5000 + static_cast<double>((passes + shape.examples) * (30 + 2 * shape.features));
}

}  // namespace discern
