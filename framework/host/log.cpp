#include "framework/host/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "landweave/host.hpp"

namespace landweave {
namespace {

/// Our own logger and not spdlog's default one, which belongs to the program that embeds us.
spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    spdlog::logger made("landweave", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern("%l: %v");
    made.set_level(spdlog::level::off);
    return made;
  }();
  return instance;
}

spdlog::level::level_enum level_of(std::int64_t level) {
  return level <= LW_LOG_DEBUG  ? spdlog::level::debug
         : level == LW_LOG_INFO ? spdlog::level::info
                                : spdlog::level::warn;
}

}  // namespace

void log(std::uint32_t level, std::string_view text) { logger().log(level_of(level), text); }

void log_to_stderr(int verbosity) { logger().set_level(level_of(LW_LOG_WARNING - verbosity)); }

}  // namespace landweave
