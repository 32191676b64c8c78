#include <linear.h>

#include "tests/bench/peers.hpp"
#include "tests/bench/sparse_rows.hpp"

namespace discern::testing {

Measurement measure_liblinear(const PeerData& data) {
  SparseRows<feature_node> examples(data.train, true);
  SparseRows<feature_node> queries(data.test, true);
  std::vector<double> classes = data.train.classes;
  const problem task{.l = static_cast<int>(classes.size()),
                     .n = static_cast<int>(data.train.width) + 1,
                     .y = classes.data(),
                     .x = examples.starts(),
                     .bias = 1};
  parameter settings{};  // the defaults of `liblinear-train -s 2`
  settings.solver_type = L2R_L2LOSS_SVC;
  settings.eps = 0.01;
  settings.C = 1;
  set_print_string_function([](const char* /*progress*/) {});

  Measurement result{.name = "liblinear -s 2"};
  model* trained = nullptr;
  result.training_seconds = time_once([&] { trained = train(&task, &settings); }).wall;
  // predict() would allocate these for every row.
  std::vector<double> values(static_cast<std::size_t>(get_nr_class(trained)));
  measure_decisions(result, data.test, [&](std::size_t row) {
    return predict_values(trained, queries.starts()[row], values.data());
  });
  free_and_destroy_model(&trained);
  return result;
}

}  // namespace discern::testing
