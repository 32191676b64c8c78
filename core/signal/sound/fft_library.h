// The part of PFFFT that we use.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

struct DiscernFft;

// `size` is a multiple of 32 with no prime factor above 5.
struct DiscernFft* discern_fft_open(int size);
void discern_fft_close(struct DiscernFft* fft);
// Each array holds `size` numbers, aligned to 16 bytes. `bins` gets the real parts of the first and
// the last bin, and then the real and imaginary part of each one between.
void discern_fft_forward(struct DiscernFft* fft, const float* samples, float* bins, float* work);

#ifdef __cplusplus
}
#endif
