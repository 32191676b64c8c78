// [discern]: the other methods compete, and the best few answer together.
#include <algorithm>

#include "core/methods/catalogue.hpp"
#include "core/methods/compressed/compressed.hpp"
#include "core/methods/quadratic/quadratic.hpp"

namespace discern {
namespace {

constexpr Method compressed_knn = on_compressed_features<knn_method>("knn");
constexpr Method compressed_mindist = on_compressed_features<mindist_method>("mindist");
constexpr Method compressed_quadratic = on_compressed_features<quadratic_method>("quadratic");
constexpr Method compressed_forest = on_compressed_features<forest_method>("forest");

bool suits_all(const Shape& /*shape*/, const Settings& /*settings*/) { return true; }

bool has_examples_for_planes(const Shape& shape, const Settings& settings) {
  return settings.as<std::size_t>(param::count) * shape.classes <=
         std::min<std::size_t>(shape.examples, 4096);
}

struct Entry {
  const Method& method;
  Scale scale;
  std::vector<Settings::Entry> settings;
  bool (*suits)(const Shape&, const Settings&) = suits_all;
};

// They differ as much as can be, because an average gains from members that err in other places.
// The first is quick and gets its own examples right, so it answers while the search runs.
std::vector<Entry> contenders(bool may_compress) {
  const auto potential = [](Scale scale, double width, double ridge) {
    return Entry{potential_method,
                 scale,
                 {{&param::centres, 800}, {&param::width, width}, {&param::regularize, ridge}}};
  };
  const auto piecewise = [](Scale scale, double count) {
    return Entry{piecewise_method,
                 scale,
                 {{&param::count, count}, {&param::soft, 1}},
                 has_examples_for_planes};
  };
  using enum Scale;
  std::vector<Entry> entries{{knn_method, whiten, {{&param::k, 1}, {&param::pull, 0}}},
                             {mindist_method, whiten, {}},
                             {linear_method, whiten, {{&param::regularize, 1}}},
                             piecewise(whiten, 8),
                             piecewise(whiten, 32),
                             piecewise(standard, 32),
                             potential(whiten, 0.35, 0.1),
                             potential(whiten, 0.7, 0.1),
                             potential(off, 0.35, 0.03),
                             potential(off, 0.7, 0.03),
                             {quadratic_method, whiten, {{&param::count, 1}}, quadratic_suits},
                             {quadratic_method, off, {{&param::count, 1}}, quadratic_suits},
                             {forest_method, standard, {{&param::trees, 50}}}};
  if (!may_compress) return entries;
  entries.push_back({compressed_knn, whiten, {{&param::k, 1}, {&param::pull, 0.5}}});
  entries.push_back({compressed_mindist, whiten, {}});
  entries.push_back({compressed_quadratic, whiten, {{&param::count, 1}}, quadratic_suits});
  entries.push_back({compressed_quadratic, whiten, {{&param::count, 4}}, quadratic_suits});
  entries.push_back({compressed_forest, whiten, {{&param::trees, 50}}});
  return entries;
}

Candidates auto_candidates(const Settings& settings, const Shape& shape) {
  if (!settings.is_auto(param::method)) {
    return plain_methods[settings.as<std::size_t>(param::method)]->candidates(settings, shape);
  }
  Candidates all;
  for (const Entry& entry : contenders(!is_textbook(settings))) {
    Settings own = settings;
    if (own.is_auto(param::scale)) own.set(param::scale, static_cast<double>(entry.scale));
    for (const auto& [parameter, value] : entry.settings) own.set(*parameter, value);
    const auto is_same = [&](const Candidate& other) {
      return other.method == &entry.method && other.settings.given() == own.given();
    };
    if (entry.suits(shape, own) && std::none_of(all.begin(), all.end(), is_same))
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
