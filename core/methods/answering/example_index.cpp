#include "core/methods/answering/example_index.hpp"

#include <array>
#include <cmath>

#include "core/methods/answering/parameters.hpp"

namespace discern {
namespace {

static_assert(param::nearest.most <= ExampleIndex::most_found);

// Within this, no sum of squares overflows, however many features there are.
constexpr float furthest_coordinate = 5e16F;

// When a huge class has been removed, passing over all of its examples would hold the caller for
// milliseconds. After so many, the search gives up.
constexpr std::size_t most_passed_over = 4000;

}  // namespace

ExampleIndex::ExampleIndex(const Dataset& source, const Dataset& described, Space space,
                           const Stop& stop)
    : revision_(source.revision()), space_(std::move(space)) {
  simd::Buffer scratch(scratch_size());
  Grid<float> points;
  points.values.reserve(described.size() * width());
  std::vector<std::int32_t> classes;
  described.for_each([&](const Example& example) {
    stop.check();
    points.add_row(place(example.features, scratch.data()));
    classes.push_back(static_cast<std::int32_t>(example.class_index));
    entries_.push_back({example.id, described.classes()[example.class_index].key});
  });
  if (!classes.empty()) neighbours_.emplace(points.values, classes, stop);
}

// Examples go the same way as inputs, so that each is at exactly 0 from itself.
std::span<const float> ExampleIndex::place(std::span<const Real> features,
                                           float* scratch) const noexcept {
  const std::span point(scratch + simd::room_for(width()), space_.transform.outputs());
  std::fill_n(scratch + simd::round_up(width()) - simd::granule, simd::granule, 0.0F);
  for (std::size_t f = 0; f < features.size(); ++f) {
    scratch[f] = static_cast<float>(features[f] - space_.centre[f]);
  }
  space_.transform.apply(scratch, point.data());
  for (float& value : point) value = std::clamp(value, -furthest_coordinate, furthest_coordinate);
  return point;
}

std::size_t ExampleIndex::find(std::span<const Real> features, const Dataset& present,
                               float* scratch, std::span<NearExample> nearest) const noexcept {
  if (!neighbours_ || features.size() != width() || present.size() == 0 || nearest.empty())
    return 0;
  std::size_t passed_over = 0;
  auto counts = [&](std::int32_t row) {
    if (passed_over > most_passed_over) return true;  // which soon ends the search
    const bool is_present = present.holds(entries_[row].id);
    if (!is_present) ++passed_over;
    return is_present;
  };
  const auto accepts = [](void* test, std::int32_t row) {
    return (*static_cast<decltype(counts)*>(test))(row);
  };

  const bool is_current = is_of(present);
  std::array<simd::Neighbour, most_found> found;  // NOLINT(*-member-init): filled below
  simd::Ranking ranking{place(features, scratch).data(),
                        std::min(nearest.size(), most_found),
                        found.data(),
                        0,
                        is_current ? nullptr : +accepts,
                        &counts};
  neighbours_->find(ranking);
  if (passed_over > most_passed_over) return 0;
  for (std::size_t i = 0; i < ranking.found; ++i) {
    const Entry& entry = entries_[found[i].row];
    const std::optional<std::size_t> index =
        is_current ? present.classes().find_key(entry.key) : present.find_class_of(entry.id);
    nearest[i] = {entry.id, static_cast<std::uint32_t>(index.value_or(0)),
                  std::sqrt(found[i].distance)};
  }
  return ranking.found;
}

}  // namespace discern
