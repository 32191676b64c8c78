// Counts at malloc, not at operator new: the library carries its own C++ runtime, and Eigen and Pd
// call malloc themselves.
#include "tests/pd/allocation_counter.hpp"

#include <cerrno>
#include <cstdlib>

#include "tests/pd/sanitizers.hpp"

namespace {

thread_local std::size_t allocation_count = 0;

}  // namespace

std::size_t discern::testing::allocations_so_far() { return allocation_count; }

// NOLINTBEGIN(bugprone-reserved-identifier,readability-*): the names are the system's.
#pragma GCC visibility push(default)
extern "C" {
#if DISCERN_SANITIZED

// The sanitizers own malloc, and call this after each allocation.
void __sanitizer_malloc_hook(const volatile void* /*block*/, std::size_t /*size*/) {
  ++allocation_count;
}

#else

// A program's own definitions take the place of glibc's, which remain under these names.
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* block, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);

void* malloc(std::size_t size) noexcept {
  ++allocation_count;
  return __libc_malloc(size);
}

void* calloc(std::size_t count, std::size_t size) noexcept {
  ++allocation_count;
  return __libc_calloc(count, size);
}

void* realloc(void* block, std::size_t size) noexcept {
  ++allocation_count;
  return __libc_realloc(block, size);
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  ++allocation_count;
  return __libc_memalign(alignment, size);
}

int posix_memalign(void** block, std::size_t alignment, std::size_t size) noexcept {
  *block = aligned_alloc(alignment, size);
  return *block == nullptr ? ENOMEM : 0;
}

#endif
}
#pragma GCC visibility pop
// NOLINTEND(bugprone-reserved-identifier,readability-*)
