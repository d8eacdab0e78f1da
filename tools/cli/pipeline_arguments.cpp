#include "tools/cli/pipeline_arguments.hpp"

#include <fmt/format.h>

#include <charconv>

namespace landweave::cli {

void HostArguments::declare(const Command& command) {
  command.option("--plugins", plugins, "DIR", "Also load the plugins in this folder");
}

Host HostArguments::host() const { return Host({.plugins = {plugins.begin(), plugins.end()}}); }

void PipelineArguments::declare(const Command& command) {
  command.required("PIPELINE", pipeline, "", "A pipeline file, or a preset's name")
      .option("--size", size, "WxH", "The map's size; in an infinite world, the piece at the origin")
      .option("--set", set, "KNOB=V", "Set a knob, or a parameter as ID.PARAMETER=V");
  HostArguments::declare(command);
}

Settings PipelineArguments::settings() const {
  Settings settings{.set = set, .infinite = size == "infinite"};
  if (!size.empty() && !settings.infinite) {
    const bool square = size.find_first_not_of("0123456789") == std::string::npos;
    const std::vector<Coord> sides = parse_numbers(square ? size + "x" + size : size, "--size", "WIDTHxHEIGHT");
    settings.size = Point{sides[0], sides[1]};
  }
  return settings;
}

Pipeline PipelineArguments::load() const { return host().load(pipeline, settings()); }

std::string PipelineArguments::replay(Seed seed) const {
  std::string command = fmt::format("landweave run {} --seed {}", shell_quoted(pipeline), seed.value());
  if (!size.empty()) command += " --size " + shell_quoted(size);
  for (const std::string& setting : set) command += " --set " + shell_quoted(setting);
  for (const std::string& folder : plugins) command += " --plugins " + shell_quoted(folder);
  return command;
}

std::string PipelineArguments::replay(Seed seed, const Failure& failure, const std::optional<Rect>& region) const {
  std::string command = replay(seed);
  if (region) command += fmt::format(" --region={},{},{},{}", region->x, region->y, region->width, region->height);
  if (failure.attempt > 0) command += fmt::format(" --attempt {}", failure.attempt);
  return failure.guarantee ? fmt::format("{} --until {} -o broken.png", command, shell_quoted(failure.blamed))
                           : command;
}

void SeedArguments::declare(const Command& command) {
  command.option("--seed", seed, "S", "A number, a share code or any words")
      .option("--child", children, "NAME", "Use the seed's child of this name or number, such as a floor");
}

Seed SeedArguments::choose(const Pipeline& pipeline) const {
  Seed chosen = !seed.empty() ? Seed::parse(seed) : pipeline.seed() ? *pipeline.seed() : Seed::fresh();
  for (const std::string& child : children) chosen = chosen.child(child);
  return chosen;
}

void ExportArguments::declare(const Command& command) {
  command
      .option("--layer", options.layer, "NAME", "Write or show this layer; NAME@ID is the layer as that pass left it")
      .option("--scale", options.scale, 1, "Pixels for each cell of a picture")
      .option("--range", range, "LOW,HIGH", "The values of a field that become black and white; by default -1,1")
      .option("--tileset", tileset, "FILE.tsx", "Draw pictures and tile maps with this Tiled tileset")
      .option("--encoding", options.encoding, "NAME", "Of a Tiled map's layers: csv, base64, zlib, gzip or zstd");
}

ExportOptions ExportArguments::export_options() const {
  ExportOptions chosen = options;
  chosen.tileset = tileset;
  char rest = 0;
  if (!range.empty() && std::sscanf(range.c_str(), "%f ,%f %c", &chosen.low, &chosen.high, &rest) != 2)
    throw Error(Status::bad_input, fmt::format("--range needs LOW,HIGH, not \"{}\"", range));
  return chosen;
}

std::vector<Coord> parse_numbers(const std::string& text, const char* option, std::string_view form) {
  const auto is_separator = [](char c) { return c == ',' || c == 'x'; };
  std::vector<Coord> numbers(static_cast<std::size_t>(std::count_if(form.begin(), form.end(), is_separator)) + 1);
  std::string_view rest = text;
  const auto skip = [&](std::string_view word) {
    return rest.starts_with(word) && (rest.remove_prefix(word.size()), true);
  };
  for (Coord& number : numbers) {
    const bool separated = &number == numbers.data() || skip(",") || skip("x") || skip("X") || skip("\u00d7");
    while (skip(" ")) continue;
    const auto [end, error] = std::from_chars(rest.begin(), rest.end(), number);
    if (error == std::errc::result_out_of_range)
      throw Error(Status::bad_input,
                  fmt::format("{} {} is past the limit for coordinates, which is \u00b12^40", option, text));
    rest = {end, rest.end()};
    while (skip(" ")) continue;
    if (!separated || error != std::errc() || (&number == &numbers.back() && !rest.empty())) {
      throw Error(Status::bad_input, fmt::format("{} needs {} in whole numbers, not \"{}\"", option, form, text));
    }
  }
  return numbers;
}

std::optional<Rect> parse_region(const std::string& text) {
  if (text.empty()) return std::nullopt;
  const std::vector<Coord> numbers = parse_numbers(text, "--region", "X,Y,WIDTH,HEIGHT");
  return Rect(numbers[0], numbers[1], numbers[2], numbers[3]);
}

std::string shell_quoted(const std::string& word) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-./=,:@+").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

}  // namespace landweave::cli
