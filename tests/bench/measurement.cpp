#include "tests/bench/measurement.hpp"

#include "tests/bench/timing.hpp"
#include "tests/support/score.hpp"

namespace discern::testing {

BoxMeasurement measure_box(const std::string& typed, const DataSet& set) {
  // Training waits for `train`, so that reading the file is not timed with it.
  Box box(typed + " -balance 0 -autotrain 0");
  if (!box.creation().errors.empty()) fail(box.creation().transcript());
  box.send(Message{"read", {set.train_file()}});
  BoxMeasurement result;
  result.name = typed;
  result.training_seconds =
      time_once([&box] { (void)box.send("train, wait").report("trained"); }).wall;

  const Table test = set.test();
  const Score scored = score(box, test);
  result.percent = scored.percent;
  result.calibration_error = scored.calibration_error;
  const Reply status = box.send("status");
  result.planes = status.figure("status planes");
  result.cost = status.figure("status cost");
  result.decision_ns = net_ns_per_list(box, test);
  return result;
}

}  // namespace discern::testing
