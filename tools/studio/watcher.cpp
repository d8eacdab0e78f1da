#include "tools/studio/watcher.hpp"

#include <utility>

#include "landweave/companion.hpp"
#include "landweave/random.hpp"

namespace landweave::studio {
namespace {

std::uint64_t stamp_of(const std::filesystem::path& path) {
  std::error_code error;
  if (!is_directory(path, error)) {
    return mix(static_cast<std::uint64_t>(last_write_time(path, error).time_since_epoch().count()),
               file_size(path, error));
  }
  std::uint64_t sum = 0;
  for (std::filesystem::directory_iterator entry(path, error), end; entry != end; entry.increment(error)) {
    if (is_plugin_name(entry->path())) sum += stamp_of(entry->path());
  }
  return sum;
}

}  // namespace

void Watcher::watch(const std::filesystem::path& path, bool plugin) {
  const std::lock_guard lock(mutex_);
  if (watched_.contains(path)) return;
  const std::uint64_t stamp = stamp_of(path);
  watched_[path] = {plugin, stamp, stamp};
}

Watcher::Counts Watcher::changes() {
  const std::lock_guard lock(mutex_);
  return counts_;
}

std::uint64_t Watcher::wait(std::uint64_t seen, std::chrono::seconds timeout) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, timeout, [&] { return counts_.all != seen; });
  return counts_.all;
}

void Watcher::poll(const std::stop_token& stop) {
  for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(60))) {
    const std::lock_guard lock(mutex_);
    for (auto& [path, file] : watched_) {
      // A file counts once it has stopped changing, so that half of a save or a build is not loaded.
      const std::uint64_t before = std::exchange(file.latest, stamp_of(path));
      if (file.latest != before || std::exchange(file.reported, file.latest) == file.latest) continue;
      ++counts_.all;
      counts_.plugins += file.plugin ? 1 : 0;
      changed_.notify_all();
    }
  }
}

}  // namespace landweave::studio
