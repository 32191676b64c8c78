#include "tests/bench/motion_score.hpp"

#include <algorithm>

namespace discern::testing {

void SpottingScore::add(const MotionStream& stream, const std::vector<TimedLabel>& labels,
                        double from_ms) {
  std::vector<StreamSpan> unclaimed = stream.gestures;
  const auto counts = [from_ms](const StreamSpan& span) { return span.first_ms >= from_ms; };
  gestures += static_cast<double>(std::ranges::count_if(unclaimed, counts));
  for (const TimedLabel& heard : labels) {
    const auto covers = [&](const StreamSpan& span) {
      return heard.ms >= span.first_ms && heard.ms <= span.last_ms + 1000;
    };
    const auto found = std::ranges::find_if(unclaimed, [&](const StreamSpan& span) {
      return span.label == heard.label && covers(span);
    });
    if (found != unclaimed.end()) {
      if (counts(*found)) delays_ms.push_back(heard.ms - found->last_ms);
      unclaimed.erase(found);
    } else if (heard.ms >= from_ms && std::ranges::none_of(stream.botched, covers)) {
      ++false_alarms;
    }
  }
}

double SpottingScore::f1() const {
  const auto right = static_cast<double>(delays_ms.size());
  return 2 * right / (right + false_alarms + gestures);
}

}  // namespace discern::testing
