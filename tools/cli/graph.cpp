#include <iostream>

#include "landweave/export.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/pipeline_arguments.hpp"

namespace landweave::cli {
namespace {

struct GraphArguments : PipelineArguments {
  std::string format, output;
};

int show_graph(const GraphArguments& arguments) {
  std::string format = arguments.format.empty() ? "text" : arguments.format;
  if (const std::filesystem::path output = arguments.output; arguments.format.empty() && output.has_extension()) {
    format = output.extension().string().substr(1);
  }
  for (char& c : format) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  const std::string drawing = draw_graph(arguments.load().graph(), format);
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
  arguments.declare(command);
  command.option("--format", arguments.format, "FORMAT", "text, dot, mermaid or json")
      .option("-o,--output", arguments.output, "FILE",
              "Write a file in the format of its extension, such as .svg or .png");
}

}  // namespace landweave::cli
