#include <iostream>

#include "landweave/error.hpp"
#include "tools/cli/commands.hpp"

namespace landweave::cli {
namespace {

void declare_commands(const Command& program) {
  declare_run(program);
  declare_check(program);
  declare_graph(program);
  declare_explain(program);
  declare_studio(program);
  declare_passes(program);
  declare_sweep(program);
  declare_bake(program);
  declare_new(program);
  declare_plugin(program);
}

}  // namespace
}  // namespace landweave::cli

int main(int count, char** arguments) {
  using landweave::Status;
  try {
    const int status = landweave::cli::dispatch(count, arguments, landweave::cli::declare_commands);
    if (!std::cout.flush()) throw landweave::Error(Status::fault, "cannot write to standard output");
    return status;
  } catch (const landweave::Error& error) {
    std::cerr << error.what() << '\n';
    return static_cast<int>(error.status());
  } catch (const std::bad_alloc&) {
    std::cerr << "out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return static_cast<int>(Status::fault);
}
