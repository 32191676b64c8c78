#include "core/plot/sound_map.hpp"

#include <map>

#include "core/signal/sound/sound_cut.hpp"
#include "core/signal/sound/sound_set.hpp"
#include "core/signal/sound/spectrum.hpp"

namespace discern {
namespace {

constexpr std::size_t most_sound_marks = 400;

// Measures the start of each sound, in the units of [discern.timbre~].
class SoundPlacer {
 public:
  std::array<Real, 2> operator()(const Recording& sound) {
    const auto samples_in = [&](double ms) {
      return static_cast<std::size_t>(std::ceil(ms * sound.rate / 1000));
    };
    const std::span all = sound.frames.values;
    const std::span played = all.subspan(std::min(all.size(), samples_in(sound_lead_ms)));
    std::vector<float> start(samples_in(shortest_hit_ms));
    std::copy_n(played.begin(), std::min(played.size(), start.size()), start.begin());
    Spectrum& spectrum =
        spectra_.try_emplace(sound.rate, sound.rate, start.size(), Spectrum::Taper::falling)
            .first->second;
    std::array<Real, Spectrum::descriptors> descriptors{};
    spectrum.describe(start, descriptors);
    return {descriptors[0], descriptors[1]};
  }

 private:
  std::map<float, Spectrum> spectra_;  // by sample rate
};

}  // namespace

Map make_sound_map(const Dataset& examples, const Map::Request& request, const Stop& stop) {
  Map map;
  map.of_sounds = true;
  map.regions.assign(Map::side * Map::side, Map::nothing);
  for (std::size_t c = 0; c < examples.classes().size(); ++c)
    map.labels.push_back(examples.classes()[c].label);

  SoundPlacer placer;
  map.show_features({0, 0}, {0, 1});
  sample_of_classes(examples, most_sound_marks).for_each([&](const Example& example) {
    stop.check();
    if (is_ignore(map.labels[example.class_index])) return;
    const std::array<Real, 2> place = placer(*example.recording);
    map.examples.push_back(map.place_of(std::span<const Real>(place), example.class_index));
  });
  map.fit(map.examples, request.range);
  for (Map::Mark& mark : map.examples)
    mark = map.place_of(std::span<const float>(std::array{mark.x, mark.y}), mark.class_index);
  return map;
}

}  // namespace discern
