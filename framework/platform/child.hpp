#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace landweave::platform {

/// One end of a stream of messages between two processes.
class Channel {
 public:
  explicit Channel(int socket = -1) : socket_(socket) {}
  /// False if the other end is gone.
  bool send(std::string_view message) const;

  enum class Arrival { message, nothing_yet, closed };
  Arrival receive(std::string& message, bool wait);
  int socket() const { return socket_; }

 private:
  int socket_;
  std::string pending_;
};

/// A copy of this process that runs `body`. It dies with this object, and with the thread that made it.
class Child {
 public:
  explicit Child(const std::function<void(Channel&)>& body);
  Child(const Child&) = delete;
  ~Child();

  Channel& channel() { return channel_; }
  std::size_t resident_bytes() const;
  /// Kills it if it still runs, and says how it ended, as in "Segmentation fault".
  std::string end();

 private:
  int id_ = 0;
  Channel channel_;
};

/// Returns as soon as one of them has something to say or dies, or a signal comes.
void wait_for_any(std::span<Child* const> children, int milliseconds);

/// Times the work of this process, leaving out the time for which others kept it from a core.
class Stopwatch {
 public:
  Stopwatch();
  /// Nanoseconds since the last call. If the process slept or waited for a file, that is the time on the clock.
  std::uint64_t lap();

 private:
  std::uint64_t clock_, processor_;
  long waits_;
};

/// Zeroed memory that later children share with this process.
std::shared_ptr<void> shared_memory(std::size_t bytes);

/// What this process may use, within the limits of its container.
int usable_cores();
std::size_t usable_memory();

}  // namespace landweave::platform
