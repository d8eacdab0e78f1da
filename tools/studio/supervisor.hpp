#pragma once

#include <atomic>

#include "landweave/companion.hpp"
#include "tools/studio/watcher.hpp"

namespace landweave::studio {

/// Hands requests to the worker one at a time, and starts another after a crash or a rebuilt plugin.
class Supervisor {
 public:
  Supervisor(std::vector<std::string> command, Watcher& watcher) : command_(std::move(command)), watcher_(watcher) {}

  /// Throws `Error` with the worker's last words if it died, and with the status `cancelled` if it was interrupted.
  std::string ask(const std::string& request);
  /// Abandons the request in progress.
  void interrupt() { interrupted_ = true; }

 private:
  std::vector<std::string> command_;
  Watcher& watcher_;
  std::mutex mutex_;
  std::optional<Companion> worker_;
  Watcher::Counts seen_;
  std::atomic<bool> interrupted_ = false;
};

}  // namespace landweave::studio
