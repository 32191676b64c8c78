#include "core/methods/method.hpp"

namespace discern {

Candidates vary(const Candidates& candidates, const Parameter& parameter,
                const std::vector<double>& values) {
  Candidates varied;
  for (const Candidate& candidate : candidates) {
    if (!candidate.settings.is_auto(parameter)) {
      varied.push_back(candidate);
      continue;
    }
    for (const double value : values) {
      varied.push_back({candidate.method, candidate.settings.with(parameter, value)});
    }
  }
  return varied;
}

Candidates each_scale(const Method& method, const Settings& settings) {
  return vary({{&method, settings}}, param::scale,
              {static_cast<double>(Scale::whiten), static_cast<double>(Scale::standard)});
}

}  // namespace discern
