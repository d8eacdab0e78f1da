#include "framework/platform/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <memory>

#include "landweave/error.hpp"

namespace landweave::platform {

std::string run_filter(const std::vector<std::string>& command, const std::string& input) {
  // With files in place of pipes, neither side can block the other.
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
  const File in(std::tmpfile(), std::fclose);
  const File out(std::tmpfile(), std::fclose);
  if (!in || !out || std::fwrite(input.data(), 1, input.size(), in.get()) != input.size())
    throw Error(Status::fault, "cannot write a temporary file");
  std::rewind(in.get());

  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& argument : command) arguments.push_back(const_cast<char*>(argument.c_str()));
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(in.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(out.get()), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw Error(Status::fault,
                fmt::format("cannot run \"{}\": {}", command[0], std::generic_category().message(error)));
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (status != 0) throw Error(Status::fault, fmt::format("\"{}\" failed", command[0]));

  std::fseek(out.get(), 0, SEEK_END);
  std::string output(static_cast<std::size_t>(std::ftell(out.get())), '\0');
  std::rewind(out.get());
  output.resize(std::fread(output.data(), 1, output.size(), out.get()));
  return output;
}

}  // namespace landweave::platform
