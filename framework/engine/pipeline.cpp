#include <fmt/format.h>

#include "framework/engine/call.hpp"
#include "framework/engine/loaded.hpp"
#include "framework/platform/float_mode.hpp"
#include "framework/world/limits.hpp"
#include "landweave/random.hpp"

namespace landweave {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kRecentPlanBytes = std::size_t{16} << 20;

}  // namespace

Pipeline::Loaded::Loaded(std::unique_ptr<const Graph> checked, Sources& read, fs::path from, Settings with)
    : graph(std::move(checked)),
      files(read.files()),
      parsed(std::move(read.parsed())),
      path(std::move(from)),
      settings(std::move(with)),
      schedule(make_schedule(*graph, static_cast<int>(graph->passes.size()), graph->keep, false)),
      workspaces(graph->slots.size()),
      recent_plans(kRecentPlanBytes) {}

Pipeline Pipeline::Loaded::from(const std::shared_ptr<const Catalogue>& catalogue, FileSnapshot files,
                                const fs::path& path, const Settings& settings, const ParsedTexts* earlier) {
  const platform::StandardFloatMode mode;
  Sources sources(std::move(files), settings.untrusted, earlier);
  std::unique_ptr<const Graph> graph = read_pipeline(catalogue, sources, path, settings, host_services());
  return Pipeline(std::make_shared<const Loaded>(std::move(graph), sources, path, settings));
}

Pipeline::Pipeline(std::shared_ptr<const Loaded> loaded) : loaded_(std::move(loaded)) {}

Pipeline Pipeline::with(const Settings& settings) const {
  Settings all = loaded_->settings;
  if (settings.size) all.size = settings.size;
  all.untrusted = settings.untrusted;
  for (const std::string& setting : settings.set) {
    std::erase_if(all.set,
                  [&](const std::string& old) { return old.starts_with(setting.substr(0, setting.find('=')) + "="); });
    all.set.push_back(setting);
  }
  return Loaded::from(loaded_->graph->catalogue, loaded_->files, loaded_->path, all, &loaded_->parsed);
}

const Legend& Pipeline::legend() const { return *loaded_->graph->legend; }
std::optional<Seed> Pipeline::seed() const { return loaded_->graph->seed; }
bool Pipeline::infinite() const { return loaded_->graph->map.empty(); }
Rect Pipeline::area() const { return loaded_->graph->window; }
const std::vector<Knob>& Pipeline::knobs() const { return loaded_->graph->knobs; }
const std::vector<std::string>& Pipeline::kept() const { return loaded_->graph->keep; }
PassGraph Pipeline::graph() const { return outline(*loaded_->graph); }

bool Pipeline::needs_whole_map() const { return loaded_->schedule.needs_whole_map; }

std::vector<std::string> Pipeline::metrics() const {
  Names names;
  for (const MetricInfo& metric : loaded_->graph->metrics) names.push_back(metric.name);
  for (const Choice& choice : loaded_->graph->choices) names.push_back(choice.id + ".choice");
  return names;
}

std::uint64_t Pipeline::fingerprint() const {
  const Graph& graph = *loaded_->graph;
  std::uint64_t hash = mix(mix(0, graph.legend->pipeline), static_cast<std::uint64_t>(graph.retries));
  const auto add = [&](const auto& numbers) {
    hash = mix(hash, numbers.size());
    for (const auto number : numbers) hash = mix(hash, fmt::to_string(number));
  };
  for (const Pass& pass : graph.passes) {
    hash = mix(mix(hash, pass.fingerprint), pass.id);
    add(pass.retry_from);
    for (const Option& option : pass.options) hash = mix(hash, Point{option.choice, static_cast<Coord>(option.index)});
  }
  for (const Task& task : graph.tasks) {
    for (const Input& input : task.inputs) add(input.slots);
  }
  for (const Choice& choice : graph.choices) hash = mix(hash, choice.salt), add(choice.weights);
  for (const Kept& kept : loaded_->schedule.kept) hash = mix(hash, kept.name), add(kept.slots);
  return hash;
}

std::vector<fs::path> Pipeline::files() const {
  std::vector<fs::path> paths;
  for (const auto& [path, bytes] : loaded_->files) paths.push_back(path);
  return paths;
}

std::vector<std::string> Pipeline::finite_because() const {
  std::vector<std::string> reasons;
  if (infinite()) return reasons;
  Settings settings = loaded_->settings;
  settings.infinite = true;
  try {
    Loaded::from(loaded_->graph->catalogue, loaded_->files, loaded_->path, settings, &loaded_->parsed);
  } catch (const PipelineError& error) {
    for (const Diagnostic& diagnostic : error.diagnostics()) {
      reasons.push_back(fmt::format(
          "{} (line {})", diagnostic.message.substr(0, diagnostic.message.find_first_of(";\n")), diagnostic.line));
    }
  }
  return reasons;
}

std::int64_t Report::metric(std::string_view name) const {
  Names names;
  for (const Measure& measure : metrics) {
    if (measure.name == name) return measure.value;
    names.push_back(measure.name);
  }
  throw Error(Status::bad_input, fmt::format("there is no metric \"{}\"{}", name, suggest(name, names)));
}

Host::Host(const HostOptions& options) {
  if (const char* level = std::getenv("LANDWEAVE_SIMD"); level != nullptr && *level != '\0') limit_simd(level);
  catalogue_ = std::make_shared<const Catalogue>(options);
}

Pipeline Host::load(const std::string& file_or_preset, const Settings& settings) const {
  std::error_code ignored;
  const fs::path path(file_or_preset);
  const bool is_file = path.has_extension() || (fs::exists(path, ignored) && !fs::is_directory(path, ignored));
  return Pipeline::Loaded::from(catalogue_, {}, is_file ? path : preset_file(file_or_preset), settings);
}

Pipeline Host::load_text(std::string_view yaml, const Settings& settings, const fs::path& path) const {
  if (yaml.size() > limits::kFileBytes)
    throw Error(Status::bad_input, fmt::format("\"{}\" is over the limit of 16 MiB", path.string()));
  return Pipeline::Loaded::from(catalogue_, {{path, std::make_shared<const std::string>(yaml)}}, path, settings);
}

const std::vector<PassInfo>& Host::passes() const { return catalogue_->passes(); }

const PassInfo& Host::pass(std::string_view name) const {
  if (const PassInfo* found = catalogue_->find(name)) return *found;
  throw Error(Status::bad_input, catalogue_->unknown(name));
}

}  // namespace landweave
