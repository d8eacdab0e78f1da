#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstdio>
#include <utility>

#include "landweave/batch.hpp"

namespace landweave {
namespace {

// A signal handler can reach nothing but globals.
volatile std::sig_atomic_t asked_to_stop = 0;

std::string clock_time(double seconds) {
  const auto whole = std::llround(seconds);
  return whole >= 3600 ? fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60)
                       : fmt::format("{}:{:02}", whole / 60, whole % 60);
}

}  // namespace

ProgressDisplay::ProgressDisplay(std::string items) : items_(std::move(items)), terminal_(isatty(STDERR_FILENO) != 0) {
  asked_to_stop = 0;
  struct sigaction action {};
  action.sa_handler = [](int) { asked_to_stop = 1; };
  // A second Ctrl-C ends the process at once.
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  // A limit on the size of files then gives an error, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
}

ProgressDisplay::~ProgressDisplay() {
  for (const int signal : {SIGINT, SIGTERM, SIGXFSZ}) std::signal(signal, SIG_DFL);
  if (drawn_) std::fputs("\r\x1b[K", stderr);
}

bool ProgressDisplay::operator()(const BatchProgress& progress) {
  if (progress.resumed > 0 && !std::exchange(greeted_, true))
    std::fputs(fmt::format("resuming after {} of {} {}\n", progress.resumed, progress.total, items_).c_str(), stderr);
  if (progress.total > 0 && progress.seconds - shown_at_ >= (terminal_ ? 0.1 : 5)) {
    shown_at_ = progress.seconds;
    const double share = static_cast<double>(progress.done) / static_cast<double>(progress.total);
    const double rate = static_cast<double>(progress.done - progress.resumed) / progress.seconds;
    std::string line = fmt::format("{:.0f}% {}/{} {}", 100 * share, progress.done, progress.total, items_);
    if (rate > 0)
      line += fmt::format(", {:.{}f}/s, {} left", rate, rate < 10 ? 2 : 0,
                          clock_time(static_cast<double>(progress.total - progress.done) / rate));
    if (terminal_)
      line = fmt::format("\r[{:<20}] {}\x1b[K", std::string(static_cast<std::size_t>(share * 20), '#'), line);
    std::fputs((terminal_ ? line : line + "\n").c_str(), stderr);
    drawn_ = terminal_;
  }
  return asked_to_stop == 0;
}

}  // namespace landweave
