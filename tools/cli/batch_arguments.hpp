#pragma once

#include "landweave/batch.hpp"
#include "tools/cli/pipeline_arguments.hpp"

namespace landweave::cli {

/// The arguments that `sweep` and `bake` share.
struct BatchArguments : PipelineArguments {
  std::string shard, timeout;
  std::vector<std::string> parts;
  BatchOptions batch;
  bool json = false;

  void declare(const Command& command);
  /// Loads the pipeline, runs `work` with progress on show, prints its result and returns the exit status.
  int run(const char* items,
          const std::function<BatchResult(const Host&, const Pipeline&, const BatchOptions&)>& work) const;
};

/// Two whole numbers with `separator` between. `form` names them in the error.
std::pair<std::uint64_t, std::uint64_t> parse_pair(const std::string& text, std::string_view separator,
                                                   const char* option, const char* form);
/// A number from 0 up.
double parse_amount(const std::string& text, const char* option, const char* unit);

}  // namespace landweave::cli
