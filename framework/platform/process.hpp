#pragma once

#include <string>
#include <vector>

namespace landweave::platform {

/// Runs a program from the PATH, without a shell, and returns what it prints for `input`. Throws `Error` if it is
/// missing or fails.
std::string run_filter(const std::vector<std::string>& command, const std::string& input);

}  // namespace landweave::platform
