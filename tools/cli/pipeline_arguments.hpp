#pragma once

#include <optional>
#include <string>
#include <vector>

#include "landweave/export.hpp"
#include "landweave/landweave.hpp"
#include "tools/cli/command.hpp"

namespace landweave::cli {

struct HostArguments {
  std::vector<std::string> plugins;

  void declare(const Command& command);
  Host host() const;
};

/// The arguments of every command that loads a pipeline.
struct PipelineArguments : HostArguments {
  std::string pipeline, size;
  std::vector<std::string> set;

  void declare(const Command& command);
  Settings settings() const;
  Pipeline load() const;
  /// `landweave run ...` with the same pipeline and this seed, quoted for a shell.
  std::string replay(Seed seed) const;
  /// The command that shows the world as a failure found it.
  std::string replay(Seed seed, const Failure& failure, const std::optional<Rect>& region = {}) const;
};

struct SeedArguments {
  std::string seed;
  std::vector<std::string> children;

  void declare(const Command& command);
  /// The one asked for, the file's, or a fresh one; then its children.
  Seed choose(const Pipeline& pipeline) const;
};

struct ExportArguments {
  std::string tileset, range;
  ExportOptions options;

  void declare(const Command& command);
  ExportOptions export_options() const;
};

/// Whole numbers between commas, or between the x of a size. `form` names them, as in "X,Y", and so counts them.
std::vector<Coord> parse_numbers(const std::string& text, const char* option, std::string_view form);
/// None for empty text.
std::optional<Rect> parse_region(const std::string& text);

std::string shell_quoted(const std::string& word);

}  // namespace landweave::cli
