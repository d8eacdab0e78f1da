#include <iostream>

#include "landweave/console.hpp"
#include "landweave/export.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/pipeline_arguments.hpp"
#include "tools/studio/session.hpp"

namespace landweave::cli {
namespace {

struct GraphArguments : PipelineArguments, SeedArguments {
  std::string format, output;
};

std::string graph_page(const GraphArguments& arguments) {
  const Host host = arguments.host();
  const Pipeline pipeline = host.load(arguments.pipeline, arguments.settings());
  const Seed seed = arguments.choose(pipeline);
  CrashReporter reporter("", "\n  replay: " + arguments.replay(seed) + "\n");
  return studio::standalone_page(host, pipeline, {.seed = seed, .observer = &reporter});
}

int show_graph(const GraphArguments& arguments) {
  std::string format = arguments.format.empty() ? "text" : arguments.format;
  if (const std::filesystem::path output = arguments.output; arguments.format.empty() && output.has_extension()) {
    format = output.extension().string().substr(1);
  }
  for (char& c : format) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  const std::string drawing = format == "html" ? graph_page(arguments) : draw_graph(arguments.load().graph(), format);
  if (arguments.output.empty()) {
    std::cout << drawing;
  } else {
    save_bytes(arguments.output, drawing);
  }
  return 0;
}

}  // namespace

void declare_graph(const Command& program) {
  const Command command = program.subcommand("graph", "Show a pipeline's pass graph");
  GraphArguments& arguments = command.runs(show_graph);
  arguments.PipelineArguments::declare(command);
  arguments.SeedArguments::declare(command);
  command.option("--format", arguments.format, "FORMAT", "text, dot, mermaid or json")
      .option("-o,--output", arguments.output, "FILE",
              "Write a file in the format of its extension, such as .svg, .png or .html, which shows a seed's stages");
}

}  // namespace landweave::cli
