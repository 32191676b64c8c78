// [discern.regress] beside an epsilon-SVR whose C and gamma are searched.
#include <cmath>
#include <cstdio>
#include <numeric>
#include <random>

#include "tests/bench/parts.hpp"
#include "tests/bench/peers.hpp"
#include "tests/bench/regression_problems.hpp"
#include "tests/pd/allocation_counter.hpp"

namespace discern::testing {
namespace {

// Drawn at random, and left in their order.
Table some_rows_of(const Table& all, std::size_t count, unsigned seed) {
  std::vector<std::size_t> every(all.size());
  std::iota(every.begin(), every.end(), 0);
  std::vector<std::size_t> drawn;
  std::ranges::sample(every, std::back_inserter(drawn), static_cast<std::ptrdiff_t>(count),
                      std::mt19937(seed));
  Table table;
  for (const std::size_t row : drawn) table.add(target_label, all.features(row));
  table.set_outputs(all.outputs());
  return table;
}

Message add_with_target(const Table& table, std::size_t row) {
  Message add{"add", {table.features(row).begin(), table.features(row).end()}};
  add.atoms.insert(add.atoms.begin() + static_cast<std::ptrdiff_t>(table.inputs()), "to");
  return add;
}

double mean_r2(const Reply& answers, const Table& test) {
  double sum = 0;
  for (std::size_t j = 0; j < test.outputs(); ++j) {
    std::vector<double> targets;
    double errors = 0;
    for (const Output& output : answers.outputs) {
      if (output.outlet != Outlet::label) continue;
      targets.push_back(test.features(targets.size())[test.inputs() + j]);
      errors += std::pow(output.message.number(j) - targets.back(), 2);
    }
    if (targets.size() != test.size()) fail("some lists got no answer");
    sum += r2_of(errors, targets);
  }
  return sum / static_cast<double>(test.outputs());
}

RegressionResult measure_regress(const Table& train, const Table& test, std::size_t& allocations) {
  Box box("discern.regress -autotrain 0 -backup 0");
  for (std::size_t row = 0; row < train.size(); ++row)
    faultless(box.send(add_with_target(train, row)));
  RegressionResult result;
  result.seconds = processor_seconds([&] { faultless(box.send("train, wait")); });

  Table inputs;
  for (std::size_t row = 0; row < test.size(); ++row)
    inputs.add(target_label, test.features(row).first(test.inputs()));
  result.r2 = mean_r2(faultless(box.classify(inputs)), test);
  result.decision_ns = net_ns_per_list(box, inputs);

  PreparedMessage list(list_message(inputs.features(0)));
  t_pd* const inlet = box.inlet();
  const std::size_t before = allocations_so_far();
  list.send_to(inlet);
  allocations += allocations_so_far() - before;
  return result;
}

void add_share(RegressionResult& mean, const RegressionResult& one, double share) {
  mean.r2 += share * one.r2;
  mean.seconds += share * one.seconds;
  mean.decision_ns += share * one.decision_ns;
}

// Means over problems. The speeds are the logarithms of how many times faster ours is.
struct RegressionLead {
  double our_r2 = 0;
  double svr_r2 = 0;
  double training = 0;
  double deciding = 0;

  void add(const RegressionResult& ours, const RegressionResult& svr, double share) {
    our_r2 += share * ours.r2;
    svr_r2 += share * svr.r2;
    training += share * std::log(svr.seconds / ours.seconds);
    deciding += share * std::log(svr.decision_ns / ours.decision_ns);
  }
};

}  // namespace

void bench_regress(const Arguments& /*none*/) {
  constexpr std::array<std::pair<std::size_t, unsigned>, 3> sizes_and_draws{
      {{10, 10}, {100, 5}, {1000, 1}}};
  const std::vector<RegressionProblem> problems = regression_problems();
  const double share = 1 / static_cast<double>(problems.size());
  RegressionLead overall;
  std::size_t allocations = 0;
  for (const auto& [size, draws] : sizes_and_draws) {
    std::printf("  %-12s %8s %6s %7s %7s %7s %9s %9s %7s %7s\n", "problem", "examples", "inputs",
                "outputs", "R2", "SVR R2", "train ms", "SVR ms", "ns", "SVR ns");
    RegressionLead lead;
    for (const auto& [name, all, test] : problems) {
      RegressionResult ours;
      RegressionResult svr;
      for (unsigned seed = 0; seed < draws; ++seed) {
        const Table train = some_rows_of(all, size, seed);
        add_share(ours, measure_regress(train, test, allocations), 1.0 / draws);
        add_share(svr, tune_libsvm_regression(PeerData(train, test), test.outputs()), 1.0 / draws);
      }
      std::printf("  %-12s %8zu %6zu %7zu %7.3f %7.3f %9.2f %9.2f %7.0f %7.0f\n", name.c_str(),
                  std::min(size, all.size()), all.inputs(), all.outputs(), ours.r2, svr.r2,
                  1000 * ours.seconds, 1000 * svr.seconds, ours.decision_ns, svr.decision_ns);
      lead.add(ours, svr, share);
      overall.add(ours, svr, share / sizes_and_draws.size());
    }
    print_at_least("mean R2, against the SVR's", lead.our_r2, lead.svr_r2, "");
    std::printf("trains %.1fx and decides %.1fx faster, in geometric mean\n",
                std::exp(lead.training), std::exp(lead.deciding));
  }
  print_at_least("training, over all sizes", std::exp(overall.training), 2, "x faster");
  print_at_least("deciding, over all sizes", std::exp(overall.deciding), 10, "x faster");
  print_at_most("allocations for a list", static_cast<double>(allocations), 0, "");
}

}  // namespace discern::testing
