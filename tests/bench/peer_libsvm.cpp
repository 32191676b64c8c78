#include <libsvm/svm.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "tests/bench/peers.hpp"
#include "tests/bench/sparse_rows.hpp"

namespace discern::testing {
namespace {

// The rest are the defaults of `svm-train`.
svm_parameter svm_settings(Kernel kernel, double cost, double gamma) {
  svm_parameter settings{};
  settings.svm_type = C_SVC;
  settings.kernel_type = kernel == Kernel::rbf ? RBF : LINEAR;
  settings.gamma = gamma;
  settings.C = cost;
  settings.cache_size = 100;
  settings.eps = 0.001;
  settings.shrinking = 1;
  svm_set_print_string_function([](const char* /*progress*/) {});
  return settings;
}

struct SvmRows {
  std::vector<svm_node*> rows;
  std::vector<double> classes;

  void add(svm_node* row, double its_class) {
    rows.push_back(row);
    classes.push_back(its_class);
  }

  svm_model* train(const svm_parameter& settings) {
    const svm_problem task{
        .l = static_cast<int>(rows.size()), .y = classes.data(), .x = rows.data()};
    return svm_train(&task, &settings);
  }

  // Frees the model.
  int count_right(svm_model* model) const {
    int right = 0;
    for (std::size_t i = 0; i < rows.size(); ++i)
      right += svm_predict(model, rows[i]) == classes[i] ? 1 : 0;
    svm_free_and_destroy_model(&model);
    return right;
  }

  // Frees the model. Here `classes` holds the targets.
  double squared_error(svm_model* model, std::ranges::min_max_result<double> range) const {
    double sum = 0;
    for (std::size_t i = 0; i < rows.size(); ++i)
      sum +=
          std::pow(std::clamp(svm_predict(model, rows[i]), range.min, range.max) - classes[i], 2);
    svm_free_and_destroy_model(&model);
    return sum;
  }
};

// Three stratified folds of a seeded sample. libsvm's own would differ from one call to the next.
// Returns the sum of score(held_out, model).
template <class Score>
double sum_over_folds(const SvmRows& all, const svm_parameter& settings, Score score) {
  constexpr std::size_t folds = 3;
  constexpr std::size_t most_rows = 3000;
  std::vector<std::size_t> order(all.rows.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, std::mt19937(1));
  order.resize(std::min(order.size(), most_rows));
  std::ranges::stable_sort(order, {}, [&](std::size_t row) { return all.classes[row]; });
  double sum = 0;
  for (std::size_t fold = 0; fold < folds; ++fold) {
    SvmRows taught;
    SvmRows held_out;
    for (std::size_t i = 0; i < order.size(); ++i)
      (i % folds == fold ? held_out : taught).add(all.rows[order[i]], all.classes[order[i]]);
    sum += score(held_out, taught.train(settings));
  }
  return sum;
}

svm_model* search_svr(SvmRows& train, std::size_t width) {
  const auto range = std::ranges::minmax(train.classes);
  const auto error_of = [range](const SvmRows& rows, svm_model* model) {
    return rows.squared_error(model, range);
  };
  svm_parameter best{};
  double least = HUGE_VAL;
  for (const double cost : {1, 10, 100}) {
    for (const double gamma : {0.03, 0.1, 0.3, 1.0, 3.0}) {
      svm_parameter settings = svm_settings(Kernel::rbf, cost, gamma / static_cast<double>(width));
      settings.svm_type = EPSILON_SVR;
      settings.p = 0.1;
      const double error = sum_over_folds(train, settings, error_of);
      if (error >= least) continue;
      least = error;
      best = settings;
    }
  }
  return train.train(best);
}

PeerRows first_columns(const PeerRows& all, std::size_t width) {
  PeerRows rows{width, {}, all.classes};
  for (std::size_t i = 0; i < all.size(); ++i)
    rows.numbers.insert(rows.numbers.end(), all.row(i), all.row(i) + width);
  return rows;
}

SvmRows with_targets(SparseRows<svm_node>& inputs, const PeerRows& all, std::size_t column) {
  SvmRows rows;
  for (std::size_t i = 0; i < all.size(); ++i) rows.add(inputs.starts()[i], all.row(i)[column]);
  return rows;
}

}  // namespace

TunedSvm tune_libsvm(const PeerData& data) {
  SparseRows<svm_node> examples(data.train, false);
  SparseRows<svm_node> queries(data.test, false);
  SvmRows train{{examples.starts(), examples.starts() + data.train.size()}, data.train.classes};
  const SvmRows test{{queries.starts(), queries.starts() + data.test.size()}, data.test.classes};
  const auto width = static_cast<double>(data.train.width);
  TunedSvm best;
  svm_model* model = nullptr;
  const auto search = [&] {
    double most_right = -1;
    for (const double cost : {1, 10, 100}) {
      for (const double gamma : {0.1, 0.3, 1.0, 3.0}) {
        const double right = sum_over_folds(train, svm_settings(Kernel::rbf, cost, gamma / width),
                                            std::mem_fn(&SvmRows::count_right));
        if (right <= most_right) continue;
        most_right = right;
        best = {.cost = cost, .gamma_times_width = gamma};
      }
    }
    model = train.train(svm_settings(Kernel::rbf, best.cost, best.gamma_times_width / width));
  };
  best.seconds = time_once(search).cpu;
  best.percent = 100.0 * test.count_right(model) / static_cast<double>(data.test.size());
  return best;
}

RegressionResult tune_libsvm_regression(const PeerData& data, std::size_t outputs) {
  const std::size_t width = data.train.width - outputs;
  SparseRows<svm_node> examples(first_columns(data.train, width), false);
  SparseRows<svm_node> queries(first_columns(data.test, width), false);
  RegressionResult result;
  for (std::size_t column = width; column < data.train.width; ++column) {
    SvmRows train = with_targets(examples, data.train, column);
    const SvmRows test = with_targets(queries, data.test, column);
    svm_model* model = nullptr;
    result.seconds += time_once([&] { model = search_svr(train, width); }).cpu;
    const std::span timed =
        std::span(test.rows).first(std::min<std::size_t>(100, test.rows.size()));
    result.decision_ns += best_ns_per_item(timed.size(), [&] {
      for (const svm_node* row : timed) svm_predict(model, row);
    });
    const double error = test.squared_error(model, std::ranges::minmax(train.classes));
    result.r2 += r2_of(error, test.classes) / static_cast<double>(outputs);
  }
  return result;
}

Measurement measure_libsvm(const PeerData& data, Kernel kernel) {
  const bool rbf = kernel == Kernel::rbf;
  SparseRows<svm_node> examples(data.train, false);
  SparseRows<svm_node> queries(data.test, false);
  std::vector<double> classes = data.train.classes;
  const svm_problem task{
      .l = static_cast<int>(classes.size()), .y = classes.data(), .x = examples.starts()};
  const svm_parameter settings =
      svm_settings(kernel, rbf ? 10 : 1, 1 / static_cast<double>(data.train.width));

  Measurement result{.name = rbf ? "libsvm, RBF, C = 10" : "libsvm, linear"};
  svm_model* trained = nullptr;
  result.training_seconds = time_once([&] { trained = svm_train(&task, &settings); }).wall;
  measure_decisions(result, data.test,
                    [&](std::size_t row) { return svm_predict(trained, queries.starts()[row]); });
  svm_free_and_destroy_model(&trained);
  return result;
}

}  // namespace discern::testing
