// Each loss takes the values of the functions and leaves its own derivatives in their place.
#include "core/learn/linear_loss.hpp"

#include "core/simd/buffer.hpp"
#include "core/simd/kernels.hpp"

namespace discern {
namespace {

// With m the value signed by the class: log(1 + exp(-m)), max(0, 1 - m)² or (1 - m)².
float two_class_loss(Rule rule, std::span<const std::int32_t> classes,
                     std::span<const float> row_weights, Matrix& values) {
  using Block = Eigen::Array<float, Eigen::Dynamic, 1, 0, 256>;
  const Index count = values.rows();
  Eigen::Map<Eigen::ArrayXf> out(values.data(), count);
  const Eigen::Map<const Eigen::ArrayXf> weights(row_weights.data(), count);
  const Block signs = 1 - 2 * Eigen::Map<const Eigen::ArrayXi>(classes.data(), count).cast<float>();
  const Block margins = signs * out;
  if (rule == Rule::logistic) {
    const Block odds = (-margins.max(-40.0F).min(40.0F)).exp();
    out = -weights * signs * odds / (1 + odds);
    return (weights * ((1 + odds).log() + (-margins - 40).max(0.0F))).sum();
  }
  Block shortfalls = 1 - margins;
  if (rule == Rule::margin) shortfalls = shortfalls.max(0.0F);
  out = -2 * weights * signs * shortfalls;
  return (weights * shortfalls.square()).sum();
}

// -log softmax(d)_y; the sum over j of max(0, 1 + d_j - d_y)²; or |d - onehot(y)|².
float many_class_loss(Rule rule, std::int32_t truth, Eigen::Map<Row> values) {
  const float own = values[truth];
  if (rule == Rule::logistic) {
    const float log_sum = simd::kernels().softmax(values.data(), values.size(), 1, values.data());
    values[truth] -= 1;
    return log_sum - own;
  }
  if (rule == Rule::margin) {
    values = (values.array() + (1 - own)).max(0.0F);
    values[truth] = 0;
  } else {
    values[truth] -= 1;
  }
  const float loss = values.squaredNorm();
  values *= 2;
  if (rule == Rule::margin) values[truth] = -values.sum();
  return loss;
}

}  // namespace

double linear_loss(const LinearProblem& problem, Rule rule, float penalty, const Matrix& planes,
                   Matrix& gradient, const Stop& stop) {
  gradient = penalty * planes;
  gradient.col(planes.cols() - 1).setZero();
  double loss = 0.5 * gradient.cwiseProduct(planes).sum();
  const Index functions = planes.rows();
  simd::Buffer room(functions == 1 ? 0 : simd::room_for(functions));
  in_row_blocks(problem.x.rows(), stop, [&](Index first, Index count) {
    Matrix values = times_transposed(problem.x.middleRows(first, count), planes);
    if (functions == 1) {
      loss += two_class_loss(rule, problem.classes.subspan(first), problem.weights.subspan(first),
                             values);
    } else {
      Eigen::Map<Row> row(room.data(), functions);
      for (Index i = 0; i < count; ++i) {
        const float weight = problem.weights[first + i];
        row = values.row(i);
        loss += weight * many_class_loss(rule, problem.classes[first + i], row);
        values.row(i) = weight * row;
      }
    }
    add_transposed_times(values, problem.x.middleRows(first, count), gradient);
  });
  return loss;
}

}  // namespace discern
