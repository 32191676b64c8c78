#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>
#include <vector>

#include "tests/pd/allocation_counter.hpp"

namespace discern::testing {

// Each call is timed in several passes and its least time counts, so other programs do not.
class CallTimes {
 public:
  static constexpr int passes = 3;

  explicit CallTimes(std::size_t calls) : least_us_(calls, HUGE_VAL) {}

  template <class Call>
  void time(std::size_t index, Call call) {
    const std::size_t allocated = allocations_so_far();
    const auto start = std::chrono::steady_clock::now();
    call();
    const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - start;
    allocations += allocations_so_far() - allocated;
    least_us_[index] = std::min(least_us_[index], took.count());
  }

  [[nodiscard]] double mean_us() const {
    return std::reduce(least_us_.begin(), least_us_.end()) / static_cast<double>(least_us_.size());
  }
  [[nodiscard]] double worst_us() const { return std::ranges::max(least_us_); }

  std::size_t allocations = 0;

 private:
  std::vector<double> least_us_;
};

}  // namespace discern::testing
