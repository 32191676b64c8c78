// The part of Speex's resampler that we use.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

struct DiscernResampler;

// For one channel, with no delay. Null if there is no memory.
struct DiscernResampler* discern_resampling_open(unsigned from_rate, unsigned to_rate);
void discern_resampling_close(struct DiscernResampler* resampler);
// Goes on until either array ends, and sets each count to what it used. A null `in` is silence.
void discern_resampling_run(struct DiscernResampler* resampler, const float* in, unsigned* in_count,
                            float* out, unsigned* out_count);

#ifdef __cplusplus
}
#endif
