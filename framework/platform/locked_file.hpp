#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace landweave::platform {

/// A file to append to, or a folder, that only one process holds at a time. The hold ends with the process.
class LockedFile {
 public:
  /// Waits its turn for a folder. Creates a file, and throws `Error` if another process holds it. An empty path gives a
  /// temporary file that nothing can leave behind.
  explicit LockedFile(const std::filesystem::path& path);
  LockedFile(const LockedFile&) = delete;
  ~LockedFile();

  /// Where this process can read it.
  const std::filesystem::path& path() const { return path_; }
  void truncate(std::uint64_t size) const;
  void append(std::string_view bytes) const;

 private:
  std::filesystem::path path_;
  int file_ = -1;
};

}  // namespace landweave::platform
