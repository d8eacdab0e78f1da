#pragma once

#include <cstddef>
#include <memory>
#include <memory_resource>

namespace landweave::platform {

struct Release {
  void operator()(std::byte* memory) const;
};
using Memory = std::unique_ptr<std::byte, Release>;

/// Uninitialised and aligned for any vector. Large blocks ask for huge pages, which are far quicker to touch first.
Memory allocate(std::size_t bytes);
/// The same memory, for an arena to grow into.
std::pmr::memory_resource* large_pages();

}  // namespace landweave::platform
