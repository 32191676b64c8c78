#include "tests/support/score.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace discern::testing {

Score score(Box& box, const Table& rows) {
  constexpr std::size_t bins = 10;
  std::array<double, bins> overconfidence{};
  Score result;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Reply reply = box.send(list_message(rows.features(row)));
    if (!reply.from(Outlet::reason).empty()) continue;
    const double confidence = reply.confidence();
    if (!(confidence >= 0 && confidence <= 1)) fail("row ", row, " gave ", reply.transcript());
    const int right = reply.answer() == to_text(rows.label(row)) ? 1 : 0;
    const std::size_t bin = std::min(static_cast<std::size_t>(confidence * bins), bins - 1);
    overconfidence[bin] += confidence - right;
    result.right += right;
  }
  const auto count = static_cast<double>(rows.size());
  result.percent = 100 * result.right / count;
  for (const double gap : overconfidence) result.calibration_error += std::abs(gap) / count;
  return result;
}

void train_on(Box& box, const DataSet& set) {
  for (const Message& message : {Message{"read", {set.train_file()}}, Message{"wait", {}}}) {
    const Reply reply = box.send(message);
    if (!reply.reports("error").empty()) fail(set.name, ": ", reply.transcript());
  }
}

}  // namespace discern::testing
