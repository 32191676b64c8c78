// Picks among the builds of tuned/, each of which lives in a namespace of its own.
#include "core/simd/kernels.hpp"

#include <array>

#define DISCERN_DECLARE_BUILD(isa)                                                \
  namespace isa {                                                                 \
  extern const ArrayKernels array_kernels;                                        \
  extern const DecisionKernels decision_kernels;                                  \
  extern const FilterKernels filter_kernels;                                      \
  extern const ProductKernels product_kernels;                                    \
  void search(const SearchTree& tree, Search& request);                           \
  void rank(const SearchTree& tree, Ranking& request);                            \
  float panel_loss(const float* panel, const LinearFit& fit);                     \
  float prototype_loss(const PrototypeExample& example, const PrototypeFit& fit); \
  }
#define DISCERN_BUILD(isa, name)                                                                   \
  Kernels {                                                                                        \
    isa::array_kernels, isa::decision_kernels, isa::filter_kernels,                                \
        {isa::panel_loss, isa::prototype_loss}, isa::product_kernels, isa::search, isa::rank, name \
  }

namespace discern::simd {

DISCERN_DECLARE_BUILD(portable)
#if defined(__x86_64__) && !defined(DISCERN_PORTABLE_ONLY)
DISCERN_DECLARE_BUILD(sse4)
DISCERN_DECLARE_BUILD(avx2)
DISCERN_DECLARE_BUILD(avx512)
#elif defined(__aarch64__) && !defined(DISCERN_PORTABLE_ONLY)
DISCERN_DECLARE_BUILD(neon)
#endif

std::span<const Kernels> supported_kernels() {
#if defined(__x86_64__) && !defined(DISCERN_PORTABLE_ONLY)
  static const std::array builds{DISCERN_BUILD(avx512, "AVX-512"), DISCERN_BUILD(avx2, "AVX2"),
                                 DISCERN_BUILD(sse4, "SSE4"), DISCERN_BUILD(portable, "portable")};
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("sse4.2")) return std::span(builds).last(1);
  if (!(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2"))) {
    return std::span(builds).last(2);
  }
  if (!(__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw"))) {
    return std::span(builds).last(3);
  }
#elif defined(__aarch64__) && !defined(DISCERN_PORTABLE_ONLY)
  static const std::array builds{DISCERN_BUILD(neon, "NEON"), DISCERN_BUILD(portable, "portable")};
#else
  static const std::array builds{DISCERN_BUILD(portable, "portable")};
#endif
  return builds;
}

// Before any other static object, so that those may classify too.
[[gnu::init_priority(101)]] const Kernels fastest_kernels = supported_kernels().front();

}  // namespace discern::simd
