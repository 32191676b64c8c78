// [discern]: the other methods compete, and the best few answer together.
#include "core/learn/method.hpp"

namespace discern {
namespace {

Candidates auto_candidates(const Settings& settings, const Shape& shape) {
  if (!settings.is_auto(param::method)) {
    return plain_methods()[settings.as<std::size_t>(param::method)]->candidates(settings, shape);
  }
  Candidates all;
  for (const Method* method : {&knn_method, &mindist_method, &linear_method}) {
    const Candidates own = method->candidates(settings, shape);
    all.insert(all.end(), own.begin(), own.end());
  }
  return all;
}

constexpr std::array auto_parameters{&param::method};

}  // namespace

constinit const Method auto_method{
    .name = "auto", .parameters = auto_parameters, .candidates = auto_candidates, .members = 3};

}  // namespace discern
