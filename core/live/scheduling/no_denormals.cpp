#include "core/live/scheduling/no_denormals.hpp"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace discern {
namespace {

#if defined(__x86_64__)
constexpr unsigned long long flush_bits = 0x8040;
unsigned long long float_mode() { return _mm_getcsr(); }
void set_float_mode(unsigned long long mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__)
constexpr unsigned long long flush_bits = 1U << 24U;
unsigned long long float_mode() {
  unsigned long long mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void set_float_mode(unsigned long long mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#else
constexpr unsigned long long flush_bits = 0;
unsigned long long float_mode() { return 0; }
void set_float_mode(unsigned long long /*mode*/) {}
#endif

}  // namespace

NoDenormals::NoDenormals() : previous_(float_mode()) { set_float_mode(previous_ | flush_bits); }

NoDenormals::~NoDenormals() { set_float_mode(previous_); }

}  // namespace discern
