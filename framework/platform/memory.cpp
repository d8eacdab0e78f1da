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

std::pmr::memory_resource* large_pages() {
  struct Pages final : std::pmr::memory_resource {
    void* do_allocate(std::size_t bytes, std::size_t) override { return platform::allocate(bytes).release(); }
    void do_deallocate(void* memory, std::size_t, std::size_t) override { Release()(static_cast<std::byte*>(memory)); }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
  };
  // Never destroyed, since a world in a static variable may be freed later.
  static Pages* const pages = new Pages;
  return pages;
}

void Release::operator()(std::byte* memory) const { std::free(memory - static_cast<std::size_t>(memory[-1])); }

}  // namespace landweave::platform
