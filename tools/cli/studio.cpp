#include "landweave/companion.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/pipeline_arguments.hpp"
#include "tools/studio/session.hpp"

namespace landweave::cli {
namespace {

struct StudioArguments : PipelineArguments, SeedArguments {
  int port = -1;
  bool worker = false;
};

int work(const StudioArguments& arguments) {
  const auto seed = [&](const Pipeline& pipeline, Seed spare) {
    SeedArguments fixed = static_cast<const SeedArguments&>(arguments);
    if (fixed.seed.empty() && !pipeline.seed()) fixed.seed = std::to_string(spare.value());
    return fixed.choose(pipeline);
  };
  const auto command = [&](Seed shown, const std::vector<std::string>& set) {
    PipelineArguments changed = static_cast<const PipelineArguments&>(arguments);
    changed.set.insert(changed.set.end(), set.begin(), set.end());
    return changed.replay(shown);
  };
  const HostOptions host{.plugins = {arguments.plugins.begin(), arguments.plugins.end()}};
  studio::work_for_server({arguments.pipeline, arguments.settings(), host, seed, command});
  return 0;
}

int start_studio(const StudioArguments& arguments) {
  if (arguments.worker) return work(arguments);
  // A mistake inside the file is shown on the page, but no edit could mend one in the arguments.
  if (arguments.port > 65535)
    throw Error(Status::bad_input, "--port needs a number up to 65535, or 0 for any free one");
  arguments.settings();
  if (!arguments.seed.empty()) Seed::parse(arguments.seed);
  if (!std::filesystem::is_regular_file(arguments.pipeline)) preset_file(arguments.pipeline);

  const std::filesystem::path self = own_program();
  std::vector<std::string> command{(self.parent_path() / "landweave-studio").string(), std::to_string(arguments.port),
                                   self.string(), "studio", "--worker"};
  const auto forward = [&](const std::string& option, const std::vector<std::string>& values) {
    for (const std::string& value : values) {
      if (!value.empty()) command.push_back(option + value);
    }
  };
  forward("--size=", {arguments.size});
  forward("--set=", arguments.set);
  forward("--plugins=", arguments.plugins);
  forward("--seed=", {arguments.seed});
  forward("--child=", arguments.children);
  forward(arguments.pipeline.starts_with('-') ? "./" : "", {arguments.pipeline});
  become(command);
}

}  // namespace

void declare_studio(const Command& program) {
  const Command command = program.subcommand("studio", "Serve a local page for exploring and tuning a pipeline");
  StudioArguments& arguments = command.runs(start_studio);
  arguments.PipelineArguments::declare(command);
  arguments.SeedArguments::declare(command);
  command.option("--port", arguments.port, 0, "By default 7420 or, if that is taken, any; 0 for any")
      .flag("--worker", arguments.worker, "For the studio's own use: run the passes for its server");
}

}  // namespace landweave::cli
