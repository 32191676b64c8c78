// Four numbers at a time, which every processor can do, for loops too short to be worth a kernel's
// call. What they store can be loaded four at a time without a stall.
#pragma once

#include <cstring>

namespace discern::simd {

template <class Number>
using Four [[gnu::vector_size(4 * sizeof(Number))]] = Number;

inline Four<float> load_four(const float* from) {
  Four<float> four;
  std::memcpy(&four, from, sizeof four);
  return four;
}

inline void store_four(Four<float> four, float* to) { std::memcpy(to, &four, sizeof four); }

}  // namespace discern::simd
