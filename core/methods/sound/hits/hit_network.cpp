#include "core/methods/sound/hits/hit_network.hpp"

#include <random>

#include "core/numeric/adam.hpp"

namespace discern {
namespace {

constexpr Index hit_network_units = 128;
constexpr Index hit_network_batch = 128;
constexpr float hit_network_rate = 0.01F;
// As a share of the rate. It also keeps the probabilities as modest as a few hits warrant.
constexpr float hit_network_decay = 0.8F;
// Added to keep what dies away above denormal numbers, which are slow.
constexpr float least_hit_slope = 1e-12F;

// `values` has simd::room_for() the count.
void to_hit_probabilities(float* values, std::size_t count, bool exclusive) {
  if (exclusive) {
    simd::kernels().softmax(values, count, 1, values);
    return;
  }
  for (float& value : std::span(values, count)) value = 1 / (1 + std::exp(std::min(-value, 30.F)));
}

struct HitBatch {
  HitBatch(const HitNetwork::Shape& shape, const HitNetwork::Draw& draw, Index count)
      : inputs(count, shape.inputs),
        targets(Matrix::Zero(count, static_cast<Index>(shape.outputs))) {
    simd::Buffer room(simd::room_for(shape.inputs));
    for (Index i = 0; i < count; ++i) {
      draw(room.data(), {targets.row(i).data(), shape.outputs});
      std::copy_n(room.data(), shape.inputs, inputs.row(i).data());
    }
  }

  Matrix inputs;
  Matrix targets;
};

// The derivatives of the cross-entropy by the outputs.
Matrix cross_entropy_slopes(Matrix outputs, const Matrix& targets, bool exclusive) {
  simd::Buffer room(simd::room_for(outputs.cols()));
  for (auto row : outputs.rowwise()) {
    std::copy_n(row.data(), row.size(), room.data());
    to_hit_probabilities(room.data(), row.size(), exclusive);
    std::copy_n(room.data(), row.size(), row.data());
  }
  return (outputs - targets).array() + least_hit_slope;
}

struct HitLayer {
  HitLayer(Index inputs, Index outputs, std::mt19937& random) : biases(Matrix::Zero(1, outputs)) {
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
    gradient.setConstant(weights.rows(), weights.cols(), least_hit_slope);
    add_transposed_times(slopes, x, gradient);
    weights *= 1 - rate * hit_network_decay;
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
  std::mt19937 random(seed);
  HitLayer hidden(static_cast<Index>(shape.inputs), hit_network_units, random);
  HitLayer output(hit_network_units, static_cast<Index>(shape.outputs), random);
  const Matrix sample = HitBatch(shape, draw, 4 * hit_network_batch).inputs;
  const Row centre = sample.colwise().mean();
  const float scale = 1 / std::sqrt(static_cast<float>(feature_variances(sample).mean()) + 1e-6F);

  const std::size_t steps = examples / hit_network_batch;
  for (std::size_t step = 0; step < steps; ++step) {
    stop.check();
    auto [x, targets] = HitBatch(shape, draw, hit_network_batch);
    x = (x.rowwise() - centre) * scale;
    const Matrix units = hidden.apply(x).cwiseMax(0);
    const Matrix slopes = cross_entropy_slopes(output.apply(units), targets, exclusive_);
    Matrix unit_slopes = times_transposed(slopes, Matrix(output.weights.transpose()));
    unit_slopes.array() *= (units.array() > 0).cast<float>();
    // The rate rises for a short while, then falls to zero.
    const float done = (static_cast<float>(step) + 0.5F) / static_cast<float>(steps);
    const float rate = hit_network_rate * std::min(10 * done, 1 - done);
    output.descend(units, slopes, rate);
    hidden.descend(x, unit_slopes, rate);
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
  float* const outputs = scratch + simd::room_for(hidden_.size());
  hidden_.evaluate(inputs, scratch);
  for (float& unit : std::span(scratch, hidden_.size())) unit = std::max(unit, 0.F);
  output_.evaluate(scratch, outputs);
  to_hit_probabilities(outputs, output_.size(), exclusive_);
  return {outputs, output_.size()};
}

}  // namespace discern
