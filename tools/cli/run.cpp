#include <fmt/format.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "landweave/console.hpp"
#include "landweave/export.hpp"
#include "landweave/stages.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/pipeline_arguments.hpp"

namespace landweave::cli {
namespace {

struct RunArguments : PipelineArguments, SeedArguments, ExportArguments {
  std::string region, stages;
  std::vector<std::string> outputs;
  Request request;
  bool json = false;
};

std::string report_json(const Result& result) {
  nlohmann::ordered_json json{{"seed", std::to_string(result.world.seed().value())},
                              {"code", result.world.seed().code()},
                              {"attempts", result.report.attempts},
                              {"hash", result.world.hash()},
                              {"ms", result.report.ms},
                              {"passes", nlohmann::ordered_json::array()},
                              {"metrics", nlohmann::ordered_json::object()}};
  for (const auto& pass : result.report.passes) json["passes"].push_back({{"id", pass.id}, {"ms", pass.ms}});
  for (const auto& metric : result.report.metrics) json["metrics"][metric.name] = metric.value;
  return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

/// A layer that is asked for by name is kept, whatever the file's `keep:` says.
std::vector<std::string> layers_to_keep(const Pipeline& pipeline, const RunArguments& arguments) {
  const std::string& layer = arguments.options.layer;
  if (layer.empty()) return {};
  if (!arguments.request.until.empty())
    return layer.find('@') != std::string::npos ? std::vector{layer} : std::vector<std::string>();
  std::vector<std::string> keep = pipeline.kept();
  keep.push_back(layer);
  return keep;
}

Result generate_or_explain(const Pipeline& pipeline, const RunArguments& arguments) {
  Request request = arguments.request;
  const Seed seed = *(request.seed = arguments.choose(pipeline));
  request.region = parse_region(arguments.region);
  request.keep = layers_to_keep(pipeline, arguments);
  const std::string again =
      arguments.replay(seed) + (request.region ? " --region=" + shell_quoted(arguments.region) : "");
  CrashReporter reporter(fmt::format("seed {}: ", seed.value()), fmt::format("\n  replay: {}\n", again));
  request.observer = &reporter;
  try {
    return pipeline.generate(request);
  } catch (const GenerationError& error) {
    const bool fault = error.status() == Status::fault;
    throw Error(error.status(), fmt::format("{}\n  replay: {}", error.what(),
                                            fault ? again : arguments.replay(seed, error.failure(), request.region)));
  }
}

/// Makes the result's own attempt again, this time keeping what each pass left.
std::string picture_of_stages(const Pipeline& pipeline, const RunArguments& arguments, const Result& result) {
  Request request = arguments.request;
  request.seed = result.world.seed();
  request.region = result.world.area();
  request.attempt = result.report.attempts;
  if (!request.until.empty() && !result.report.passes.empty()) request.until = result.report.passes.back().id;
  return Stages(pipeline, request).poster();
}

int run(const RunArguments& arguments) {
  const std::vector<std::filesystem::path> outputs(arguments.outputs.begin(), arguments.outputs.end());
  for (const std::filesystem::path& output : outputs) format_of(output);
  if (!arguments.stages.empty() && format_of(arguments.stages) != "png")
    throw Error(Status::bad_input, "--stages writes a picture, so its file must end in .png");
  const ExportOptions options = arguments.export_options();
  const Pipeline pipeline = arguments.load();
  const Result result = generate_or_explain(pipeline, arguments);
  const World& world = result.world;
  const std::string stages = arguments.stages.empty() ? "" : picture_of_stages(pipeline, arguments, result);
  save(world, outputs, options);
  if (!stages.empty()) save_bytes(arguments.stages, stages);
  const bool shown = outputs.empty() && stages.empty();

  if (arguments.json) {
    std::cout << report_json(result) << '\n';
    return 0;
  }
  if (const std::optional<Point> terminal = terminal_size(); shown && terminal) {
    std::cout << terminal_preview(world, static_cast<int>(terminal->x), static_cast<int>(terminal->y) - 2, options);
  } else if (shown) {
    write(world, "txt", std::cout, options);
  }
  std::cout << fmt::format("seed {} ({}), {}x{}{}\n", world.seed().value(), world.seed().code(), world.area().width,
                           world.area().height,
                           result.report.attempts > 1 ? fmt::format(", attempt {}", result.report.attempts) : "");
  return 0;
}

}  // namespace

void declare_run(const Command& program) {
  const Command command = program.subcommand("run", "Generate a world");
  RunArguments& arguments = command.runs(run);
  arguments.PipelineArguments::declare(command);
  arguments.SeedArguments::declare(command);
  const std::string formats =
      fmt::format("Write a file in the format of its extension: {}", fmt::join(export_formats(), ", "));
  command.option("--region", arguments.region, "X,Y,W,H", "Generate only these cells")
      .option("-o,--output", arguments.outputs, "FILE", formats.c_str())
      .option("--stages", arguments.stages, "FILE.png", "Write one labelled picture of the world after each pass");
  arguments.ExportArguments::declare(command);
  command.option("--until", arguments.request.until, "ID", "Stop after this pass, and skip the guarantees")
      .option("--attempt", arguments.request.attempt, 1, "Make only this attempt")
      .option("--threads", arguments.request.threads, 1, "How many threads; by default one for each core")
      .option("--tile", arguments.request.tile, 1, "The side of an execution tile; it never changes the world")
      .flag("--json", arguments.json, "Print the seed, hash, timings and metrics as JSON");
}

}  // namespace landweave::cli
