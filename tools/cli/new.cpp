#include <fmt/format.h>

#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

#include "landweave/export.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/pipeline_arguments.hpp"

namespace landweave::cli {
namespace fs = std::filesystem;
namespace {

struct NewArguments {
  std::string preset, file;
};

std::string contents(const fs::path& path) {
  return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

int copy_preset(const NewArguments& arguments) {
  if (arguments.preset.empty()) {
    std::cout << fmt::format("{}\n", fmt::join(presets(), "\n"));
    return 0;
  }
  const fs::path preset = preset_file(arguments.preset);
  const fs::path copy = arguments.file.empty() ? preset.filename() : fs::path(arguments.file);
  // The maps and tables that it names come too. A preset that it extends is found by name.
  std::map<fs::path, std::string> copies{{copy, contents(preset)}};
  for (const fs::path& file : Host().load(preset.string()).files()) {
    const fs::path relative = file.lexically_relative(preset.parent_path());
    if (file == preset || *relative.begin() == ".." ||
        (!relative.has_parent_path() && contents(preset).find(relative.string()) == std::string::npos))
      continue;
    const fs::path target = copy.parent_path() / relative;
    if (!fs::exists(target) || contents(target) != contents(file)) copies[target] = contents(file);
  }
  for (const auto& [path, bytes] : copies) {
    if (fs::exists(path))
      throw Error(Status::bad_input,
                  fmt::format("\"{}\" exists already; name another file, or remove it", path.string()));
  }
  for (const auto& [path, bytes] : copies) {
    if (path.has_parent_path()) fs::create_directories(path.parent_path());
    save_bytes(path, bytes);
    std::cout << "wrote " << path.string() << '\n';
  }
  return 0;
}

}  // namespace

void declare_new(const Command& program) {
  const Command command = program.subcommand("new", "Copy a preset to edit, or list the presets");
  NewArguments& arguments = command.runs(copy_preset);
  command.option("PRESET", arguments.preset, "", "The preset's name")
      .option("FILE", arguments.file, "", "Where to write it; by default PRESET.yaml");
}

}  // namespace landweave::cli
