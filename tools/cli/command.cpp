#include "tools/cli/command.hpp"

#include <CLI/CLI.hpp>
#include <charconv>

#include "landweave/host.hpp"

namespace landweave::cli {

Command Command::subcommand(const char* name, const char* summary) const {
  app_.require_subcommand(1);
  return {*app_.add_subcommand(name, summary)->require_subcommand(0), chosen_};
}

const Command& Command::option(const char* names, std::string& value, const char* form, const char* doc) const {
  // An empty value is usually a script's unset variable, and must not pass for the default.
  app_.add_option(names, value, doc)->type_name(form)->check([](const std::string& text) {
    return text.empty() ? "the value is empty" : "";
  });
  return *this;
}

const Command& Command::option(const char* names, std::vector<std::string>& values, const char* form,
                               const char* doc) const {
  app_.add_option(names, values, doc)->type_name(form)->allow_extra_args(names[0] != '-');
  return *this;
}

const Command& Command::option(const char* names, int& value, int least, const char* doc) const {
  // CLI11 itself would read 010 as 8.
  const auto read = [=, &value](const std::string& text) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc() && end == text.data() + text.size() && value >= least) return;
    throw CLI::ValidationError(names,
                               "needs a whole number from " + std::to_string(least) + " up, not \"" + text + "\"");
  };
  app_.add_option_function<std::string>(names, read, doc)->type_name("N");
  return *this;
}

const Command& Command::required(const char* names, std::string& value, const char* form, const char* doc) const {
  option(names, value, form, doc);
  app_.get_options().back()->required();
  return *this;
}

const Command& Command::flag(const char* names, bool& value, const char* doc) const {
  app_.add_flag(names, value, doc);
  return *this;
}

void Command::on_chosen(std::function<int()> run) const {
  app_.callback([&chosen = chosen_, run = std::move(run)] { chosen = run; });
}

int dispatch(int count, char** arguments, void (*declare)(const Command& program)) {
  CLI::App app("Landweave generates 2D game worlds from a YAML graph of passes.", "landweave");
  app.fallthrough();
  app.set_version_flag("--version", std::string("landweave ") + version());
  int verbosity = 0;
  app.add_flag("-v,--verbose", verbosity, "Log progress; twice for every detail");
  std::function<int()> chosen;
  declare({app, chosen});
  try {
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() != 0 && app.get_subcommands().empty()) {
      std::cerr << (count > 1 ? "\"" + std::string(arguments[1]) + "\" is not a command\n\n" : "") << app.help();
      return static_cast<int>(Status::bad_input);
    }
    return app.exit(error) == 0 ? 0 : static_cast<int>(Status::bad_input);
  }
  log_to_stderr(verbosity);
  return chosen();
}

}  // namespace landweave::cli
