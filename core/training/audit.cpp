#include "core/training/audit.hpp"

#include <algorithm>

#include "core/methods/catalogue.hpp"
#include "core/numeric/algebra.hpp"
#include "core/numeric/sampling.hpp"
#include "core/training/folds.hpp"
#include "core/training/imagined_takes.hpp"
#include "core/training/train.hpp"

namespace discern {
namespace {

constexpr std::size_t audit_folds = 5;
// For each fold, shared among the features.
constexpr std::size_t shuffled_decisions = 20'000;

// The share of each feature's variance that lies between the class means.
std::vector<double> separation_of_features(const TrainingSet& set) {
  const ExactMatrix means = group_means(as_matrix(set.x), set.classes, set.class_count());
  Eigen::RowVectorXd mean = Eigen::RowVectorXd::Zero(means.cols());
  for (Index c = 0; c < means.rows(); ++c) mean += set.share_of(c) * means.row(c);
  std::vector<double> between(set.width());
  std::vector<double> total(set.width());
  for (std::size_t row = 0; row < set.size(); ++row) {
    for (std::size_t f = 0; f < set.width(); ++f) {
      between[f] += set.weights[row] * std::pow(means.row(set.classes[row])[f] - mean[f], 2);
      total[f] += set.weights[row] * std::pow(set.x.row(row)[f] - mean[f], 2);
    }
  }
  for (std::size_t f = 0; f < set.width(); ++f)
    between[f] = total[f] > 1e-12 * mean[f] * mean[f] * static_cast<double>(set.size())
                     ? between[f] / total[f]
                     : 0;
  return between;
}

class Audit {
 public:
  Audit(const Dataset& examples, const Method& method, const Settings& settings, const Stop& stop)
      : examples_(examples),
        method_(method),
        settings_(settings),
        abstention_(Abstention::of(settings)),
        stop_(stop),
        report_(examples.classes()),
        losses_(examples.width()) {
    examples.for_each([this](const Example& example) { rows_.push_back(example); });
  }

  Report run() {
    const TrainingSet set(examples_, settings_[param::balance] != 0, Cleaning::glitches, stop_);
    ImaginedTakes imagined(set);
    const std::vector<Fold> folds = make_folds(set, audit_folds);
    if (folds.empty())
      fail("'evaluate' needs a class with at least two examples, or a file to test on");
    for (const Fold& fold : folds) test(fold, set, imagined);
    for (std::size_t row = 0; row < set.size(); ++row) {
      if (set.is_lone[set.classes[row]]) report_.unproven.insert(rows_[row].class_index);
    }

    report_.rank_suspects();
    // Shuffling misses a feature that others can stand in for, and separation one that helps only
    // together with others. Noise scores nothing on either.
    const std::vector<double> separation = separation_of_features(set);
    for (std::size_t f = 0; f < losses_.size(); ++f) {
      report_.features.emplace_back(
          f, (std::max(0.0, losses_[f] / static_cast<double>(shuffled_)) + separation[f]) / 2);
    }
    std::stable_sort(report_.features.begin(), report_.features.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    return std::move(report_);
  }

 private:
  [[nodiscard]] Decider decider_for(const Dataset& kept, const Method& method,
                                    const Settings& settings) const {
    return {
        std::make_shared<const TrainedModel>(train(kept, method, settings, Effort::full, stop_)),
        examples_.classes()};
  }

  void test(const Fold& fold, const TrainingSet& set, ImaginedTakes& imagined) {
    const Dataset kept = examples_.subset(fold.kept);
    Decider decider = decider_for(kept, method_, settings_.with(param::blend, 0));
    // A second opinion. On its own, a model that follows single examples would blame the
    // neighbours of a mislabelled one, and a simple model all that lie where it is too simple.
    const std::size_t k =
        std::clamp<std::size_t>(kept.size() / (2 * shape_of(kept).classes), 1, 12);
    const Settings vote = Settings()
                              .with(param::k, static_cast<double>(k))
                              .with(param::balance, settings_[param::balance]);
    Decider neighbours = decider_for(kept, knn_method, vote);

    for (const std::uint32_t row : fold.held_out) {
      stop_.check();
      const Example& example = rows_[row];
      std::vector<Real> features(example.features.begin(), example.features.end());
      imagined.move(set.classes[row], std::span(features));
      report_.count(example.class_index, decider.decide(features, abstention_));
      if (set.is_lone[set.classes[row]]) decider.decide(example.features, {});
      neighbours.decide(example.features, {});
      const auto glitch = set.glitches.find(row);
      note_suspect(example, decider.probabilities(), neighbours.probabilities(),
                   glitch == set.glitches.end() ? 0 : glitch->second);
    }
    shuffle_features(decider, thinned(fold.held_out, std::max<std::size_t>(
                                                         20, shuffled_decisions / losses_.size())));
  }

  // A glitch is worse than any doubt about a label, which is at most 1.
  void note_suspect(const Example& example, std::span<const float> first,
                    std::span<const float> second, float glitch) {
    const auto belief = [&](std::size_t c) { return (first[c] + 2 * second[c]) / 3; };
    std::size_t likeliest = example.class_index;
    for (std::size_t c = 0; c < first.size(); ++c) {
      if (belief(c) > belief(likeliest)) likeliest = c;
    }
    if (likeliest == example.class_index && glitch == 0) return;
    report_.suspects.push_back({example.id, example.class_index, likeliest,
                                std::max(glitch, belief(likeliest) - belief(example.class_index))});
  }

  // Adds up the probability that the true class loses when a feature is taken from another example.
  void shuffle_features(Decider& decider, const Rows& rows) {
    for (const std::uint32_t row : rows) {
      const Example& example = rows_[row];
      std::vector<Real> features(example.features.begin(), example.features.end());
      const auto belief = [&] {
        stop_.check();
        decider.decide(features, {});
        return decider.probabilities()[example.class_index];
      };
      const float intact = belief();
      for (std::size_t f = 0; f < features.size(); ++f) {
        features[f] = rows_[random_() % rows_.size()].features[f];
        losses_[f] += intact - belief();
        features[f] = example.features[f];
      }
    }
    shuffled_ += rows.size();
  }

  const Dataset& examples_;
  const Method& method_;
  const Settings& settings_;
  Abstention abstention_;
  const Stop& stop_;
  std::vector<Example> rows_;
  Report report_;
  std::vector<double> losses_;  // for each feature
  std::size_t shuffled_ = 0;
  std::mt19937 random_{settings_.as<unsigned>(param::seed)};
};

}  // namespace

Report audit(const Dataset& examples, const Method& method, const Settings& settings,
             const Stop& stop) {
  return Audit(examples, method, settings, stop).run();
}

}  // namespace discern
