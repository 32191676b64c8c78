// What options add to a decision, what idle objects cost, and how near the kernel is to the
// machine.
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <list>

#include "core/simd/buffer.hpp"
#include "core/simd/kernels.hpp"
#include "tests/bench/sections.hpp"
#include "tests/bench/timing.hpp"

namespace discern::testing {
namespace {

// A chain of dependent integer additions takes one cycle each.
double cycle_ns() {
  constexpr std::size_t additions = 1'000'000;
  return best_ns_per_item(additions, [] {
    std::size_t sum = 1;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < additions; ++i) {
      sum += sum;
      asm volatile("" : "+r"(sum));
    }
  });
}

void print_kernel_rate() {
  const double cycle = cycle_ns();
  std::printf("The %s plane kernel, at %.2f GHz:\n", simd::kernels().name, 1 / cycle);
  for (const auto& [planes, width] :
       {std::pair<std::size_t, std::size_t>{64, 16}, {256, 16}, {64, 100}, {832, 16}, {1024, 64}}) {
    const simd::Buffer blocks(planes * (width + 1), 0.5F);
    const simd::Buffer x(simd::room_for(width), 0.25F);
    simd::Buffer out(simd::room_for(planes));
    const double cycles =
        best_ns_per_item(100,
                         [&, count = planes, features = width] {
                           for (int i = 0; i < 100; ++i)
                             simd::kernels().plane_blocks({blocks.data(), count, features},
                                                          x.data(), out.data());
                         }) /
        cycle;
    const auto bytes = static_cast<double>(blocks.size() * sizeof(float));
    std::printf("  %4zu planes of %3zu, %3.0f kB: %4.1f multiply-adds and %4.1f bytes per cycle\n",
                planes, width, bytes / 1000, static_cast<double>(planes * width) / cycles,
                bytes / cycles);
  }
}

void print_options() {
  const DataSet digits = data_set("pendigits");
  const auto ns = [&](const std::string& typed) { return measure_box(typed, digits).decision_ns; };
  for (const std::string object : {"discern.mindist", "discern.signs -regularize 1", "discern.tree",
                                   "discern.piecewise -count 16"}) {
    print_at_most("scores 1 on [" + object + "]", ns(object + " -scores 1") / ns(object), 2, "x");
  }
  const double plain = ns("discern.mindist");
  print_at_most("reject adds, in decisions of [discern.knn -k 1 -scale whiten]",
                (ns("discern.mindist -reject 0.05") - plain) / ns("discern.knn -k 1 -scale whiten"),
                1, "");
  print_at_most("blend adds, for ten classes", (ns("discern.mindist -blend 1") - plain) / 1000, 5,
                " us");
}

void print_idleness() {
  std::list<Box> boxes;
  for (int i = 0; i < 50; ++i)
    boxes.emplace_back("discern -backup 0 -keep 0").send("add a 0, add b 1, wait");
  const auto threads = std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
  sleep_ms(100);
  const std::clock_t start = std::clock();
  sleep_ms(1000);
  std::printf("50 idle objects share %td workers, which used %.2f ms in a second\n", threads - 1,
              1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
}

}  // namespace

void bench_costs(const Arguments& /*none*/) {
  print_kernel_rate();
  print_options();
  print_idleness();
}

}  // namespace discern::testing
