#include "core/live/teaching/takes.hpp"

namespace discern {
namespace {

constexpr double take_gap_ms = 250;

}  // namespace

ExampleId Takes::add(DatasetStore& store, const Label& label, const Input& input, double now_ms,
                     bool stands_apart) {
  std::optional<ExampleId> take;
  if (!stands_apart && last_add_ && last_add_->label == label &&
      now_ms - last_add_->ms < take_gap_ms) {
    take = last_add_->take;
  }
  const ExampleId id = store.add(label, input, take, origin_at(now_ms));
  last_add_ = {label, take.value_or(id), now_ms};
  return id;
}

std::optional<Takes::Open> Takes::record(DatasetStore& store, const Label& label,
                                         std::size_t limit) {
  std::optional<Open> ended = stop(store);
  recording_ = {label, 0, limit};
  store.begin_take();
  return ended;
}

std::optional<Takes::Open> Takes::stop(DatasetStore& store) {
  std::optional<Open> ended = std::exchange(recording_, std::nullopt);
  if (ended) store.end_take();
  return ended;
}

Takes::Open Takes::add_to_recording(DatasetStore& store, const Input& input, double now_ms) {
  Open& open = recording_.value();
  const ExampleId id =
      store.add(open.label, input, input.recording ? std::nullopt : open.first, origin_at(now_ms));
  open.first = open.first.value_or(id);
  return ++open.count == open.limit ? stop(store).value() : open;
}

void Takes::follow_relabel(const Label& old_label, const Label& new_label) {
  if (recording_ && recording_->label == old_label) recording_->label = new_label;
}

void Takes::close() {
  last_add_.reset();
  if (recording_) recording_ = {recording_->label, 0, recording_->limit};
}

}  // namespace discern
