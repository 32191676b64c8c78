// The order in which jobs run and models arrive. The tests hold jobs up, so no timing is involved.
#include <doctest/doctest.h>

#include <array>
#include <thread>

#include "core/live/trainer.hpp"

namespace discern::testing {
namespace {

// A training ends only when the test releases its number of examples and its effort.
class HeldTask final : public Task {
 public:
  void release(std::size_t examples, Effort effort) { gate(examples, effort) = true; }

  [[nodiscard]] TrainedModel train(const Dataset& dataset, const Settings& /*settings*/,
                                   Effort effort, const Stop& stop) const override {
    for (; !gate(dataset.size(), effort); std::this_thread::yield()) stop.check();
    return {};
  }
  [[nodiscard]] double training_work(const Dataset&, const Settings&,
                                     Effort effort) const override {
    return effort == Effort::draft ? 1e7 : 1e10;
  }

  [[nodiscard]] std::string_view name() const override { return "held"; }
  [[nodiscard]] std::vector<const Parameter*> parameters() const override { return {}; }
  [[nodiscard]] std::size_t most_classes() const override { return 10; }
  [[nodiscard]] bool has_drafts() const override { return true; }
  void complete(TrainedModel&, const Dataset&, const Settings&, const Stop&) const override {}
  [[nodiscard]] bool is_complete(const TrainedModel&, const Settings&) const override {
    return true;
  }
  [[nodiscard]] double completion_work(const Dataset&, const Settings&) const override { return 0; }
  [[nodiscard]] Report cross_validate(const Dataset&, const Settings&, const Stop&) const override {
    fail("no reports");
  }
  [[nodiscard]] Report test(const TrainedModelPtr&, const Dataset&, const Table&, const Settings&,
                            const Stop&) const override {
    fail("no reports");
  }

 private:
  std::atomic<bool>& gate(std::size_t examples, Effort effort) const {
    return gates_.at(examples).at(static_cast<std::size_t>(effort));
  }

  mutable std::array<std::array<std::atomic<bool>, 2>, 4> gates_{};
};

// Its revision is its number of examples.
Trainer::Request request_for(std::size_t examples, bool has_new_class) {
  Dataset dataset;
  const std::array<Real, 1> features{};
  for (std::size_t i = 0; i < examples; ++i) {
    dataset.add(static_cast<Real>(i), features, std::nullopt, Origin::load_time);
  }
  return {dataset, {}, {"held", examples}, has_new_class};
}

TrainedModelPtr next_model(Trainer& trainer, TrainingJobs& jobs) {
  for (;; std::this_thread::yield()) {
    if (const auto delivery = trainer.collect(jobs)) return delivery->model;
  }
}

}  // namespace

TEST_CASE("a model never gives way to an older one") {
  static HeldTask task;  // cancelled jobs may outlive the test
  TrainingJobs jobs;
  Trainer trainer(task);
  trainer.request(request_for(1, false), jobs);
  trainer.request(request_for(2, false), jobs);  // this search is left to run
  const TrainingJob older = jobs.find({"held", 2});
  trainer.request(request_for(3, true), jobs);
  task.release(3, Effort::draft);
  CHECK(next_model(trainer, jobs)->provenance == Provenance{"held", 3, {}, Effort::draft});
  task.release(2, Effort::full);
  older->wait();
  CHECK_FALSE(trainer.collect(jobs));
  task.release(3, Effort::full);
  CHECK(next_model(trainer, jobs)->provenance == Provenance{"held", 3});
  CHECK_FALSE(trainer.busy());
}

TEST_CASE("a model from a worker never counts as ready at once, however quick the worker is") {
  static HeldTask task;
  task.release(1, Effort::full);
  TrainingJobs jobs;
  Trainer trainer(task);
  trainer.request(request_for(1, false), jobs);
  trainer.wait(jobs);
  CHECK_FALSE(trainer.collect(jobs, Trainer::Ready::at_once));
  CHECK(trainer.collect(jobs));
}

TEST_CASE("eight trainers of one store get one model from one training") {
  static HeldTask task;
  task.release(1, Effort::full);
  TrainingJobs jobs;
  std::vector<Trainer> trainers(8, Trainer(task));
  for (Trainer& each : trainers) each.request(request_for(1, false), jobs);
  const TrainedModelPtr first = next_model(trainers[0], jobs);
  for (Trainer& each : std::span(trainers).subspan(1)) CHECK(next_model(each, jobs) == first);
}

TEST_CASE("the shortest waiting task goes first, and equal ones keep their order") {
  WorkerPool pool;
  std::string order;
  for (const auto& [work, name] : {std::pair{9.F, 'd'}, {2.F, 'b'}, {2.F, 'c'}, {1.F, 'a'}}) {
    pool.post(work, [&order, letter = name] { order += letter; });
  }
  pool.start(1);
  pool.close();
  CHECK(order == "abcd");
}

TEST_CASE("a short job interrupts long ones that occupy every worker") {
  std::vector<Job<int>> endless;
  const auto started = std::make_shared<std::atomic<int>>(0);
  endless.reserve(16);
  for (int i = 0; i < 16; ++i) {
    endless.emplace_back(1e12, [started](const Stop& stop) -> int {
      for (++*started;; std::this_thread::yield()) stop.check();
    });
  }
  while (*started < 2) std::this_thread::yield();
  Job<int> quick(1e6, [](const Stop&) { return 7; });
  quick.wait();
  CHECK(quick.take() == 7);
  CHECK(std::ranges::none_of(endless, &Job<int>::done));
}

}  // namespace discern::testing
