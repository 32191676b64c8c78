#include <libsvm/svm.h>

#include "tests/bench/peers.hpp"
#include "tests/bench/sparse_rows.hpp"

namespace discern::testing {

Measurement measure_libsvm(const PeerData& data, Kernel kernel) {
  const bool rbf = kernel == Kernel::rbf;
  SparseRows<svm_node> examples(data.train, false);
  SparseRows<svm_node> queries(data.test, false);
  std::vector<double> classes = data.train.classes;
  const svm_problem task{
      .l = static_cast<int>(classes.size()), .y = classes.data(), .x = examples.starts()};
  svm_parameter settings{};  // the defaults of `svm-train -c 10`
  settings.svm_type = C_SVC;
  settings.kernel_type = rbf ? RBF : LINEAR;
  settings.gamma = 1 / static_cast<double>(data.train.width);
  settings.C = rbf ? 10 : 1;
  settings.cache_size = 100;
  settings.eps = 0.001;
  settings.shrinking = 1;
  svm_set_print_string_function([](const char* /*progress*/) {});

  Measurement result{.name = rbf ? "libsvm, RBF, C = 10" : "libsvm, linear"};
  svm_model* trained = nullptr;
  result.training_seconds = time_once([&] { trained = svm_train(&task, &settings); }).wall;
  measure_decisions(result, data.test,
                    [&](std::size_t row) { return svm_predict(trained, queries.starts()[row]); });
  svm_free_and_destroy_model(&trained);
  return result;
}

}  // namespace discern::testing
