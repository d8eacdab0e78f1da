#include <sstream>

#include "tools/cli/batch_arguments.hpp"
#include "tools/cli/commands.hpp"

namespace landweave::cli {
namespace {

struct SweepArguments : BatchArguments {
  std::string seeds, where, compare, tolerance, plot;
  std::vector<std::string> outputs;
};

int run_sweep(const SweepArguments& arguments) {
  const auto [first, last] = parse_pair(arguments.seeds, "..", "--seeds", "A..B, as in 1..1000");
  SweepOptions options{
      first, last, arguments.where, {arguments.outputs.begin(), arguments.outputs.end()}, arguments.compare};
  if (!arguments.tolerance.empty()) options.tolerance = parse_amount(arguments.tolerance, "--tolerance", "percent");
  std::istringstream plot(arguments.plot);
  for (std::string metric; std::getline(plot >> std::ws, metric, ',');) options.plot.push_back(metric);
  return arguments.run("seeds", [&](const Host& host, const Pipeline& pipeline, const BatchOptions& batch) {
    return sweep(host, pipeline, options, batch);
  });
}

}  // namespace

void declare_sweep(const Command& program) {
  const Command command = program.subcommand("sweep", "Generate many seeds, and report failures and metrics");
  SweepArguments& arguments = command.runs(run_sweep);
  command.required("--seeds", arguments.seeds, "A..B", "The seeds, with both ends")
      .option("-o,--output", arguments.outputs, "FILE", "Write a .csv, .json or .html; the sweep can then resume")
      .option("--where", arguments.where, "EXPR", "Find seeds, as in \"path.length > 100 and share.floor < 0.4\"")
      .option("--compare", arguments.compare, "FILE.csv", "Report the changes since this sweep, and exit 1 on any")
      .option("--tolerance", arguments.tolerance, "PERCENT", "With --compare: exit 1 only if a mean moves by more")
      .option("--plot", arguments.plot, "X,Y", "The metrics of the HTML report's density plot");
  arguments.declare(command);
}

}  // namespace landweave::cli
