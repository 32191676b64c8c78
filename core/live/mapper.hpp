#pragma once

#include <optional>
#include <variant>

#include "core/live/scheduling/job.hpp"
#include "core/plot/map.hpp"

namespace discern {

// Makes a learner's maps in the background, and tells once when the latest is out of date.
class Mapper {
 public:
  struct Stale {};

  // All that a map shows.
  struct Subject {
    const Dataset& dataset;
    const TrainedModelPtr& model;
    Abstention abstention;
  };

  // A newer request replaces one that is waiting.
  void request(const Map::Request& request) { request_ = request; }

  [[nodiscard]] bool busy(const Subject& now) const {
    return request_ || job_.active() || is_stale(now);
  }
  // Throws an Error if the map could not be made.
  std::optional<std::variant<Map, Stale>> poll(const Subject& now);
  void wait() const { job_.wait(); }

 private:
  struct Shown {
    std::uint64_t revision;
    std::weak_ptr<const TrainedModel> model;
    Abstention abstention;
  };

  [[nodiscard]] bool is_stale(const Subject& now) const {
    return shown_ && (shown_->revision != now.dataset.revision() ||
                      shown_->model.lock() != now.model || shown_->abstention != now.abstention);
  }

  std::optional<Map::Request> request_;
  std::optional<Shown> shown_;
  Job<Map> job_;
};

}  // namespace discern
