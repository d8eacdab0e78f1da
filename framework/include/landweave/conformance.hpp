#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "landweave/host.hpp"

namespace landweave {

struct ConformanceOptions {
  std::filesystem::path library;
  /// Other plugins that the pipelines need.
  std::vector<std::filesystem::path> plugins{};
  /// Pipelines that use its passes, beside one that is made up from each declaration and the presets.
  std::vector<std::filesystem::path> pipelines{};
  Observer* observer = nullptr;
};

struct PassFindings {
  std::string pass;
  int runs = 0;
  std::vector<std::string> problems;
};

/// Tests whether each pass of a plugin keeps the rules that make worlds repeatable and seamless, and calls `report`
/// once for each.
void test_plugin(const ConformanceOptions& options, const std::function<void(const PassFindings&)>& report);

}  // namespace landweave
