#include "tests/bench/motion_sets.hpp"

#include <filesystem>
#include <iterator>
#include <sstream>

#include "core/base/error.hpp"

namespace discern::testing {
namespace {

std::string motion_file(const std::string& set, const std::string& name) {
  return text(DISCERN_SOURCE_DIR "/../shared/signals/motion/", set, "/", name);
}

std::vector<float> frame_in(const Cells& row, std::size_t first) {
  std::vector<float> frame;
  for (std::size_t i = first; i < row.size(); ++i) frame.push_back(std::stof(row[i]));
  return frame;
}

TakeNumbers take_numbers_in(const std::string& cell) {
  std::istringstream words(cell);
  return {std::istream_iterator<std::size_t>(words), {}};
}

std::vector<StreamSpan> spans_in(const std::string& path, const Performance& performance) {
  std::vector<StreamSpan> spans;
  if (!std::filesystem::exists(path)) return spans;
  const auto ms_of = [&times = performance.times_ms](const std::string& frame) {
    return times[std::min<std::size_t>(std::stoul(frame), times.size() - 1)];
  };
  for (const Cells& row : rows_in(path)) {
    spans.push_back({row.size() > 2 ? row[2] : "", ms_of(row[0]), ms_of(row[1])});
  }
  return spans;
}

}  // namespace

MotionSet::MotionSet(std::string its_name)
    : name(std::move(its_name)), rate(motion_rates.at(name)) {
  const std::vector<Cells> rows = cells_in(motion_file(name, "takes.csv"));
  channels.assign(rows[0].begin() + 2, rows[0].end());
  for (const Cells& row : std::span(rows).subspan(1)) {
    MotionTake& take = takes[std::stoul(row[0])];
    take.label = row[1];
    take.frames.add_row(frame_in(row, 2));
  }
  for (const Cells& row : rows_in(motion_file(name, "draws.tsv"))) {
    draws[std::stoi(row[0])].push_back({take_numbers_in(row[1]), take_numbers_in(row[2])});
  }
}

std::vector<MotionStream> MotionSet::streams() const {
  std::map<std::string, MotionStream> by_person;
  for (const Cells& row : rows_in(motion_file(name, "lessons.tsv"))) {
    by_person[row[0]].lessons[std::stoi(row[1])] = take_numbers_in(row[2]);
  }
  std::vector<MotionStream> all;
  for (auto& [person, stream] : by_person) {
    const std::string stem = motion_file(name, "stream-" + person);
    Grid<float> frames;
    for (const Cells& row : rows_in(stem + ".csv")) frames.add_row(frame_in(row, 0));
    stream.performance = evenly_spaced(frames, rate);
    stream.gestures = spans_in(stem + "-truth.csv", stream.performance);
    stream.botched = spans_in(stem + "-ignore.csv", stream.performance);
    all.push_back(std::move(stream));
  }
  return all;
}

void MotionSet::record(Box& box, const TakeNumbers& numbers) const {
  // Takes follow each other at once here, so training waits for the last.
  box.send("autotrain 0, backup 0");
  for (const std::size_t number : numbers) {
    const MotionTake& take = takes.at(number);
    faultless(play(box, {"record", {take.label}}, evenly_spaced(take.frames, rate), "stop"));
  }
}

}  // namespace discern::testing
