// [discern]: the other methods compete, and the best few answer together.
#include <algorithm>

#include "core/methods/catalogue.hpp"
namespace discern {
namespace {

struct Entry {
  const Method& method;
  Scale scale;
  std::vector<Settings::Entry> settings;
};

// They differ as much as can be, because an average gains from members that err in other places.
// The first is quick and gets its own examples right, so it answers while the search runs.
std::vector<Entry> contenders() {
  const auto potential = [](Scale scale, double width, double ridge) {
    return Entry{potential_method,
                 scale,
                 {{&param::centres, 800}, {&param::width, width}, {&param::regularize, ridge}}};
  };
  const auto piecewise = [](Scale scale, double count) {
    return Entry{piecewise_method, scale, {{&param::count, count}, {&param::soft, 1}}};
  };
  const auto knn = [](Scale scale, double k, double pull) {
    return Entry{knn_method, scale, {{&param::k, k}, {&param::pull, pull}}};
  };
  const auto forest = [](Scale scale) {
    return Entry{forest_method, scale, {{&param::trees, 50}}};
  };
  using enum Scale;
  return {knn(whiten, 1, 0),
          knn(whiten, 1, 0.5),
          {mindist_method, whiten, {}},
          {linear_method, whiten, {{&param::regularize, 1}}},
          {linear_method, standard, {{&param::regularize, 0.1}}},
          piecewise(whiten, 1),
          piecewise(whiten, 8),
          piecewise(whiten, 32),
          piecewise(standard, 3),
          piecewise(standard, 32),
          potential(whiten, 0.35, 0.1),
          potential(whiten, 0.7, 0.1),
          potential(whiten, 1.4, 0.1),
          potential(standard, 0.7, 0.1),
          potential(off, 0.35, 0.03),
          potential(off, 0.7, 0.03),
          potential(off, 1.4, 0.03),
          forest(whiten),
          forest(standard)};
}

Candidates auto_candidates(const Settings& settings, const Shape& shape) {
  if (!settings.is_auto(param::method)) {
    return plain_methods[settings.as<std::size_t>(param::method)]->candidates(settings, shape);
  }
  Candidates all;
  for (const Entry& entry : contenders()) {
    Settings own = settings;
    if (own.is_auto(param::scale)) own.set(param::scale, static_cast<double>(entry.scale));
    for (const auto& [parameter, value] : entry.settings) own.set(*parameter, value);
    const double each = own[param::count];
    const bool oversized =
        each > 1 && (each * static_cast<double>(shape.classes) >
                     static_cast<double>(std::min<std::size_t>(shape.examples, 4096)));
    const auto is_same = [&](const Candidate& other) {
      return other.method == &entry.method && other.settings.given() == own.given();
    };
    if (!oversized && std::none_of(all.begin(), all.end(), is_same))
      all.push_back({&entry.method, std::move(own)});
  }
  return all;
}

constexpr std::array auto_parameters{&param::method};

const auto method_names = [] {
  std::array<std::string_view, plain_methods.size()> names;
  std::ranges::transform(plain_methods, names.begin(), &Method::name);
  return names;
}();

}  // namespace

constinit const Parameter param::method{.name = "method",
                                        .preset = automatic,
                                        .choices = method_names,
                                        .help = "the one method to use"};

constinit const Method auto_method{
    .name = "auto", .parameters = auto_parameters, .candidates = auto_candidates, .members = 4};

}  // namespace discern
