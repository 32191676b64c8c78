#include <libsvm/svm.h>

#include <algorithm>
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
};

// Three stratified folds of a seeded sample. libsvm's own would differ from one call to the next.
int right_in_folds(const SvmRows& all, const svm_parameter& settings) {
  constexpr std::size_t folds = 3;
  constexpr std::size_t most_rows = 3000;
  std::vector<std::size_t> order(all.rows.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, std::mt19937(1));
  order.resize(std::min(order.size(), most_rows));
  std::ranges::stable_sort(order, {}, [&](std::size_t row) { return all.classes[row]; });
  int right = 0;
  for (std::size_t fold = 0; fold < folds; ++fold) {
    SvmRows taught;
    SvmRows held_out;
    for (std::size_t i = 0; i < order.size(); ++i)
      (i % folds == fold ? held_out : taught).add(all.rows[order[i]], all.classes[order[i]]);
    right += held_out.count_right(taught.train(settings));
  }
  return right;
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
    int most_right = -1;
    for (const double cost : {1, 10, 100}) {
      for (const double gamma : {0.1, 0.3, 1.0, 3.0}) {
        const int right = right_in_folds(train, svm_settings(Kernel::rbf, cost, gamma / width));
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
