#include "core/signal/sound/fft_library.h"

#if !defined(__SSE__) && !defined(__ARM_NEON)
#define PFFFT_SIMD_DISABLE
#endif

#define PFFFT_Setup DiscernFft
#define cfftf1_ps discern_cfftf1_ps
#define cffti1_ps discern_cffti1_ps
#define pffft_aligned_free discern_pffft_aligned_free
#define pffft_aligned_malloc discern_pffft_aligned_malloc
#define pffft_cplx_finalize discern_pffft_cplx_finalize
#define pffft_cplx_preprocess discern_pffft_cplx_preprocess
#define pffft_destroy_setup discern_pffft_destroy_setup
#define pffft_new_setup discern_pffft_new_setup
#define pffft_simd_size discern_pffft_simd_size
#define pffft_transform discern_pffft_transform
#define pffft_transform_internal discern_pffft_transform_internal
#define pffft_transform_ordered discern_pffft_transform_ordered
#define pffft_zconvolve_accumulate discern_pffft_zconvolve_accumulate
#define pffft_zreorder discern_pffft_zreorder
#define validate_pffft_simd discern_validate_pffft_simd
#include <pffft.c>

struct DiscernFft* discern_fft_open(int size) {
  return pffft_new_setup(size, PFFFT_REAL);
}

void discern_fft_close(struct DiscernFft* fft) { pffft_destroy_setup(fft); }

void discern_fft_forward(struct DiscernFft* fft, const float* samples, float* bins, float* work) {
  pffft_transform_ordered(fft, samples, bins, work, PFFFT_FORWARD);
}
