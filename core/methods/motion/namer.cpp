#include "core/methods/motion/namer.hpp"

#include <cmath>
#include <numbers>

#include "core/numeric/algebra.hpp"
#include "core/numeric/sampling.hpp"
#include "core/signal/motion/channel_scales.hpp"
#include "core/signal/motion/stillness.hpp"
#include "core/simd/kernels.hpp"

namespace discern {
namespace {

// Variations fill a small lesson up to this many rows. In a larger one, takes of a class share a
// row, so that training stays linear in the lesson.
constexpr std::size_t most_naming_rows = 768;
constexpr std::size_t most_naming_variations = 96;  // of a take
// Of the mean squared length of a row.
constexpr float naming_penalty = 0.08F;
// Turns scores, which aim at 0 or 1, into logarithms of odds.
constexpr float least_naming_sharpness = 7.5F;
constexpr std::size_t most_stillness_trials = 64;

// How far a variation may differ. A crop is a share of the take; the others but the leak are
// logarithms of factors.
constexpr float varied_crop = 0.16F;
constexpr float varied_pace = 0.25F;
constexpr float varied_warp = 0.35F;
constexpr float varied_size = 0.1F;
constexpr float varied_gain = 0.3F;
// A channel may be stronger in one stretch of the movement than in another.
constexpr float varied_swell = 0.35F;
// A sensor held at another angle leaks one channel into another.
constexpr float varied_leak = 0.2F;
// One variation in this many has half the frame rate, if it has enough frames.
constexpr std::size_t variations_per_halving = 10;
constexpr std::size_t fewest_frames_to_halve = 16;

// The take as it might be played another time. `scales` makes its channels comparable.
Movement imagined_variation(MovementView take, std::span<const float> scales,
                            std::mt19937& random) {
  const auto within = [&random](float most) {
    return most * (static_cast<float>(random()) / 0x1p31F - 1);
  };
  // A slow curve over a phase, which falls from 1 to -1 as a cosine does.
  const auto slow_curve = [&within](float most) {
    const float bend = within(most);
    const float ripple = within(most);
    return [bend, ripple](float phase) { return bend * phase + ripple * (2 * phase * phase - 1); };
  };
  const std::size_t channels = take.channels();
  const auto frames = static_cast<float>(take.size());
  const auto crop = [&] {
    return static_cast<std::size_t>(std::max(0.0F, within(varied_crop)) * frames);
  };
  const std::size_t first = crop();
  const std::size_t end = take.size() - crop();
  const std::size_t stride =
      take.size() >= fewest_frames_to_halve && random() % variations_per_halving == 0 ? 2 : 1;

  Movement varied;
  const float pace = within(varied_pace);
  const auto warp = slow_curve(varied_warp);
  std::vector<float> phases;
  for (std::size_t i = 0; i < take.size(); ++i)
    phases.push_back(std::cos(std::numbers::pi_v<float> * static_cast<float>(i) / frames));
  varied.times_ms.push_back(0);
  for (std::size_t i = first + stride; i < end; i += stride) {
    const float stretch = std::exp(pace + warp(phases[i]));
    varied.times_ms.push_back(varied.times_ms.back() +
                              stretch * (take.times_ms[i] - take.times_ms[i - stride]));
  }

  const Eigen::Map<const Matrix> taught(take.values.data(), static_cast<Index>(take.size()),
                                        static_cast<Index>(channels));
  const Row means = taught.colwise().mean();
  const float size = within(varied_size);
  varied.frames = Grid<float>(varied.times_ms.size(), channels);
  for (Index c = 0; c < taught.cols(); ++c) {
    const float gain = std::exp(size + within(varied_gain));
    const auto swell = slow_curve(varied_swell);
    const auto other = static_cast<Index>(random() % channels);
    const float leak = within(varied_leak) * scales[other] / scales[c];
    for (std::size_t i = 0; i < varied.times_ms.size(); ++i) {
      const std::size_t source = first + i * stride;
      const auto frame = taught.row(static_cast<Index>(source)) - means;
      varied.frames.row(i)[c] =
          means[c] + std::exp(swell(phases[source])) * (gain * frame[c] + leak * frame[other]);
    }
  }
  return varied;
}

// Returns the mean that it subtracted.
Row centre_feature_rows(Matrix& rows, const Stop& stop) {
  Row mean = Row::Zero(rows.cols());
  for (Index i = 0; i < rows.rows(); ++i) {
    stop.check();
    mean += (rows.row(i) - mean) / static_cast<float>(i + 1);
  }
  for (auto row : rows.rowwise()) {
    stop.check();
    row -= mean;
  }
  return mean;
}

// Gives each group of centred features its share of the variance. Returns what each feature was
// multiplied by.
Row balance_groups(const NamingFeatures& features, Matrix& rows, const Stop& stop) {
  Row squares = Row::Zero(rows.cols());
  for (const auto row : rows.rowwise()) {
    stop.check();
    squares += row.cwiseAbs2();
  }
  Row scales(rows.cols());
  Index first = 0;
  for (const NamingFeatures::Group& group : features.groups()) {
    const auto size = static_cast<Index>(group.size);
    const float variance = squares.segment(first, size).sum() / static_cast<float>(rows.rows());
    scales.segment(first, size)
        .setConstant(variance > 1e-10F ? std::sqrt(group.share / variance) : 0);
    first += size;
  }
  for (auto row : rows.rowwise()) {
    stop.check();
    row.array() *= scales.array();
  }
  return scales;
}

// How many takes lie nearest to one of another class, by the features that say when things happen.
std::size_t confused_takes(const NamingFeatures& features, std::span<const MovementView> takes,
                           std::span<const std::int32_t> classes, const Rows& tried,
                           const Stop& stop) {
  std::vector<float> scratch(features.scratch_size());
  Matrix rows(tried.size(), features.size());
  for (Index i = 0; i < rows.rows(); ++i) {
    stop.check();
    features.describe(takes[tried[i]], scratch.data(), rows.row(i).data());
  }
  centre_feature_rows(rows, stop);
  balance_groups(features, rows, stop);
  const auto timed = rows.leftCols(static_cast<Index>(features.groups().front().size));
  const Matrix products = times_transposed(timed, timed);
  std::size_t confused = 0;
  for (Index i = 0; i < rows.rows(); ++i) {
    Row distances = products.diagonal().transpose() - 2 * products.row(i);
    distances[i] = HUGE_VALF;
    Index nearest = 0;
    distances.minCoeff(&nearest);
    if (classes[tried[nearest]] != classes[tried[i]]) ++confused;
  }
  return confused;
}

std::vector<Rows> takes_by_class(const MovementSet& set) {
  std::vector<Rows> members(set.class_count);
  for (std::uint32_t t = 0; t < set.takes.size(); ++t) members[set.classes[t]].push_back(t);
  return members;
}

// Whether classes differ only in when they happen between the gates, as early and late knocks do.
bool stillness_tells_classes(const NamingFeatures& features, const MovementSet& set,
                             std::span<const MovementView> moving, const Stop& stop) {
  // With fewer than three takes, waiting longer before one class may be chance.
  Rows tried;
  for (const Rows& members : takes_by_class(set)) {
    if (members.size() < 3 || tried.size() >= most_stillness_trials) continue;
    for (const std::uint32_t take : thinned(members, 8)) tried.push_back(take);
  }
  if (tried.empty()) return false;
  const std::size_t without = confused_takes(features, moving, set.classes, tried, stop);
  if (without < std::max<std::size_t>(2, tried.size() / 8)) return false;
  std::vector<MovementView> whole;
  for (const Movement& take : set.takes) whole.push_back(take.view());
  return 4 * confused_takes(features, whole, set.classes, tried, stop) < without;
}

struct NamingExamples {
  Matrix rows;
  std::vector<std::int32_t> classes;
};

// Each class gets as many rows, so that one taught more often is not favoured.
NamingExamples naming_examples(const NamingFeatures& features, const MovementSet& set,
                               std::span<const MovementView> takes, std::mt19937& random,
                               const Stop& stop) {
  const std::vector<Rows> members = takes_by_class(set);
  const std::size_t most_takes = std::ranges::max(members, {}, &Rows::size).size();
  const std::size_t each = std::clamp<std::size_t>(most_naming_rows / set.class_count, 1,
                                                   most_takes * (1 + most_naming_variations));
  NamingExamples examples{
      Matrix(static_cast<Index>(each * set.class_count), static_cast<Index>(features.size())), {}};
  std::vector<float> scratch(features.scratch_size());
  Row described(features.size());
  for (std::size_t c = 0; c < set.class_count; ++c) {
    const Rows& own = members[c];
    for (std::size_t r = 0; r < each; ++r) {
      auto row = examples.rows.row(static_cast<Index>(examples.classes.size()));
      examples.classes.push_back(static_cast<std::int32_t>(c));
      stop.check();
      if (r >= own.size()) {
        const Movement varied =
            imagined_variation(takes[own[r % own.size()]], features.scales(), random);
        features.describe(varied.view(), scratch.data(), row.data());
        continue;
      }
      row.setZero();
      float count = 0;
      for (std::size_t t = r; t < own.size(); t += each) {
        stop.check();
        features.describe(takes[own[t]], scratch.data(), described.data());
        row += (described - row) / ++count;
      }
    }
  }
  return examples;
}

// Minimises |X w - y|² + λ |w|² for each class, where y is 1 in its rows and X is centred. There
// are fewer rows than features, so it solves (X Xᵀ + λ I) a = y, and w = Xᵀ a.
Matrix ridge_weights(const NamingExamples& examples, std::size_t class_count, const Stop& stop) {
  const Matrix& x = examples.rows;
  constexpr Index block = 64;
  Matrix gram = Matrix::Zero(x.rows(), x.rows());
  for (Index first = 0; first < x.rows(); first += block) {
    const Index count = std::min(block, x.rows() - first);
    for (Index other = 0; other <= first; other += block) {
      stop.check();
      const Index others = std::min(block, x.rows() - other);
      gram.block(first, other, count, others) =
          times_transposed(x.middleRows(first, count), x.middleRows(other, others));
    }
  }
  gram.diagonal().array() += naming_penalty * gram.diagonal().mean() + 1e-6F;
  const auto classes = static_cast<Index>(class_count);
  Matrix targets = Matrix::Constant(x.rows(), classes, -1.0F / static_cast<float>(classes));
  for (Index i = 0; i < x.rows(); ++i) targets(i, examples.classes[i]) += 1;
  const Matrix duals = solve_positive(gram, targets, stop);
  Matrix weights = Matrix::Zero(classes, x.cols());
  for (Index first = 0; first < x.rows(); first += block) {
    stop.check();
    const Index count = std::min(block, x.rows() - first);
    add_transposed_times(duals.middleRows(first, count), x.middleRows(first, count), weights);
  }
  return weights;
}

}  // namespace

Namer::Namer(const MovementSet& set, unsigned seed, const Stop& stop) : usual_(set.class_count) {
  const std::vector<float> scales = balancing_scales(set, stop);
  std::vector<MovementView> takes;
  for (const Movement& take : set.takes) {
    stop.check();
    takes.push_back(without_stillness(take.view(), scales));
  }
  std::mt19937 random(seed);
  features_ = NamingFeatures(takes, scales, random, stop);

  std::vector<float> scratch(features_.scratch_size());
  std::vector<float> counts(set.class_count);
  for (std::size_t t = 0; t < takes.size(); ++t) {
    stop.check();
    Usual& usual = usual_[set.classes[t]];
    const float count = ++counts[set.classes[t]];
    usual.duration_ms += (takes[t].duration_ms() - usual.duration_ms) / count;
    usual.spread += (features_.spread(takes[t], scratch.data()) - usual.spread) / count;
  }
  if (set.class_count == 1) return;

  keeps_stillness_ = stillness_tells_classes(features_, set, takes, stop);
  for (std::size_t t = 0; keeps_stillness_ && t < takes.size(); ++t) takes[t] = set.takes[t].view();

  NamingExamples examples = naming_examples(features_, set, takes, random, stop);
  const Row centre = centre_feature_rows(examples.rows, stop);
  centre_.assign(centre.begin(), centre.end());
  const Row feature_scales = balance_groups(features_, examples.rows, stop);
  Matrix weights = ridge_weights(examples, set.class_count, stop);
  weights.array().rowwise() *= feature_scales.array();
  weights_ = to_grid(weights);
}

std::size_t Namer::scratch_size() const { return features_.size() + features_.scratch_size(); }

void Namer::name(MovementView movement, float* scratch,
                 std::span<float> probabilities) const noexcept {
  if (probabilities.size() == 1) {
    probabilities[0] = 1;
    return;
  }
  const std::size_t size = centre_.size();
  features_.describe(keeps_stillness_ ? movement : without_stillness(movement, features_.scales()),
                     scratch + size, scratch);
  Eigen::Map<Eigen::VectorXf>(scratch, static_cast<Index>(size)) -= as_column(centre_);
  // More rivals share more of the probability, unless each is pushed farther down.
  const float sharpness =
      least_naming_sharpness + std::log(static_cast<float>(probabilities.size()));
  for (std::size_t c = 0; c < probabilities.size(); ++c)
    probabilities[c] = sharpness * simd::kernels().dot(weights_.row(c).data(), scratch, size);
  Eigen::Map<Eigen::ArrayXf> scores(probabilities.data(), static_cast<Index>(probabilities.size()));
  // A movement so much larger than the lesson that it overflows is like no class.
  if (!scores.allFinite()) scores.setZero();
  scores = (scores - scores.maxCoeff()).exp();
  scores /= scores.sum();
}

Namer::Ratios Namer::ratios(MovementView movement, std::size_t class_index,
                            float* scratch) const noexcept {
  const auto ratio = [](float a, float b) { return b > 0 && std::isnormal(a / b) ? a / b : 1; };
  const MovementView moving = without_stillness(movement, features_.scales());
  const Usual& usual = usual_[class_index];
  return {ratio(usual.duration_ms, moving.duration_ms()),
          ratio(features_.spread(moving, scratch), usual.spread)};
}

}  // namespace discern
