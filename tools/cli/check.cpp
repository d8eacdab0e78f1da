#include <fmt/format.h>

#include <iostream>

#include "tools/cli/commands.hpp"
#include "tools/cli/pipeline_arguments.hpp"

namespace landweave::cli {
namespace {

int check(const PipelineArguments& arguments) {
  const Pipeline pipeline = arguments.load();
  const std::vector<PassGraph::Pass> passes = pipeline.graph().passes;
  const auto guarantees =
      std::count_if(passes.begin(), passes.end(), [](const PassGraph::Pass& pass) { return pass.guarantee; });
  const std::string size =
      pipeline.infinite() ? "infinite" : fmt::format("{}x{}", pipeline.area().width, pipeline.area().height);
  std::cout << fmt::format("{}: ok; size: {}, passes: {}, guarantees: {}\n", arguments.pipeline, size,
                           std::ssize(passes) - guarantees, guarantees);
  if (pipeline.infinite()) return 0;
  const std::vector<std::string> reasons = pipeline.finite_because();
  std::cout << (reasons.empty() ? "it can be infinite\n"
                                : fmt::format("it cannot be infinite:\n  {}\n", fmt::join(reasons, "\n  ")));
  return 0;
}

}  // namespace

void declare_check(const Command& program) {
  const Command command = program.subcommand("check", "Report every error in a pipeline, and generate nothing");
  command.runs(check).declare(command);
}

}  // namespace landweave::cli
