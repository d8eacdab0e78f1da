#include <fmt/format.h>

#include <iostream>

#include "landweave/conformance.hpp"
#include "landweave/console.hpp"
#include "landweave/export.hpp"
#include "scaffold.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/pipeline_arguments.hpp"

namespace landweave::cli {
namespace fs = std::filesystem;
namespace {

struct NewPluginArguments {
  std::string folder;
};

struct TestPluginArguments : HostArguments {
  std::string library;
  std::vector<std::string> pipelines;
};

std::string filled_in(std::string text, const std::string& name) {
  std::string identifier = name;
  std::replace(identifier.begin(), identifier.end(), '-', '_');
  std::string type;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (identifier[i] != '_')
      type += i == 0 || identifier[i - 1] == '_' ? static_cast<char>(std::toupper(name[i])) : name[i];
  }
  for (const auto& [blank, word] :
       {std::pair<std::string, std::string>("@name@", name), {"@identifier@", identifier}, {"@Type@", type + "Pass"}}) {
    for (std::size_t at = 0; (at = text.find(blank, at)) != std::string::npos;) text.replace(at, blank.size(), word);
  }
  return text;
}

int new_plugin(const NewPluginArguments& arguments) {
  const fs::path folder = (fs::path(arguments.folder) / "").parent_path();
  const std::string name = folder.filename().string();
  const auto allowed = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
  if (name.empty() || std::isalpha(static_cast<unsigned char>(name[0])) == 0 ||
      !std::all_of(name.begin(), name.end(), allowed)) {
    throw Error(
        Status::bad_input,
        fmt::format("a plugin's name starts with a letter and holds only letters, digits, _ and -, unlike \"{}\"",
                    name));
  }
  const Host host;
  if (std::any_of(host.passes().begin(), host.passes().end(),
                  [&](const PassInfo& pass) { return name == pass.declaration->name; })) {
    throw Error(Status::bad_input, fmt::format("there is a pass \"{}\" already; choose another name", name));
  }
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw Error(Status::bad_input,
                fmt::format("\"{}\" exists already; choose another name, or remove it", folder.string()));
  }
  fs::create_directories(folder);
  save_bytes(folder / (name + ".cpp"), filled_in(kScaffoldPass, name));
  save_bytes(folder / "CMakeLists.txt", filled_in(kScaffoldProject, name));
  save_bytes(folder / "pipeline.yaml", filled_in(kScaffoldPipeline, name));
  std::cout << fmt::format(
      "wrote {0}; with PREFIX as the folder that Landweave is installed in:\n"
      "  cmake -S {0} -B {0}/build -DCMAKE_PREFIX_PATH=PREFIX\n"
      "  cmake --build {0}/build\n"
      "  landweave run {0}/pipeline.yaml --plugins {0}/build -o {1}.png\n"
      "  ctest --test-dir {0}/build\n",
      shell_quoted(folder.string()), name);
  return 0;
}

int test_library(const TestPluginArguments& arguments) {
  CrashReporter reporter("FAILED: ", "\n");
  ConformanceOptions options{arguments.library,
                             {arguments.plugins.begin(), arguments.plugins.end()},
                             {arguments.pipelines.begin(), arguments.pipelines.end()},
                             &reporter};
  int passes = 0;
  int failed = 0;
  test_plugin(options, [&](const PassFindings& findings) {
    ++passes;
    failed += findings.problems.empty() ? 0 : 1;
    std::cout << fmt::format("{}: {} ({} runs)\n", findings.pass, findings.problems.empty() ? "ok" : "FAILED",
                             findings.runs);
    for (const std::string& problem : findings.problems) std::cout << "  " << problem << '\n';
    std::cout.flush();
  });
  if (passes == 0)
    throw Error(Status::fault, arguments.library + " has no passes; each needs LANDWEAVE_PASS(Type) after it");
  std::cout << fmt::format("{} of {} passes conform\n", passes - failed, passes);
  return failed == 0 ? 0 : static_cast<int>(Status::fault);
}

}  // namespace

void declare_plugin(const Command& program) {
  const Command plugin = program.subcommand("plugin", "Start a plugin of your own, or test one");
  const Command start = plugin.subcommand("new", "Write a folder with a working pass, its build and a pipeline");
  start.required("NAME", start.runs(new_plugin).folder, "", "The folder, and the pass's name");

  const Command test = plugin.subcommand("test", "Check that a plugin's passes are repeatable, seamless and safe");
  TestPluginArguments& arguments = test.runs(test_library);
  arguments.declare(test);
  test.required("LIBRARY", arguments.library, "", "The plugin's shared library")
      .option("--pipeline", arguments.pipelines, "FILE", "Also test the passes as this pipeline uses them");
}

}  // namespace landweave::cli
