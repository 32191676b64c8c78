#pragma once

#include "core/formats/sound/label_track.hpp"
#include "core/formats/sound/sound_file.hpp"
#include "core/signal/sound/sound_cutter.hpp"

namespace discern {

// Cuts sounds into examples, and throws an Error as soon as they are too much for a lesson.
class SoundTable {
 public:
  SoundTable(const SoundCutting& cutting, const Stop& stop) : cutting_(cutting), stop_(stop) {}

  // Adds each of its hits or notes. Returns whether it has any.
  bool add(const MonoSound& sound, const Label& label);
  // Adds what each label marks. An Error names the label's line.
  void add(const MonoSound& sound, std::span<const TrackLabel> track);

  [[nodiscard]] bool empty() const { return table_.size() == 0; }
  Table take() { return std::move(table_); }

 private:
  [[nodiscard]] std::vector<Recording> cut(std::span<const float> samples, double rate,
                                           const Label& label) const;
  [[nodiscard]] std::vector<Recording> cut_hits(const MonoSound& sound,
                                                std::span<const std::size_t> onsets,
                                                std::size_t start, std::size_t end,
                                                bool is_point) const;
  void store(std::vector<Recording> recordings, const Label& label);

  SoundCutting cutting_;
  const Stop& stop_;
  Table table_;
  double total_ms_ = 0;
};

}  // namespace discern
