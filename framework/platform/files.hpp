#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "landweave/error.hpp"

namespace landweave::platform {

/// `code` is an `errno`. A path that leads nowhere is bad input, and all else a fault.
Error file_error(const char* verb, const std::filesystem::path& path, int code);

/// Throws `Error` if the file cannot be read or holds more than `limit` bytes.
std::string read_file(const std::filesystem::path& path, std::size_t limit);

/// UTF-8 without a byte order mark, from UTF-8 or marked UTF-16. If the bytes are neither, `complete` is false and
/// the text ends where they go wrong.
struct DecodedText {
  std::string text;
  bool complete = true;
};
DecodedText decode_text(std::string bytes);
bool is_utf8(std::string_view text);

/// The folder that holds the Landweave library.
std::filesystem::path library_folder();
/// Throws if a shared library is cut short, as it is while being built or copied: loading it would crash.
void require_whole_library(const std::filesystem::path& path);
/// The folders in a variable such as PATH.
std::vector<std::filesystem::path> folders_in_variable(const char* name);

/// A file that takes its name only once it is whole. Until `commit`, an earlier file of that name stays as it was.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& path);
  AtomicFile(const AtomicFile&) = delete;
  ~AtomicFile();

  std::ostream& stream() { return stream_; }
  /// Throws `Error` if any write failed.
  void close();
  void commit();

  /// Removes what killed processes left of the file of this name or, without a name, of any file in the folder.
  static void remove_leftovers(const std::filesystem::path& folder, const std::filesystem::path& name = {});

 private:
  std::filesystem::path path_, temporary_;
  std::ofstream stream_;
};

}  // namespace landweave::platform
