#include "core/signal/sound/resampling.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <new>

#include "core/base/error.hpp"
#include "core/signal/sound/resampling_library.h"

namespace discern {
namespace {

unsigned whole_hertz(double rate) {
  if (!(rate >= 1 && rate <= 1e8)) fail("cannot resample sound at ", rate, " Hz");
  return static_cast<unsigned>(std::lround(rate));
}

}  // namespace

std::vector<float> resample(std::span<const float> sound, double from_rate, double to_rate,
                            const Stop& stop) {
  const unsigned from = whole_hertz(from_rate);
  const unsigned to = whole_hertz(to_rate);
  if (from == to) return {sound.begin(), sound.end()};
  const std::unique_ptr<DiscernResampler, decltype(&discern_resampling_close)> resampler(
      discern_resampling_open(from, to), discern_resampling_close);
  if (!resampler) throw std::bad_alloc();

  std::vector<float> result(
      static_cast<std::size_t>(std::llround(static_cast<double>(sound.size()) * to / from)));
  constexpr std::size_t piece = 32768;
  for (std::span<float> rest = result; !rest.empty();) {
    stop.check();
    // Silence after the end brings out what the filter still holds.
    auto used = static_cast<unsigned>(sound.empty() ? piece : std::min(piece, sound.size()));
    auto made = static_cast<unsigned>(std::min(piece, rest.size()));
    discern_resampling_run(resampler.get(), sound.empty() ? nullptr : sound.data(), &used,
                           rest.data(), &made);
    if (!sound.empty()) sound = sound.subspan(used);
    rest = rest.subspan(made);
  }
  return result;
}

}  // namespace discern
