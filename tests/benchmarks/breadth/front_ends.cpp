#include "tests/benchmarks/breadth/front_ends.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <map>

#include "landweave/companion.hpp"
#include "tests/benchmarks/side_by_side.hpp"

namespace landweave::breadth {

double through_command_line(const Errand& errand, Point size, Seed seed) {
  const std::string command = fmt::format(
      "'" BINARY_DIR "/bin/landweave' run '{}' --size {}x{} --seed {} --threads 1 {} >/dev/null", errand.pipeline,
      size.x, size.y, seed.value(), errand.action == "generate" ? "--json" : fmt::format("-o '{}'", errand.action));
  int status = 0;
  const double time = testing::microseconds([&] { status = std::system(command.c_str()); });
  if (status != 0) throw Error(Status::fault, "this failed: " + command);
  return time;
}

double through_binding(const std::string& language, const Errand& errand, Point size, Seed seed) {
  // One process for each language serves all cases, since it takes longer to start than most errands.
  static std::map<std::string, Companion> runners;
  const std::vector<std::string> command{SOURCE_DIR "/tools/bindings/errands", language, BINARY_DIR};
  Companion& runner = runners.try_emplace(language, command).first->second;
  runner.send(fmt::format("{}\n{}\n{}\n{}\n{}", errand.pipeline, size.x, size.y, seed.value(), errand.action));
  const std::optional<std::string> answer = runner.receive([] { return false; });
  if (answer) return std::stod(*answer);
  runner.take_errors();
  throw Error(Status::fault, fmt::format("{} ended at {} of {}", language, errand.action, errand.pipeline));
}

}  // namespace landweave::breadth
