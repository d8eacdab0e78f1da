#include <fmt/format.h>

#include <iostream>

#include "landweave/console.hpp"
#include "landweave/stages.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/pipeline_arguments.hpp"

namespace landweave::cli {
namespace {

struct ExplainArguments : PipelineArguments, SeedArguments {
  std::string cell;
  int attempt = 0;
  bool json = false;
};

std::string describe_change(const CellChange& change) {
  if (change.before.empty()) return change.after;
  if (change.after.empty()) return change.before + " -> removed";
  return change.before == change.after ? change.after + " (unchanged)" : change.before + " -> " + change.after;
}

std::string history_table(const Stages& stages, Point cell) {
  std::vector<std::array<std::string, 4>> rows{{"pass", "at", "layer", "value"}};
  for (const CellChange& change : stages.history(cell)) {
    const PassGraph::Pass& pass = stages.graph().passes[change.pass];
    rows.push_back({pass.id, fmt::format("{}:{}", std::filesystem::path(pass.file).filename().string(), pass.line),
                    change.layer, describe_change(change)});
  }
  std::array<std::size_t, 3> widths{};
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < widths.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : rows)
    text +=
        fmt::format("  {:<{}}  {:<{}}  {:<{}}  {}\n", row[0], widths[0], row[1], widths[1], row[2], widths[2], row[3]);
  return text;
}

int explain(const ExplainArguments& arguments) {
  const std::vector<Coord> numbers = parse_numbers(arguments.cell, "--cell", "X,Y");
  const Point cell{numbers[0], numbers[1]};
  const Pipeline pipeline = arguments.load();
  const Seed seed = arguments.choose(pipeline);
  CrashReporter reporter(fmt::format("seed {}: ", seed.value()),
                         fmt::format("\n  replay: {}\n", arguments.replay(seed)));
  const Stages stages(
      pipeline,
      {.seed = seed, .region = surroundings(pipeline, cell), .attempt = arguments.attempt, .observer = &reporter});
  if (arguments.json) {
    std::cout << stages.history_json(cell) << '\n';
  } else {
    const int attempt = stages.report().attempts;
    std::cout << fmt::format("cell {},{} of {}, seed {}{}\n", cell.x, cell.y, stages.graph().name, seed.value(),
                             attempt > 1 ? fmt::format(", attempt {}", attempt) : "")
              << history_table(stages, cell);
  }
  // The history of a broken world is often the one that is wanted, so it comes before the error.
  if (stages.failure()) throw Error(stages.failure()->status(), stages.failure()->what());
  return 0;
}

}  // namespace

void declare_explain(const Command& program) {
  const Command command = program.subcommand("explain", "Show which passes wrote a cell, with old and new values");
  ExplainArguments& arguments = command.runs(explain);
  arguments.PipelineArguments::declare(command);
  arguments.SeedArguments::declare(command);
  command.required("--cell", arguments.cell, "X,Y", "The cell to explain")
      .option("--attempt", arguments.attempt, 1, "Make only this attempt")
      .flag("--json", arguments.json, "Print the history as JSON");
}

}  // namespace landweave::cli
