#include "framework/platform/memory.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>

namespace landweave::platform {
namespace {

constexpr std::size_t kAlignment = 64;
constexpr std::size_t kPage = 4096;
constexpr std::size_t kLarge = std::size_t{4} << 20;

}  // namespace

// Aligning by hand keeps blocks on malloc's fast paths, and lets it hand a freed layer's warm pages to the next world.
// The byte before the block says how far it lies from the start of its allocation.
Memory allocate(std::size_t bytes) {
  auto* start = static_cast<std::byte*>(std::malloc(bytes + kAlignment));
  if (start == nullptr) throw std::bad_alloc();
  const auto address = reinterpret_cast<std::uintptr_t>(start);
  if (bytes >= kLarge) madvise(start + (kPage - address % kPage), bytes - kPage, MADV_HUGEPAGE);
  const std::size_t offset = kAlignment - address % kAlignment;
  start[offset - 1] = static_cast<std::byte>(offset);
  return Memory(start + offset);
}

void Release::operator()(std::byte* memory) const { std::free(memory - static_cast<std::size_t>(memory[-1])); }

}  // namespace landweave::platform
