#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "landweave/landweave.hpp"

namespace landweave::breadth {

/// Does the work once, and returns the microseconds of each of its case's rows.
using Run = std::function<std::vector<double>(Seed)>;

struct Case {
  std::vector<std::string> rows;
  /// A preset or a file. Its own size is the usual one.
  std::string pipeline;
  /// Does what is not to be timed, given the pipeline at the size of a trial.
  std::function<Run(const Pipeline&)> prepare;
  /// Whether thin maps and the cap on SIMD are tried too. Other front ends would only repeat what C++ shows of those.
  bool native = true;
};

/// Every pass, preset, importer, exporter and query. Files go into `folder`, and `host` must outlive the cases. Throws
/// `Error` if one of the host's passes has no case.
std::vector<Case> all_cases(const Host& host, const std::filesystem::path& folder);

}  // namespace landweave::breadth
