#include "framework/platform/locked_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include "framework/platform/files.hpp"

namespace landweave::platform {

LockedFile::LockedFile(const std::filesystem::path& path) : path_(path) {
  if (path.empty()) {
    std::string name = std::filesystem::temp_directory_path() / "landweave-XXXXXX";
    if ((file_ = mkostemp(name.data(), O_APPEND | O_CLOEXEC)) < 0) throw file_error("write", name, errno);
    unlink(name.c_str());
    path_ = fmt::format("/proc/self/fd/{}", file_);
    return;
  }
  const bool folder = std::filesystem::is_directory(path);
  file_ = open(path.c_str(), O_CLOEXEC | (folder ? O_RDONLY : O_WRONLY | O_CREAT | O_APPEND), 0666);
  if (file_ < 0) throw file_error("write", path, errno);
  // The workers of a killed run hold its lock for a moment longer. A file system without locks goes unguarded.
  for (int tries = 0; flock(file_, LOCK_EX | (folder ? 0 : LOCK_NB)) != 0 && errno == EWOULDBLOCK; ++tries) {
    if (tries == 100) {
      close(file_);
      throw Error(Status::bad_input, fmt::format("another run is writing \"{}\"", path.string()));
    }
    usleep(10'000);
  }
}

LockedFile::~LockedFile() { close(file_); }

void LockedFile::truncate(std::uint64_t size) const {
  if (ftruncate(file_, static_cast<off_t>(size)) != 0) throw file_error("write", path_, errno);
}

void LockedFile::append(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = write(file_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) throw file_error("write", path_, errno);
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

}  // namespace landweave::platform
