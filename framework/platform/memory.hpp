#pragma once

#include <cstddef>
#include <memory>

namespace landweave::platform {

struct Release {
  void operator()(std::byte* memory) const;
};
using Memory = std::unique_ptr<std::byte, Release>;

/// Uninitialised and aligned for any vector. Large blocks ask for huge pages, which are far quicker to touch first.
Memory allocate(std::size_t bytes);

}  // namespace landweave::platform
