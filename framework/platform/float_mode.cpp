#include "framework/platform/float_mode.hpp"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace landweave::platform {
namespace {

#if defined(__x86_64__)
constexpr std::uint64_t kStandardMode = 0x1f80;
/// Without the six low bits, which only record what has happened.
std::uint64_t read_mode() { return _mm_getcsr() & ~0x3fU; }
void write_mode(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__)
constexpr std::uint64_t kStandardMode = 0;
std::uint64_t read_mode() {
  std::uint64_t mode = 0;
  asm volatile("mrs %0, fpcr" : "=r"(mode));
  return mode;
}
void write_mode(std::uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#else
#error "say how this processor's floating-point mode is read and written"
#endif

}  // namespace

StandardFloatMode::StandardFloatMode() : outer_(read_mode()) {
  if (outer_ != kStandardMode) write_mode(kStandardMode);
}

StandardFloatMode::~StandardFloatMode() {
  if (read_mode() != outer_) write_mode(outer_);
}

bool StandardFloatMode::intact() { return read_mode() == kStandardMode; }

}  // namespace landweave::platform
