#include "landweave/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace landweave {
namespace {

constexpr int kCrashSignals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

// A signal handler can reach nothing but globals.
std::atomic<const CrashReporter*> crash_reporter = nullptr;
thread_local const char* pass_on_this_thread = nullptr;
std::atomic<const char*> pass_on_any_thread = nullptr;

/// A stack of its own for the handler, so that it can report a stack overflow.
struct SpareStack {
  static constexpr std::size_t kBytes = 1 << 16;
  std::unique_ptr<char[]> memory{new char[kBytes]};
  stack_t old{};

  SpareStack() {
    const stack_t stack{memory.get(), 0, kBytes};
    sigaltstack(&stack, &old);
  }
  ~SpareStack() { sigaltstack(&old, nullptr); }
};

void say(const char* text) { [[maybe_unused]] const auto written = write(STDERR_FILENO, text, std::strlen(text)); }

}  // namespace

std::optional<Point> terminal_size() {
  winsize size{};
  const char* plain = std::getenv("NO_COLOR");
  if ((plain != nullptr && *plain != '\0') || ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) return std::nullopt;
  return size.ws_col > 0 && size.ws_row > 0 ? Point{size.ws_col, size.ws_row} : Point{80, 24};
}

CrashReporter::CrashReporter(std::string before, std::string after)
    : before_(std::move(before)), after_(std::move(after)) {
  crash_reporter = this;
  struct sigaction action {};
  action.sa_handler = report;
  action.sa_flags = SA_ONSTACK;
  for (const int signal : kCrashSignals) sigaction(signal, &action, nullptr);
}

CrashReporter::~CrashReporter() {
  for (const int signal : kCrashSignals) std::signal(signal, SIG_DFL);
  crash_reporter = nullptr;
}

void CrashReporter::running(const char* pass) {
  thread_local const SpareStack stack;
  pass_on_this_thread = pass;
  if (pass != nullptr) pass_on_any_thread.store(pass, std::memory_order_relaxed);
}

void CrashReporter::report(int signal) {
  // Only the first thread to crash speaks.
  const CrashReporter* reporter = crash_reporter.exchange(nullptr);
  while (reporter == nullptr) pause();
  // A pass's parallel tasks run on threads that never entered it.
  const char* pass = pass_on_this_thread != nullptr ? pass_on_this_thread : pass_on_any_thread.load();
  say(reporter->before_.c_str());
  say(pass != nullptr ? "the pass \"" : "\"landweave");
  say(pass != nullptr ? pass : "");
  say("\" crashed: ");
  say(sigdescr_np(signal));
  say(reporter->after_.c_str());
  _exit(static_cast<int>(Status::fault));
}

}  // namespace landweave
