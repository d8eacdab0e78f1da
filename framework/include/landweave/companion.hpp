#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// For tools that keep plugins in a process of their own, so as to outlive a crash or a rebuild.
namespace landweave {

/// A child process that exchanges messages with this one. It is killed with this object.
class Companion {
 public:
  /// Throws `Error` if the program, which is given by its path, cannot start.
  explicit Companion(const std::vector<std::string>& command);
  Companion(const Companion&) = delete;
  ~Companion();

  void send(std::string_view message) const;
  /// The next message; none if the child has ended, or if `give_up`, which is asked many times a second, says so.
  std::optional<std::string> receive(const std::function<bool()>& give_up);
  /// The end of what the child wrote to standard error since this was last called. All of it is passed on as well.
  std::string take_errors();

 private:
  void read_errors();

  int process_ = 0, socket_ = -1, errors_ = -1;
  std::string error_text_;
};

/// The child's end. The process exits when its parent goes, even in the middle of a pass.
class Parent {
 public:
  Parent();
  std::optional<std::string> receive() const;
  void send(std::string_view message) const;
};

/// The program that this process runs.
std::filesystem::path own_program();
/// Runs another program in place of this one. Throws `Error` if it cannot.
[[noreturn]] void become(const std::vector<std::string>& command);

/// The files and folders that a host loads plugins from: its own, these, and those in `LANDWEAVE_PLUGIN_PATH`.
std::vector<std::filesystem::path> plugin_places(const std::vector<std::filesystem::path>& named,
                                                 bool installed = true);
bool is_plugin_name(const std::filesystem::path& path);

/// A private, empty folder that is removed with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  ~TemporaryFolder();
  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace landweave
