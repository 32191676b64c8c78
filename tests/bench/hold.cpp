// How long Pd's thread is held at worst while letter's 16,000 examples stream in, one per tick.
#include <algorithm>
#include <cstdio>

#include "tests/bench/sections.hpp"
#include "tests/bench/timing.hpp"
#include "tests/common/data_sets.hpp"

namespace discern::testing {
namespace {

// The times of one kind of call.
class Holds {
 public:
  void time(const std::function<void()>& call) {
    const Elapsed elapsed = time_once(call);
    cpu_ms_.push_back(1000 * elapsed.cpu);
    worst_wall_ms_ = std::max(worst_wall_ms_, 1000 * elapsed.wall);
  }

  [[nodiscard]] double worst_cpu_ms() const { return std::ranges::max(cpu_ms_); }

  void print(const char* name) const {
    std::vector<double> sorted = cpu_ms_;
    std::ranges::sort(sorted);
    std::printf("  %-6s %7zu %11.4f %10.4f %8td %11td %11.4f\n", name, sorted.size(),
                sorted[sorted.size() / 2], sorted.back(),
                std::ranges::max_element(cpu_ms_) - cpu_ms_.begin(),
                sorted.end() - std::ranges::upper_bound(sorted, hold_limit_ms), worst_wall_ms_);
  }

 private:
  std::vector<double> cpu_ms_;
  double worst_wall_ms_ = 0;
};

struct StreamHolds {
  Holds add;
  Holds train;
  Holds tick;  // ticks start training, and swap models in
  std::size_t models = 0;
};

// The box's outlets stay connected, to count the models, so the times include listening to them.
StreamHolds stream_into(const std::string& object, const Table& examples) {
  constexpr std::size_t examples_per_train = 500;
  constexpr double gap_ms = 0.1;  // shorter than a real tick, but the workers get their turn
  Box box(object);
  t_pd* const inlet = box.inlet();
  PreparedMessage train(Message{"train", {}});
  StreamHolds holds;
  const auto next_tick = [&](double sleep) {
    sleep_ms(sleep);
    holds.tick.time(tick);
    const Reply reply = box.take_reply();
    if (!reply.errors.empty()) fail(reply.transcript());
    holds.models += reply.reports("trained").size();
  };

  for (std::size_t row = 0; row < examples.size(); ++row) {
    PreparedMessage add(add_message(examples.label(row), examples.features(row)));
    holds.add.time([&] { add.send_to(inlet); });
    if (row % examples_per_train == 0) holds.train.time([&] { train.send_to(inlet); });
    next_tick(gap_ms);
  }

  // The largest model must be swapped in by a tick too, in place of one as large.
  holds.models += box.send("wait").reports("trained").size();
  holds.train.time([&] { train.send_to(inlet); });
  for (const std::size_t before = holds.models; holds.models == before;) next_tick(tick_ms);
  return holds;
}

}  // namespace

void bench_hold(const Arguments& objects) {
  const Table examples = data_set("letter").train();
  for (const std::string& object : chosen_objects(objects)) {
    const StreamHolds holds = stream_into(object, examples);
    std::printf("\n[%s], %zu models swapped in; times in ms\n", object.c_str(), holds.models);
    std::printf("  %-6s %7s %11s %10s %8s %11s %11s\n", "", "calls", "median CPU", "worst CPU",
                "at call", "over limit", "worst wall");
    holds.add.print("add");
    holds.train.print("train");
    holds.tick.print("tick");
    const double worst =
        std::max({holds.add.worst_cpu_ms(), holds.train.worst_cpu_ms(), holds.tick.worst_cpu_ms()});
    print_at_most(text("[", object, "] holds Pd's thread"), worst, hold_limit_ms, " ms");
  }
}

}  // namespace discern::testing
