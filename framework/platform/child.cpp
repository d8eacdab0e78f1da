#include "framework/platform/child.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <ctime>
#include <fstream>
#include <utility>
#include <vector>

#include "landweave/error.hpp"

namespace landweave::platform {
namespace {

Error start_error(int code) {
  return {Status::fault, fmt::format("cannot start a worker process: {}", std::generic_category().message(code))};
}

[[noreturn]] void live_as_child(pid_t parent, int socket, const std::function<void(Channel&)>& body) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // The parent may have died before the request above.
  if (getppid() != parent) _exit(1);
  // A terminal sends Ctrl-C to all of us, and only the parent should act on it.
  for (const int signal : {SIGINT, SIGXFSZ}) std::signal(signal, SIG_IGN);
  for (const int signal : {SIGTERM, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) std::signal(signal, SIG_DFL);
  const rlimit no_core_dumps{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_dumps);
  // When memory runs out, the kernel should take a child and spare the parent.
  std::ofstream("/proc/self/oom_score_adj") << "1000";
  dup2(STDERR_FILENO, STDOUT_FILENO);
  try {
    Channel channel(socket);
    body(channel);
  } catch (...) {
    // Unwinding further would run the parent's destructors here.
    _exit(1);
  }
  _exit(0);
}

std::uint64_t nanoseconds_of(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<std::uint64_t>(now.tv_sec) * 1'000'000'000 + static_cast<std::uint64_t>(now.tv_nsec);
}

long voluntary_waits() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_nvcsw;
}

}  // namespace

bool Channel::send(std::string_view message) const {
  const std::size_t size = message.size();
  const std::string framed = std::string(reinterpret_cast<const char*>(&size), sizeof(size)).append(message);
  for (std::string_view rest = framed; !rest.empty();) {
    const ssize_t sent = ::send(socket_, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) rest.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

Channel::Arrival Channel::receive(std::string& message, bool wait) {
  for (char block[1 << 16];;) {
    if (std::size_t size = 0; pending_.size() >= sizeof(size)) {
      std::memcpy(&size, pending_.data(), sizeof(size));
      if (pending_.size() - sizeof(size) >= size) {
        message.assign(pending_, sizeof(size), size);
        pending_.erase(0, sizeof(size) + size);
        return Arrival::message;
      }
    }
    const ssize_t got = recv(socket_, block, sizeof(block), wait ? 0 : MSG_DONTWAIT);
    if (got > 0) {
      pending_.append(block, static_cast<std::size_t>(got));
    } else if (got == 0 || errno != EINTR) {
      return got < 0 && errno == EAGAIN ? Arrival::nothing_yet : Arrival::closed;
    }
  }
}

Child::Child(const std::function<void(Channel&)>& body) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) throw start_error(errno);
  // A child that calls exit() would print our buffered output again.
  std::fflush(nullptr);
  const pid_t parent = getpid();
  id_ = fork();
  const int code = errno;
  close(ends[id_ == 0 ? 0 : 1]);
  if (id_ == 0) live_as_child(parent, ends[1], body);
  if (id_ < 0) {
    close(ends[0]);
    throw start_error(code);
  }
  channel_ = Channel(ends[0]);
}

Child::~Child() {
  if (id_ > 0) end();
  close(channel_.socket());
}

std::size_t Child::resident_bytes() const {
  std::size_t mapped = 0;
  std::size_t resident = 0;
  std::ifstream(fmt::format("/proc/{}/statm", id_)) >> mapped >> resident;
  return resident * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

std::string Child::end() {
  kill(id_, SIGKILL);
  int status = 0;
  while (waitpid(id_, &status, 0) < 0 && errno == EINTR) continue;
  id_ = 0;
  if (!WIFSIGNALED(status)) return fmt::format("it ended the process with status {}", WEXITSTATUS(status));
  const char* name = sigdescr_np(WTERMSIG(status));
  return name != nullptr ? name : fmt::format("signal {}", WTERMSIG(status));
}

void wait_for_any(std::span<Child* const> children, int milliseconds) {
  std::vector<pollfd> sockets;
  for (Child* child : children) sockets.push_back({child->channel().socket(), POLLIN, 0});
  poll(sockets.data(), sockets.size(), milliseconds);
}

Stopwatch::Stopwatch()
    : clock_(nanoseconds_of(CLOCK_MONOTONIC)),
      processor_(nanoseconds_of(CLOCK_PROCESS_CPUTIME_ID)),
      waits_(voluntary_waits()) {}

std::uint64_t Stopwatch::lap() {
  // A shorter lap has not lost its core, and is not worth a system call.
  constexpr std::uint64_t kShort = 200'000;
  const std::uint64_t before = std::exchange(clock_, nanoseconds_of(CLOCK_MONOTONIC));
  const std::uint64_t passed = clock_ - before;
  if (passed < kShort) return processor_ += passed, passed;
  const std::uint64_t used_before = std::exchange(processor_, nanoseconds_of(CLOCK_PROCESS_CPUTIME_ID));
  const long waits_before = std::exchange(waits_, voluntary_waits());
  return waits_ != waits_before ? passed : processor_ - std::min(processor_, used_before);
}

std::shared_ptr<void> shared_memory(std::size_t bytes) {
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw start_error(errno);
  return {memory, [bytes](void* mapped) { munmap(mapped, bytes); }};
}

int usable_cores() {
  cpu_set_t allowed;
  const long cores =
      sched_getaffinity(0, sizeof(allowed), &allowed) == 0 ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
  long quota = 0;
  long period = 0;
  std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period;
  return static_cast<int>(quota > 0 && period > 0 ? std::min(cores, (quota + period - 1) / period) : cores);
}

std::size_t usable_memory() {
  const auto machine = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  std::size_t container = 0;
  std::ifstream("/sys/fs/cgroup/memory.max") >> container;
  return container > 0 ? std::min(machine, container) : machine;
}

}  // namespace landweave::platform
