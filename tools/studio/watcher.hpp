#pragma once

#include <chrono>
#include <condition_variable>
#include <filesystem>
#include <map>
#include <mutex>
#include <thread>

namespace landweave::studio {

/// Counts the changes to some files. It polls, which also sees a file that an editor replaces or that comes back.
class Watcher {
 public:
  struct Counts {
    std::uint64_t all = 0, plugins = 0;
  };

  /// A folder stands for the plugins in it.
  void watch(const std::filesystem::path& path, bool plugin);
  Counts changes();
  /// Returns the count of all changes once it is not `seen`, or after the timeout.
  std::uint64_t wait(std::uint64_t seen, std::chrono::seconds timeout);

 private:
  struct Watched {
    bool plugin = false;
    std::uint64_t reported = 0, latest = 0;
  };

  void poll(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::filesystem::path, Watched> watched_;
  Counts counts_;
  std::jthread thread_{[this](const std::stop_token& stop) { poll(stop); }};
};

}  // namespace landweave::studio
