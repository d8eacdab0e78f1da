#include "tools/cli/batch_arguments.hpp"
#include "tools/cli/commands.hpp"

namespace landweave::cli {
namespace {

struct BakeArguments : BatchArguments, SeedArguments, ExportArguments {
  std::string region, folder, format = "json";
  int chunk = 256;
};

int run_bake(const BakeArguments& arguments) {
  BakeOptions options{.folder = arguments.folder,
                      .chunk = arguments.chunk,
                      .region = parse_region(arguments.region),
                      .format = arguments.format,
                      .exporting = arguments.export_options()};
  return arguments.run("chunks", [&](const Host& host, const Pipeline& pipeline, const BatchOptions& batch) {
    if (!arguments.seed.empty() || pipeline.seed()) {
      options.seed = arguments.choose(pipeline);
    } else if (!arguments.children.empty()) {
      throw Error(Status::bad_input, "--child needs --seed, since the file has none");
    }
    return bake(host, pipeline, options, batch);
  });
}

}  // namespace

void declare_bake(const Command& program) {
  const Command command = program.subcommand("bake", "Write a large region as chunk files");
  BakeArguments& arguments = command.runs(run_bake);
  command.required("-o,--output", arguments.folder, "DIR", "The folder for the chunks and their manifest")
      .option("--region", arguments.region, "X,Y,W,H", "The cells to write; by default the whole of a finite map")
      .option("--chunk", arguments.chunk, 1, "The side of a chunk; 256 by default")
      .option("--format", arguments.format, "EXT", "json (the default), png, tmx or any other of `run`");
  arguments.ExportArguments::declare(command);
  arguments.SeedArguments::declare(command);
  arguments.BatchArguments::declare(command);
}

}  // namespace landweave::cli
