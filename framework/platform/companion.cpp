#include "landweave/companion.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <thread>
#include <utility>

#include "landweave/error.hpp"

namespace landweave {
namespace {

/// Not standard output, where a plugin may print.
constexpr int kParentSocket = 3;
constexpr std::size_t kKeptErrorBytes = 4096;

Error companion_error(const std::string& what, int code) {
  return {Status::fault, fmt::format("cannot {}: {}", what, std::generic_category().message(code))};
}

std::vector<char*> argument_pointers(const std::vector<std::string>& command) {
  std::vector<char*> pointers(command.size() + 1);
  std::transform(command.begin(), command.end(), pointers.begin(),
                 [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  return pointers;
}

/// A failure shows when the answer does not come.
void send_message(int socket, std::string_view message) {
  const std::uint64_t size = message.size();
  for (std::string_view rest : {std::string_view(reinterpret_cast<const char*>(&size), sizeof(size)), message}) {
    while (!rest.empty()) {
      const ssize_t sent = ::send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
      if (sent < 0 && errno != EINTR) return;
      rest.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
    }
  }
}

std::optional<std::string> receive_message(int socket) {
  const auto fill = [&](char* to, std::size_t size) {
    while (size > 0) {
      const ssize_t got = recv(socket, to, size, 0);
      if (got == 0 || (got < 0 && errno != EINTR)) return false;
      if (got > 0) to += got, size -= static_cast<std::size_t>(got);
    }
    return true;
  };
  std::uint64_t size = 0;
  if (!fill(reinterpret_cast<char*>(&size), sizeof(size))) return std::nullopt;
  std::string message(size, '\0');
  if (!fill(message.data(), message.size())) return std::nullopt;
  return message;
}

}  // namespace

Companion::Companion(const std::vector<std::string>& command) {
  std::array<int, 2> sockets{-1, -1};
  std::array<int, 2> errors{-1, -1};
  int code =
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0 || pipe2(errors.data(), O_CLOEXEC) != 0
          ? errno
          : 0;
  if (code == 0) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, errors[1], STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, sockets[1], kParentSocket);
    posix_spawn_file_actions_addclosefrom_np(&actions, kParentSocket + 1);
    code = posix_spawn(&process_, command[0].c_str(), &actions, nullptr, argument_pointers(command).data(), environ);
    posix_spawn_file_actions_destroy(&actions);
  }
  close(sockets[1]), close(errors[1]);
  socket_ = sockets[0], errors_ = errors[0];
  if (code != 0) {
    close(socket_), close(errors_);
    throw companion_error("run " + command[0], code);
  }
  fcntl(errors_, F_SETFL, O_NONBLOCK);
}

Companion::~Companion() {
  kill(process_, SIGKILL);
  while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) continue;
  close(socket_), close(errors_);
}

void Companion::send(std::string_view message) const { send_message(socket_, message); }

std::optional<std::string> Companion::receive(const std::function<bool()>& give_up) {
  for (;;) {
    std::array<pollfd, 2> waiting{{{socket_, POLLIN, 0}, {errors_, POLLIN, 0}}};
    poll(waiting.data(), waiting.size(), 50);
    if (waiting[1].revents != 0) read_errors();
    if (waiting[0].revents != 0) return receive_message(socket_);
    if (give_up()) return std::nullopt;
  }
}

void Companion::read_errors() {
  std::array<char, 1 << 16> block;
  const ssize_t got = read(errors_, block.data(), block.size());
  if (got <= 0) return;
  std::fwrite(block.data(), 1, static_cast<std::size_t>(got), stderr);
  error_text_.append(block.data(), static_cast<std::size_t>(got));
  error_text_.erase(0, error_text_.size() - std::min(error_text_.size(), kKeptErrorBytes));
}

std::string Companion::take_errors() {
  read_errors();
  return std::exchange(error_text_, {});
}

Parent::Parent() {
  int type = 0;
  socklen_t size = sizeof(type);
  if (getsockopt(kParentSocket, SOL_SOCKET, SO_TYPE, &type, &size) != 0)
    throw Error(Status::bad_input, "only another Landweave program can start this");
  fcntl(kParentSocket, F_SETFD, FD_CLOEXEC);
  std::thread([] {
    pollfd hangup{kParentSocket, POLLRDHUP, 0};
    while (poll(&hangup, 1, -1) <= 0) continue;
    _exit(0);
  }).detach();
}

std::optional<std::string> Parent::receive() const { return receive_message(kParentSocket); }
void Parent::send(std::string_view message) const { send_message(kParentSocket, message); }

std::filesystem::path own_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

void become(const std::vector<std::string>& command) {
  execv(command[0].c_str(), argument_pointers(command).data());
  const int code = errno;
  throw companion_error("run " + command[0], code);
}

TemporaryFolder::TemporaryFolder() {
  std::string name = (std::filesystem::temp_directory_path() / "landweave-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw companion_error("make a temporary folder", errno);
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace landweave
