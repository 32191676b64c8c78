#include "core/live/teaching/clustering_edit.hpp"

#include <set>

#include "core/methods/parameters.hpp"
#include "core/methods/sound/parameters.hpp"
#include "core/training/sound_replay.hpp"

namespace discern {
namespace {

// A class that was given a code by hand stays even without examples.
bool stays_without(const Dataset& examples, std::size_t class_index, std::size_t leaving) {
  return leaving == 0 || leaving < examples.count(class_index) ||
         !examples.classes()[class_index].code.empty();
}

// The word "7" is another label than the number 7, but users could not tell them apart.
std::vector<Label> lowest_free_labels(std::size_t count, const std::set<std::string>& taken) {
  std::vector<Label> labels;
  for (Real number = 0; labels.size() < count; ++number) {
    if (!taken.contains(to_text(number))) labels.emplace_back(number);
  }
  return labels;
}

}  // namespace

ClusteringEdit::ClusteringEdit(Dataset snapshot, Settings settings, Request request)
    : snapshot_(std::move(snapshot)), settings_(std::move(settings)), request_(std::move(request)) {
  if (request_.only && !sorts(snapshot_.class_named(*request_.only)))
    fail("what is to be ignored cannot be clustered");
  std::size_t staying = 0;
  for (std::size_t c = 0; c < snapshot_.classes().size(); ++c) {
    const std::size_t leaving = sorts(c) ? snapshot_.count(c) : 0;
    size_ += leaving;
    staying += stays_without(snapshot_, c, leaving) ? 1 : 0;
  }
  if (size_ == 0) fail("there are no examples to cluster");
  if (request_.count > size_) {
    fail("cannot make ", request_.count, " clusters of only ", size_, " example",
         size_ == 1 ? "" : "s");
  }
  if (staying + request_.count > request_.most_classes) {
    fail("that would make ", staying + request_.count, " classes; the limit for this method is ",
         request_.most_classes);
  }
}

bool ClusteringEdit::sorts(std::size_t class_index) const {
  const Label& label = snapshot_.classes()[class_index].label;
  return (!request_.only || label == *request_.only) &&
         !(snapshot_.recording_kind() && is_ignore(label));
}

double ClusteringEdit::work() const {
  return clustering_work(size_, snapshot_.width(), request_.count) +
         (snapshot_.recording_kind() ? describing_work(snapshot_) : 0);
}

void ClusteringEdit::run(const Stop& stop) {
  const bool has_sounds = snapshot_.recording_kind().has_value();
  snapshot_.for_each([&](const Example& example) {
    if (sorts(example.class_index)) sorted_.push_back(example);
  });
  const Dataset described = has_sounds
                                ? describe_sounds(snapshot_, sound_param::cutting_of(settings_),
                                                  settings_[sound_param::window], stop)
                                : snapshot_;
  Grid<Real> rows;
  described.for_each([&](const Example& example) {
    if (sorts(example.class_index)) rows.add_row(example.features);
  });
  const bool whitens =
      settings_.is_auto(param::scale) || settings_.as<Scale>(param::scale) == Scale::whiten;
  clusters_ = find_clusters(rows,
                            {request_.count, !has_sounds && !is_textbook(settings_), whitens,
                             settings_.as<unsigned>(param::seed)},
                            stop);
}

ClusteringEdit::Result ClusteringEdit::applied_to(Dataset present,
                                                  const std::optional<Label>& reserved,
                                                  const Stop& stop) const {
  std::vector<ExampleId> ids;
  std::vector<std::int32_t> groups;
  std::vector<std::int32_t> group_of_cluster(request_.count, -1);
  std::int32_t group_count = 0;
  std::vector<std::size_t> leaving(present.classes().size());
  auto then = sorted_.begin();
  present.for_each([&](const Example& now) {
    stop.check();
    while (then != sorted_.end() && then->id < now.id) ++then;
    // A lesson that was read meanwhile may use the same IDs for other examples.
    if (then == sorted_.end() || then->id != now.id ||
        !std::ranges::equal(then->features, now.features) ||
        present.classes().find_key(snapshot_.classes()[then->class_index].key) != now.class_index)
      return;
    std::int32_t& group = group_of_cluster[clusters_[then - sorted_.begin()]];
    if (group < 0) group = group_count++;
    ids.push_back(now.id);
    groups.push_back(group);
    ++leaving[now.class_index];
  });
  if (ids.empty()) fail("the examples that were being clustered are gone");

  std::set<std::string> taken;
  if (reserved) taken.insert(to_text(*reserved));
  for (std::size_t c = 0; c < leaving.size(); ++c) {
    if (stays_without(present, c, leaving[c])) taken.insert(to_text(present.classes()[c].label));
  }
  const std::vector<Label> labels = lowest_free_labels(group_count, taken);
  present.regroup(ids, groups, labels, request_.is_by_hand);
  return {std::move(present), labels.size()};
}

}  // namespace discern
