#include "core/live/teaching/history.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <future>

#include "tests/common/synthetic.hpp"

namespace discern::test {
namespace {

// Lets earlier chores finish, and holds up later ones until the promise is kept.
std::promise<void> hold_up_chores() {
  Scheduler::shared().finish_chores();
  std::promise<void> release;
  Scheduler::shared().post_chore([gate = release.get_future().share()] { gate.wait(); });
  return release;
}

}  // namespace

TEST_CASE("old steps of undo do not pile up while the thread that frees them is held up") {
  std::promise<void> release = hold_up_chores();
  History history;
  std::vector<std::weak_ptr<const Classes>> steps;
  for (int i = 0; i < 5000; ++i) {
    Step step;
    steps.push_back(step.dataset.shared_classes());
    history.remember(std::move(step));
  }
  CHECK(std::ranges::count_if(steps, [](const auto& step) { return !step.expired(); }) < 1000);
  release.set_value();
  Scheduler::shared().finish_chores();
}

TEST_CASE("the oldest step of undo is freed at once if it owns little, and else by a worker") {
  std::promise<void> release = hold_up_chores();
  History history;
  std::vector<std::weak_ptr<const Classes>> steps;
  for (std::size_t i = 0; i < History::most_steps + 3; ++i) {
    Step step;
    step.dataset.append(testing::draw({.per_class = i == 1 ? 2000U : 2U}));
    if (i == 2) step.mementos.push_back({1, std::make_shared<const TrainedModel>(), {}});
    steps.push_back(step.dataset.shared_classes());
    history.remember(std::move(step));
  }
  CHECK(steps[0].expired());
  CHECK_FALSE(steps[1].expired());
  CHECK_FALSE(steps[2].expired());
  release.set_value();
  Scheduler::shared().finish_chores();
  CHECK(steps[1].expired());
  CHECK(steps[2].expired());
}

}  // namespace discern::test
