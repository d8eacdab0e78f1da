#include <iostream>

#include "landweave/reference.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/pipeline_arguments.hpp"

namespace landweave::cli {
namespace {

struct PassesArguments : HostArguments {
  std::string name;
  bool json = false, markdown = false, schema = false;
};

int show_passes(const PassesArguments& arguments) {
  const Host host = arguments.host();
  const std::span<const PassInfo> passes =
      arguments.name.empty() ? std::span(host.passes()) : std::span(&host.pass(arguments.name), 1);
  std::cout << (arguments.json           ? passes_json(passes)
                : arguments.schema       ? pipeline_schema(passes)
                : arguments.markdown     ? passes_markdown(passes)
                : arguments.name.empty() ? list_passes(passes)
                                         : describe_pass(passes[0]));
  return 0;
}

}  // namespace

void declare_passes(const Command& program) {
  const Command command = program.subcommand("passes", "List the passes, or describe one");
  PassesArguments& arguments = command.runs(show_passes);
  arguments.declare(command);
  command.option("NAME", arguments.name, "", "The pass to describe")
      .flag("--json", arguments.json, "Print the declarations as JSON")
      .flag("--markdown", arguments.markdown, "Print a reference page")
      .flag("--schema", arguments.schema, "Print a JSON Schema for pipelines, for an editor's completion");
}

}  // namespace landweave::cli
