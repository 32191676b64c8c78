#pragma once

#include <optional>

#include "core/data/dataset.hpp"
#include "core/data/settings.hpp"
#include "core/training/clustering.hpp"

namespace discern {

// Sorts examples into new classes by likeness. It works on a snapshot, so any thread may run it.
class ClusteringEdit {
 public:
  struct Request {
    std::size_t count = 1;
    std::optional<Label> only = {};  // the class to sort; otherwise all are, but `ignore`
    std::size_t most_classes = 0;
    bool is_by_hand = true;
  };

  // Examples with their new classes.
  struct Result {
    Dataset examples;
    std::size_t classes;  // fewer than were asked for only if all examples of one have gone
  };

  // Throws an Error if the request cannot be met.
  ClusteringEdit(Dataset snapshot, Settings settings, Request request);

  // The rough cost of run(), in nanoseconds.
  [[nodiscard]] double work() const;
  // Throws an Error if too few examples are distinct.
  void run(const Stop& stop);
  // After run(). Examples that were added, dropped or moved since the snapshot are left as they
  // are. The new labels are the lowest whole numbers that neither `reserved` nor a class that stays
  // has.
  [[nodiscard]] Result applied_to(Dataset present, const std::optional<Label>& reserved,
                                  const Stop& stop) const;

 private:
  [[nodiscard]] bool sorts(std::size_t class_index) const;

  Dataset snapshot_;
  Settings settings_;
  Request request_;
  std::size_t size_ = 0;         // of the classes that it sorts
  std::vector<Example> sorted_;  // they point into the snapshot
  std::vector<std::int32_t> clusters_;
};

}  // namespace discern
