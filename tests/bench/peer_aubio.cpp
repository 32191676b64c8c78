#include "tests/bench/peer_aubio.hpp"

#include <aubio/aubio.h>

#include <algorithm>
#include <memory>

#include "tests/support/pd_host.hpp"

namespace discern::testing {

std::vector<double> aubio_onsets(std::span<const float> sound, unsigned hop, float threshold,
                                 bool describes) {
  constexpr unsigned window = 512;
  constexpr unsigned coefficients = 13;
  const auto owned = []<class T>(T* thing, void (*free)(T*)) {
    return std::unique_ptr<T, void (*)(T*)>(thing, free);
  };
  const auto detector = owned(new_aubio_onset("hfc", window, hop, sample_rate), del_aubio_onset);
  const auto vocoder = owned(new_aubio_pvoc(window, hop), del_aubio_pvoc);
  const auto mfcc = owned(new_aubio_mfcc(window, 40, coefficients, sample_rate), del_aubio_mfcc);
  const auto input = owned(new_fvec(hop), del_fvec);
  const auto found = owned(new_fvec(1), del_fvec);
  const auto spectrum = owned(new_cvec(window), del_cvec);
  const auto cepstrum = owned(new_fvec(coefficients), del_fvec);
  aubio_onset_set_threshold(detector.get(), threshold);
  aubio_onset_set_minioi_ms(detector.get(), 30);

  std::vector<double> times_ms;
  for (std::size_t at = 0; at + hop <= sound.size(); at += hop) {
    std::ranges::copy(sound.subspan(at, hop), input->data);
    aubio_onset_do(detector.get(), input.get(), found.get());
    if (found->data[0] != 0) times_ms.push_back(aubio_onset_get_last_ms(detector.get()));
    if (!describes) continue;
    aubio_pvoc_do(vocoder.get(), input.get(), spectrum.get());
    aubio_mfcc_do(mfcc.get(), spectrum.get(), cepstrum.get());
  }
  return times_ms;
}

}  // namespace discern::testing
