#include "tests/support/score.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace discern::testing {

void CalibrationError::add(double confidence, bool is_right) {
  const std::size_t bins = overconfidence_.size();
  const auto bin = static_cast<std::size_t>(confidence * static_cast<double>(bins));
  overconfidence_[std::min(bin, bins - 1)] += confidence - (is_right ? 1 : 0);
}

double CalibrationError::over(std::size_t count) const {
  double error = 0;
  for (const double gap : overconfidence_) error += std::abs(gap) / static_cast<double>(count);
  return error;
}

Score score(Box& box, const Table& rows) {
  CalibrationError calibration;
  Score result;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Reply reply = box.send(list_message(rows.features(row)));
    if (!reply.from(Outlet::reason).empty()) continue;
    const double confidence = reply.confidence();
    if (!(confidence >= 0 && confidence <= 1)) fail("row ", row, " gave ", reply.transcript());
    const int right = reply.answer() == to_text(rows.label(row)) ? 1 : 0;
    calibration.add(confidence, right == 1);
    result.right += right;
  }
  const auto count = static_cast<double>(rows.size());
  result.percent = 100 * result.right / count;
  result.calibration_error = calibration.over(rows.size());
  return result;
}

void train_on(Box& box, const DataSet& set) {
  for (const Message& message : {Message{"read", {set.train_file()}}, Message{"wait", {}}}) {
    const Reply reply = box.send(message);
    if (!reply.reports("error").empty()) fail(set.name, ": ", reply.transcript());
  }
}

}  // namespace discern::testing
