#include "tests/support/frame_player.hpp"

namespace discern::testing {
namespace {

void send_frames(Box& box, const Performance& performance) {
  t_pd* const inlet = box.inlet();
  at_each_time(performance, [&](std::size_t i) {
    PreparedMessage(frame_message(performance.frames.row(i))).send_to(inlet);
  });
}

}  // namespace

Performance evenly_spaced(const Grid<float>& frames, double rate) {
  Performance performance;
  for (std::size_t i = 0; i < frames.rows(); ++i) {
    performance.add(frames.row(i), 1000 * static_cast<double>(i + 1) / rate);
  }
  return performance;
}

Message frame_message(std::span<const float> frame) {
  return list_message(std::vector<Real>(frame.begin(), frame.end()));
}

void at_each_time(const Performance& performance, const std::function<void(std::size_t)>& act) {
  double now_ms = 0;
  for (std::size_t i = 0; i < performance.times_ms.size(); ++i) {
    while (now_ms < performance.times_ms[i]) {
      tick();
      now_ms += tick_ms;
    }
    act(i);
  }
}

Reply play(Box& box, const Performance& performance) {
  send_frames(box, performance);
  return box.take_reply();
}

Reply play(Box& box, const Message& before, const Performance& performance,
           const std::string& after) {
  PreparedMessage(before).send_to(box.inlet());
  send_frames(box, performance);
  return box.send(after);
}

}  // namespace discern::testing
