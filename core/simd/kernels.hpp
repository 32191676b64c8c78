#pragma once

#include <span>

#include "core/simd/arrays.hpp"
#include "core/simd/decisions.hpp"
#include "core/simd/filters.hpp"
#include "core/simd/losses.hpp"
#include "core/simd/products.hpp"
#include "core/simd/search.hpp"

namespace discern::simd {

// The hot loops, as compiled for one instruction set.
struct Kernels : ArrayKernels, DecisionKernels, FilterKernels, LossKernels, ProductKernels {
  SearchKernel search;
  RankingKernel rank;
  const char* name;
};

// Every set that this processor can run, the fastest first.
std::span<const Kernels> supported_kernels();

// Picked when the library loads.
extern const Kernels fastest_kernels;

inline const Kernels& kernels() { return fastest_kernels; }

}  // namespace discern::simd
