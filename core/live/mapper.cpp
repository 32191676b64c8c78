#include "core/live/mapper.hpp"

namespace discern {

std::optional<std::variant<Map, Mapper::Stale>> Mapper::poll(const Subject& now) {
  if (job_.done()) return job_.take();
  if (job_.active()) return std::nullopt;
  if (request_) {
    shown_ = {now.dataset.revision(), now.model, now.abstention};
    const double decision_work = 100 + (now.model ? now.model->cost[0] : 0);
    job_ = Job<Map>(Map::side * Map::side * decision_work,
                    [dataset = now.dataset, model = now.model, abstention = now.abstention,
                     request = *std::exchange(request_, std::nullopt)](const Stop& stop) {
                      return make_map(dataset, model, abstention, request, stop);
                    });
  } else if (is_stale(now)) {
    shown_.reset();
    return Stale{};
  }
  return std::nullopt;
}

}  // namespace discern
