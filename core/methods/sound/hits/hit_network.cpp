#include "core/methods/sound/hits/hit_network.hpp"

#include <random>

#include "core/numeric/adam.hpp"

namespace discern {
namespace {

void to_hit_probabilities(float* values, std::size_t count, bool exclusive) {
  if (exclusive) {
    simd::kernels().softmax(values, count, 1, values);
  } else {
    for (float& value : std::span(values, count))
      value = 1 / (1 + std::exp(std::min(-value, 30.F)));
  }
}

struct NetworkLayer {
  NetworkLayer(Index inputs, Index outputs, std::mt19937& random)
      : biases(Matrix::Zero(1, outputs)) {
    std::normal_distribution<float> normal(0, 0.5F / std::sqrt(static_cast<float>(inputs)));
    weights = Matrix::NullaryExpr(outputs, inputs, [&] { return normal(random); });
  }

  [[nodiscard]] Matrix apply(const MatrixRef& x) const {
    Matrix y = biases.replicate(x.rows(), 1);
    add_times_transposed(x, weights, y);
    return y;
  }

  // `slopes` are the loss's derivatives by the outputs for x.
  void descend(const MatrixRef& x, const Matrix& slopes, float rate) {
    gradient.setZero(weights.rows(), weights.cols());
    add_transposed_times(slopes, x, gradient);
    weights *= 1 - rate * 1.F;
    weight_steps.step(weights, gradient, rate);
    bias_steps.step(biases, slopes.colwise().sum(), rate);
  }

  [[nodiscard]] PlaneBank planes() const {
    ExactMatrix rows(weights.rows(), weights.cols() + 1);
    rows << weights.cast<double>(), biases.transpose().cast<double>();
    return PlaneBank(to_grid(rows));
  }

  Matrix weights;
  Matrix biases;
  Matrix gradient;
  Adam weight_steps;
  Adam bias_steps;
};

}  // namespace

HitNetwork::HitNetwork(const Shape& shape, const Draw& draw, std::size_t examples, unsigned seed,
                       const Stop& stop)
    : exclusive_(shape.exclusive) {
  const Index batch = 128;
  const Index units = 96;
  const auto inputs = static_cast<Index>(shape.inputs);
  const auto outputs = static_cast<Index>(shape.outputs);
  std::mt19937 random(seed);
  NetworkLayer hidden(inputs, units, random);
  NetworkLayer output(units, outputs, random);

  Matrix x;
  Matrix targets;
  simd::Buffer room(simd::room_for(std::max(shape.inputs, shape.outputs)));
  const auto draw_rows = [&](Index count) {
    x.resize(count, inputs);
    targets.setZero(count, outputs);
    for (Index i = 0; i < count; ++i) {
      draw(room.data(), {targets.row(i).data(), shape.outputs});
      std::copy_n(room.data(), inputs, x.row(i).data());
    }
  };
  draw_rows(512);
  const Row centre = x.colwise().mean();
  const float scale = 1 / std::sqrt(static_cast<float>(feature_variances(x).mean()) + 1e-6F);

  const std::size_t steps = examples / batch;
  for (std::size_t step = 0; step < steps; ++step) {
    stop.check();
    draw_rows(batch);
    x = (x.rowwise() - centre) * scale;
    const Matrix active = hidden.apply(x).cwiseMax(0);
    Matrix slopes = output.apply(active);
    for (Index i = 0; i < batch; ++i) {
      std::copy_n(slopes.row(i).data(), outputs, room.data());
      to_hit_probabilities(room.data(), shape.outputs, exclusive_);
      std::copy_n(room.data(), outputs, slopes.row(i).data());
    }
    slopes -= targets;
    Matrix back = times_transposed(slopes, Matrix(output.weights.transpose()));
    back.array() *= (active.array() * 1e20F).min(1);
    const float done = (static_cast<float>(step) + 0.5F) / static_cast<float>(steps);
    const float rate = 0.01F * std::min(10 * done, 1 - done);
    output.descend(active, slopes, rate);
    hidden.descend(x, back, rate);
  }
  hidden.weights *= scale;
  hidden.biases -= times_transposed(centre, hidden.weights);
  hidden_ = hidden.planes();
  output_ = output.planes();
}

std::size_t HitNetwork::scratch_size() const {
  return simd::room_for(hidden_.size()) + simd::room_for(output_.size());
}

std::span<const float> HitNetwork::evaluate(const float* inputs, float* scratch) const noexcept {
  float* outputs = scratch + simd::room_for(hidden_.size());
  hidden_.evaluate(inputs, scratch);
  for (float& unit : std::span(scratch, hidden_.size())) unit = std::max(unit, 0.F);
  output_.evaluate(scratch, outputs);
  to_hit_probabilities(outputs, output_.size(), exclusive_);
  return {outputs, output_.size()};
}

}  // namespace discern
