#pragma once

#include <string>

#include "landweave/landweave.hpp"

namespace landweave::breadth {

struct Errand {
  std::string pipeline;
  /// `generate`; `features`, to read them all; or the path of a file to save.
  std::string action;
};

/// Each of these does an errand once, on one thread, and returns its microseconds or throws `Error`.
double through_command_line(const Errand& errand, Point size, Seed seed);
/// `language` is `python` or `csharp`. Only the action is timed.
double through_binding(const std::string& language, const Errand& errand, Point size, Seed seed);

}  // namespace landweave::breadth
