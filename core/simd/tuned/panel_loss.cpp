// The loss of linear functions and its gradient, in one pass. Each lane is a row.
#include "core/simd/tuned/loops.hpp"

namespace discern::simd::DISCERN_ISA {
namespace {

// A strip is as many rows of a panel as the registers hold.
constexpr std::size_t strip_vectors = rows_per_panel / lanes < 8 ? rows_per_panel / lanes : 8;
constexpr std::size_t strip_rows = strip_vectors * lanes;

// One vector of rows. The losses leave their derivatives in place of the functions' values.
struct Rows {
  Vec classes;
  Vec weights;
  float* values;
  std::size_t functions;

  // Calls visit(whether the function is the row's own, where its values are).
  template <class Visit>
  HWY_INLINE void for_functions(Visit visit) const {
    Vec number = hn::Zero(floats);
    for (std::size_t f = 0; f < functions; ++f, number = hn::Add(number, splat(1))) {
      visit(hn::Eq(classes, number), values + f * strip_rows);
    }
  }

  [[nodiscard]] HWY_INLINE Vec own_value() const {
    Vec own = hn::Zero(floats);
    for_functions([&](auto is_own, float* at) { own = hn::IfThenElse(is_own, load(at), own); });
    return own;
  }
};

// With m the value signed by the class: log(1 + exp(-m)), max(0, 1 - m)² or (1 - m)².
HWY_INLINE Vec two_class_loss(Loss loss, const Rows& rows) {
  const Vec zero = hn::Zero(floats);
  const Vec against = hn::MulSub(splat(2), rows.classes, splat(1));
  const Vec error = hn::Mul(against, load(rows.values));
  const Vec pull = hn::Mul(against, rows.weights);
  if (loss == Loss::logistic) {
    const Vec odds = exp_or_zero(hn::Neg(hn::Abs(error)));
    const Vec sum = hn::Add(odds, splat(1));
    store(hn::Mul(pull, hn::Div(hn::IfThenElse(hn::Gt(error, zero), splat(1), odds), sum)),
          rows.values);
    return hn::Add(log_of(sum), hn::Max(error, zero));
  }
  Vec shortfall = hn::Add(error, splat(1));
  if (loss == Loss::squared_hinge) shortfall = hn::Max(shortfall, zero);
  store(hn::Mul(hn::Add(pull, pull), shortfall), rows.values);
  return hn::Mul(shortfall, shortfall);
}

// -log softmax(d)_y
HWY_INLINE Vec softmax_loss(const Rows& rows) {
  const Vec own = rows.own_value();
  Vec most = own;
  rows.for_functions([&](auto, float* at) { most = hn::Max(most, load(at)); });
  Vec sum = hn::Zero(floats);
  rows.for_functions([&](auto, float* at) {
    const Vec term = exp_or_zero(hn::Sub(load(at), most));
    sum = hn::Add(sum, term);
    store(term, at);
  });
  const Vec share = hn::Div(rows.weights, sum);
  rows.for_functions([&](auto is_own, float* at) {
    store(hn::MulSub(load(at), share, hn::IfThenElseZero(is_own, rows.weights)), at);
  });
  return hn::Add(hn::Sub(most, own), log_of(sum));
}

// The sum, over the other classes j, of max(0, 1 + d_j - d_y)².
HWY_INLINE Vec hinge_loss(const Rows& rows) {
  const Vec bar = hn::Sub(rows.own_value(), splat(1));
  Vec loss = hn::Zero(floats);
  Vec pushes = hn::Zero(floats);
  rows.for_functions([&](auto is_own, float* at) {
    const Vec excess =
        hn::IfThenZeroElse(is_own, hn::Max(hn::Sub(load(at), bar), hn::Zero(floats)));
    const Vec push = hn::Mul(hn::Add(excess, excess), rows.weights);
    loss = hn::MulAdd(excess, excess, loss);
    pushes = hn::Add(pushes, push);
    store(push, at);
  });
  rows.for_functions([&](auto is_own, float* at) {
    store(hn::IfThenElse(is_own, hn::Neg(pushes), load(at)), at);
  });
  return loss;
}

// |d - onehot(y)|²
HWY_INLINE Vec error_loss(const Rows& rows) {
  Vec loss = hn::Zero(floats);
  rows.for_functions([&](auto is_own, float* at) {
    const Vec error = hn::Sub(load(at), hn::IfThenElseZero(is_own, splat(1)));
    loss = hn::MulAdd(error, error, loss);
    store(hn::Mul(hn::Add(error, error), rows.weights), at);
  });
  return loss;
}

HWY_INLINE Vec loss_of(Loss loss, const Rows& rows) {
  if (rows.functions == 1) return two_class_loss(loss, rows);
  if (loss == Loss::logistic) return softmax_loss(rows);
  return loss == Loss::squared_hinge ? hinge_loss(rows) : error_loss(rows);
}

HWY_INLINE void evaluate(const float* columns, const LinearFit& fit, std::size_t function) {
  Vec values[strip_vectors];
  for (Vec& value : values) value = hn::Zero(floats);
  add_rows(columns, rows_per_panel, fit.planes + function * fit.width, fit.width, values);
  for (std::size_t v = 0; v < strip_vectors; ++v)
    store(values[v], fit.scratch + function * strip_rows + v * lanes);
}

HWY_INLINE void add_gradient(const float* column, const LinearFit& fit, std::size_t function) {
  Vec slopes[strip_vectors];
  for (std::size_t v = 0; v < strip_vectors; ++v)
    slopes[v] = load(fit.scratch + function * strip_rows + v * lanes);
  float* const gradient = fit.gradient + function * fit.width;
  for (std::size_t f = 0, width = fit.width; f < width; ++f, column += rows_per_panel) {
    Vec sums[2] = {hn::Mul(slopes[0], load(column)), hn::Mul(slopes[1], load(column + lanes))};
    for (std::size_t v = 2; v < strip_vectors; ++v)
      sums[v % 2] = hn::MulAdd(slopes[v], load(column + v * lanes), sums[v % 2]);
    gradient[f] += sum_of(hn::Add(sums[0], sums[1]));
  }
}

}  // namespace

float panel_loss(const float* panel, const LinearFit& fit) {
  Vec total = hn::Zero(floats);
  for (const float* strip = panel; strip < panel + rows_per_panel; strip += strip_rows) {
    const float* columns = strip + 2 * rows_per_panel;
    for (std::size_t f = 0; f < fit.functions; ++f) evaluate(columns, fit, f);
    for (std::size_t i = 0; i < strip_rows; i += lanes) {
      const Rows rows{load(strip + i), load(strip + rows_per_panel + i), fit.scratch + i,
                      fit.functions};
      total = hn::MulAdd(rows.weights, loss_of(fit.loss, rows), total);
    }
    for (std::size_t f = 0; f < fit.functions; ++f) add_gradient(columns, fit, f);
  }
  return sum_of(total);
}

}  // namespace discern::simd::DISCERN_ISA
