#include "core/formats/csv/csv.hpp"
#include "core/formats/movements/frame_columns.hpp"
#include "core/formats/movements/movements.hpp"

namespace discern {

std::string format_movements_csv(const Table& movements) {
  if (movements.size() == 0) fail("there are no examples to write");
  bool has_times = false;
  bool has_rates = false;
  for (std::size_t take = 0; take < movements.size(); ++take) {
    has_times = has_times || !movements.input(take).recording->times_ms.empty();
    has_rates = has_rates || movements.input(take).recording->rate > 0;
  }
  std::string csv = text("take,label", has_times ? ",time_ms" : "");
  if (has_rates) append_text(csv, ',', rate_column);
  for (std::size_t c = 0; c < movements.input(0).recording->frames.columns; ++c) {
    const std::string name = movements.name_of_column(c);
    append_text(csv, ',', csv_cell_of_text(name, has_meaning_beside_frames(name)));
  }
  csv += '\n';
  for (std::size_t take = 0; take < movements.size(); ++take) {
    const RecordingPtr movement = movements.input(take).recording;
    const std::string start = text(take + 1, ',', csv_cell_of(movements.label(take)));
    for (std::size_t frame = 0; frame < movement->frames.rows(); ++frame) {
      csv += start;
      if (has_times) csv += ',';
      if (!movement->times_ms.empty()) append_text(csv, movement->times_ms[frame]);
      if (has_rates) append_text(csv, ',', movement->rate);
      for (const float value : movement->frames.row(frame)) append_text(csv, ',', value);
      csv += '\n';
    }
  }
  return csv;
}

}  // namespace discern
