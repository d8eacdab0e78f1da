#pragma once

#include <optional>
#include <string>

#include "landweave/pipeline.hpp"

/// For programs that own their process. The library calls none of this by itself.
namespace landweave {

/// The columns and rows of standard output, if it is a terminal that wants colour.
std::optional<Point> terminal_size();

/// While it lives, a crash prints `before`, the pass that was running and `after`, and exits with status 3. Give it to
/// a request as its observer.
class CrashReporter : public Observer {
 public:
  CrashReporter(std::string before, std::string after);
  CrashReporter(const CrashReporter&) = delete;
  ~CrashReporter() override;
  void running(const char* pass) override;

 private:
  static void report(int signal);
  std::string before_, after_;
};

}  // namespace landweave
