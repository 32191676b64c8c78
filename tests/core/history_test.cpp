#include "core/live/history.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <future>

namespace discern::test {

TEST_CASE("old steps of undo do not pile up while the thread that frees them is held up") {
  std::promise<void> release;
  workers::post(workers::Lane::chores, [gate = release.get_future().share()] { gate.wait(); });
  History history;
  std::vector<std::weak_ptr<const Classes>> steps;
  for (int i = 0; i < 5000; ++i) {
    Step step;
    steps.push_back(step.examples.shared_classes());
    history.remember(std::move(step));
  }
  CHECK(std::ranges::count_if(steps, [](const auto& step) { return !step.expired(); }) < 1000);
  release.set_value();
  workers::finish_chores();
}

}  // namespace discern::test
