#pragma once

#include <cstdint>

namespace landweave::platform {

/// Gives this thread the standard rounding and subnormals while it lives. Game engines often flush subnormals to
/// zero, and a world must not depend on who asked for it.
class StandardFloatMode {
 public:
  StandardFloatMode();
  StandardFloatMode(const StandardFloatMode&) = delete;
  ~StandardFloatMode();

  /// False if something has changed the mode since.
  static bool intact();

 private:
  std::uint64_t outer_;
};

}  // namespace landweave::platform
