// .proto and .piecewise: start from k-means in each class, then descend the softmax loss.
#include "core/base/order_statistics.hpp"
#include "core/methods/catalogue.hpp"
#include "core/methods/planes/plane_family.hpp"
#include "core/methods/planes/plane_model.hpp"
#include "core/methods/preparation/class_clusters.hpp"
#include "core/methods/preparation/metric.hpp"
#include "core/methods/prototypes/batches.hpp"
#include "core/methods/prototypes/pruning.hpp"
#include "core/numeric/adam.hpp"

namespace discern {
namespace {

// The constants were chosen by validation on training data, where the optimum is flat in each.
constexpr float first_gap = 1.6F;  // between own and rival scores, in the softmax's units
constexpr float softening = 0.4F;  // of the temper over the descent, which keeps borders wide
constexpr float jitter = 0.45F;    // these two are in units of a cluster's radius
constexpr float point_rate = 0.25F;
constexpr float mixing_rate = 0.04F;
constexpr float offset_rate = 0.03F;
constexpr float plane_price = 0.5F;  // the loss that a plane must save to be kept

struct Schedule {
  Index batch;
  Index steps;  // none where there is too little to learn from, and the clusters stand as they are
  bool learns_mixing;
};

double prototype_count(const Shape& shape, const Settings& settings) {
  return std::min(static_cast<double>(shape.examples),
                  settings[param::count] * static_cast<double>(shape.classes));
}

// Twenty passes over the examples, or fewer where each prototype has thousands.
Schedule schedule_for(const Shape& shape, const Settings& settings) {
  const auto rows = static_cast<double>(shape.examples);
  const double batch = std::clamp(std::floor(rows / 16), 32.0, 192.0);
  const double seen = std::clamp(400 * prototype_count(shape, settings) + 20'000, rows, 20 * rows);
  return {static_cast<Index>(batch),
          shape.examples >= std::max<std::size_t>(32, 2 * shape.classes)
              ? static_cast<Index>(std::max(60.0, seen / batch))
              : 0,
          settings.as<Scale>(param::scale) != Scale::off && shape.features <= 128 &&
              shape.examples >= 4 * shape.features};
}

// The typical distance, along one feature, from a row to its class's nearest prototype, and the
// typical gap between the scores of that and of the nearest rival.
struct Spacing {
  float radius;
  float gap;
};

Spacing spacing_of(const Prototypes& prototypes, const Matrix& u, const TrainingSet& set) {
  const Rows sample = thinned(first_rows(set.size()), 256);
  const Matrix rows = gather_rows(u, sample);
  Matrix scores = prototypes.scores(rows);
  double squares = 0;
  std::vector<float> gaps;
  for (Index i = 0; i < rows.rows(); ++i) {
    const std::int32_t c = set.classes[sample[i]];
    auto own = scores.row(i).segment(prototypes.starts[c],
                                     prototypes.starts[c + 1] - prototypes.starts[c]);
    const float best = own.maxCoeff();
    own.setConstant(simd::absent);
    squares += std::max(0.0F, rows.row(i).squaredNorm() - best);
    gaps.push_back(std::abs(best - scores.row(i).maxCoeff()));
  }
  return {static_cast<float>(std::sqrt(squares / static_cast<double>(rows.size()))),
          median_of(gaps)};
}

void descend(Prototypes& prototypes, const Matrix& u, const TrainingSet& set,
             const Schedule& schedule, float radius, bool free_planes, std::mt19937& random,
             const Stop& stop) {
  Batches batches(u, set, schedule.batch, jitter * radius, random);
  if (schedule.learns_mixing) prototypes.mixing = Matrix::Identity(u.cols(), u.cols());
  const auto steps = static_cast<float>(schedule.steps);
  const float root_of_width = std::sqrt(static_cast<float>(u.cols()));
  Prototypes gradient;
  std::array<Adam, 3> adams;
  for (Index step = 0; step < schedule.steps; ++step) {
    stop.check();
    // Early enough for the remaining planes to close ranks.
    if (free_planes && (step == schedule.steps * 4 / 10 || step == schedule.steps * 7 / 10)) {
      prune(prototypes, u, set, plane_price, stop);
    }
    prototypes.temper *= std::pow(softening, 1 / steps);
    batches.next();
    prototype_loss(prototypes, batches.rows(), batches.classes(), gradient);
    const float left = 1 - static_cast<float>(step) / steps;
    adams[0].step(prototypes.points, gradient.points, left * point_rate * radius);
    adams[1].step(prototypes.mixing, gradient.mixing, left * mixing_rate / root_of_width);
    if (free_planes) adams[2].step(prototypes.offsets, gradient.offsets, left * offset_rate);
  }
}

CalibratedModel fit_prototypes(const TrainingSet& set, const Settings& settings, bool free_planes,
                               const Stop& stop) {
  std::mt19937 random(settings.as<unsigned>(param::seed));
  const Metric& start = metric_of(set, settings, stop);
  const Matrix u = start.apply(as_matrix(set.x), stop);
  Clusters clusters = cluster_classes(u, set, settings.as<std::size_t>(param::count), random, stop);
  const Matrix offsets = Matrix::Zero(1, clusters.centres.rows());
  Prototypes prototypes{{}, std::move(clusters.centres), offsets, std::move(clusters.starts)};

  if (set.class_count() > 1) {
    const Spacing spacing = spacing_of(prototypes, u, set);
    const float gap = std::max(spacing.gap, 1e-6F * start.total_variance());
    // Classes that lie far apart need no wider margin, and their prototypes stay among them.
    prototypes.temper = std::max(first_gap / gap, 0.07F / start.within_variance());
    const Schedule schedule = schedule_for(set.shape(), settings);
    // Where each example is a cluster, the way to the rivals gives the scale.
    const float radius =
        std::max(spacing.radius, std::sqrt(gap / static_cast<float>(u.cols())) / 2);
    if (schedule.steps > 0)
      descend(prototypes, u, set, schedule, radius, free_planes, random, stop);
  }

  const Metric metric = prototypes.mixing.size() > 0 ? start.then(prototypes.mixing) : start;
  ExactMatrix planes = planes_of_prototypes(prototypes.points.cast<double>());
  planes.rightCols(1) += (prototypes.offsets.transpose() / prototypes.temper).cast<double>();
  PlaneModel::Spec spec;
  spec.planes = metric.fold_into(planes);
  spec.starts = prototypes.starts;
  spec.soft = settings[param::soft] != 0;
  spec.temper = prototypes.temper;
  spec.plain_prototypes = settings.as<Scale>(param::scale) == Scale::off;
  if (!free_planes) {
    spec.prototypes = to_grid<double>(metric.pull_back(prototypes.points, stop).cast<double>());
    spec.space = metric.transform();
  }
  auto model = std::make_shared<PlaneModel>(std::move(spec));
  const float sharpness = model->sums_terms() ? 1 : prototypes.temper;
  return {std::move(model), sharpness};
}

template <bool FreePlanes>
CalibratedModel fit_either(const TrainingSet& set, const Settings& settings, const Stop& stop) {
  return fit_prototypes(set, settings, FreePlanes, stop);
}

template <const Method& Own>
Candidates prototype_candidates(const Settings& settings, const Shape& shape) {
  std::vector<double> counts{1};
  for (const std::size_t count : {2, 3, 6, 12, 24, 48}) {
    const std::size_t planes = count * shape.classes;
    if (planes < 2 * shape.examples && planes <= 2048) counts.push_back(static_cast<double>(count));
  }
  // Unvalidated, the most prototypes at least get the examples themselves right.
  if (shape.examples <= 64) std::reverse(counts.begin(), counts.end());
  const bool only_whiten = shape.examples > 4000 && settings.is_auto(param::scale);
  const Settings scaled =
      only_whiten ? settings.with(param::scale, static_cast<double>(Scale::whiten)) : settings;
  return vary(each_scale(Own, scaled), param::count, counts);
}

double prototype_work(const Shape& shape, const Settings& settings) {
  const Schedule schedule = schedule_for(shape, settings);
  const auto width = static_cast<double>(shape.features);
  const double planes = prototype_count(shape, settings);
  const double per_row =
      200 + planes * (0.5 + 0.05 * width) + (schedule.learns_mixing ? 0.1 * width * width : 0);
  return 2 * metric_work(shape, settings) + clustering_work(shape, settings[param::count]) +
         static_cast<double>(schedule.steps) *
             (3000 + 3 * planes * width + static_cast<double>(schedule.batch) * per_row);
}

constexpr std::array prototype_parameters{&param::count, &param::soft};

}  // namespace

constinit const Method proto_method{.name = "proto",
                                    .parameters = prototype_parameters,
                                    .candidates = prototype_candidates<proto_method>,
                                    .fit = fit_either<false>,
                                    .work = prototype_work,
                                    .planes = &several_planes_per_class};

constinit const Method piecewise_method{.name = "piecewise",
                                        .parameters = prototype_parameters,
                                        .candidates = prototype_candidates<piecewise_method>,
                                        .fit = fit_either<true>,
                                        .work = prototype_work,
                                        .planes = &several_planes_per_class};

}  // namespace discern
