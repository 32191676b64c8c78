#include "tests/bench/measurement.hpp"

#include "core/formats/csv/csv.hpp"
#include "core/numeric/sampling.hpp"
#include "tests/bench/timing.hpp"
#include "tests/support/score.hpp"

namespace discern::testing {

BoxMeasurement measure_box(const std::string& typed, const DataSet& set) {
  return measure_box(typed, set.train(), set.test());
}

BoxMeasurement measure_box(const std::string& typed, const Table& train, const Table& test) {
  // Training waits for `train`, so that reading the file is not timed with it.
  Box box(typed + " -balance 0 -autotrain 0 -backup 0");
  if (!box.creation().errors.empty()) fail(box.creation().transcript());
  box.folder().write("train.csv", format_csv(train));
  box.send("read train.csv");
  BoxMeasurement result;
  result.name = typed;
  result.training_seconds =
      time_once([&box] { (void)box.send("train, wait").report("trained"); }).wall;

  const Score scored = score(box, test);
  result.percent = scored.percent;
  result.calibration_error = scored.calibration_error;
  const Reply status = box.send("status");
  result.planes = status.figure("status planes");
  result.cost = status.figure("status cost");
  time_lists(box, test, result);
  return result;
}

Table few_of(const Table& all, std::size_t each, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<Rows> by_class(all.labels().size());
  for (std::uint32_t row = 0; row < all.size(); ++row) by_class[all.class_of(row)].push_back(row);
  Rows drawn;
  for (const Rows& rows : by_class)
    std::ranges::copy(sample_of(rows, each, random), std::back_inserter(drawn));
  std::ranges::sort(drawn);
  Table few;
  for (const std::uint32_t row : drawn) few.add(all.label(row), all.features(row));
  return few;
}

}  // namespace discern::testing
