#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace landweave::cli {

/// Declares a command's arguments. It keeps CLI11, which is slow to compile, inside one source file.
class Command {
 public:
  Command(CLI::App& app, std::function<int()>& chosen) : app_(app), chosen_(chosen) {}

  Command subcommand(const char* name, const char* summary) const;
  /// `names` is as in "-o,--output"; a name without dashes is positional.
  const Command& option(const char* names, std::string& value, const char* form, const char* doc) const;
  const Command& option(const char* names, std::vector<std::string>& values, const char* form, const char* doc) const;
  /// A whole number from `least` up.
  const Command& option(const char* names, int& value, int least, const char* doc) const;
  const Command& required(const char* names, std::string& value, const char* form, const char* doc) const;
  const Command& flag(const char* names, bool& value, const char* doc) const;

  /// Makes a struct for the arguments to go into; if this command is chosen, `run` gets it and returns the exit status.
  template <class Arguments>
  Arguments& runs(int (*run)(const Arguments&)) const {
    const auto arguments = std::make_shared<Arguments>();
    on_chosen([=] { return run(*arguments); });
    return *arguments;
  }

 private:
  void on_chosen(std::function<int()> run) const;

  CLI::App& app_;
  std::function<int()>& chosen_;
};

/// Parses the command line against what `declare` declares, and runs the chosen command.
int dispatch(int count, char** arguments, void (*declare)(const Command& program));

}  // namespace landweave::cli
