#include "core/signal/sound/resampling_library.h"

#if defined(__SSE__)
#define USE_SSE
#elif defined(__ARM_NEON)
#include <stdint.h>
#define USE_NEON
#endif

#define FLOATING_POINT
#define OUTSIDE_SPEEX
#define RANDOM_PREFIX discern_speex
#define SpeexResamplerState_ DiscernResampler
#include <resample.c>

struct DiscernResampler* discern_resampling_open(unsigned from_rate, unsigned to_rate) {
  // Flat to 89 % of the lower Nyquist frequency, with aliases about 100 dB down.
  const int quality = SPEEX_RESAMPLER_QUALITY_DESKTOP;
  struct DiscernResampler* resampler = speex_resampler_init(1, from_rate, to_rate, quality, NULL);
  if (resampler != NULL) speex_resampler_skip_zeros(resampler);
  return resampler;
}

void discern_resampling_close(struct DiscernResampler* resampler) {
  speex_resampler_destroy(resampler);
}

void discern_resampling_run(struct DiscernResampler* resampler, const float* in, unsigned* in_count,
                            float* out, unsigned* out_count) {
  speex_resampler_process_float(resampler, 0, in, in_count, out, out_count);
}
