#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace discern::simd {

// The floats in the widest vector. Kernels may touch this many past the end of what they work on.
inline constexpr std::size_t granule = 16;

constexpr std::size_t round_up(std::size_t count) {
  return (count + granule - 1) / granule * granule;
}

// The room that a kernel needs for `count` values.
constexpr std::size_t room_for(std::size_t count) { return round_up(count) + granule; }

template <class T>
struct CacheAligned {
  using value_type = T;
  static constexpr std::align_val_t alignment{64};

  CacheAligned() = default;
  template <class U>
  explicit CacheAligned(const CacheAligned<U>& /*other*/) {}
  T* allocate(std::size_t n) { return static_cast<T*>(::operator new(n * sizeof(T), alignment)); }
  void deallocate(T* memory, std::size_t /*n*/) { ::operator delete(memory, alignment); }
  bool operator==(const CacheAligned&) const = default;
};

using Buffer = std::vector<float, CacheAligned<float>>;

}  // namespace discern::simd
