#include "tests/benchmarks/breadth/cases.hpp"

#include <fmt/format.h>

#include <set>

#include "landweave/export.hpp"
#include "landweave/paths.hpp"
#include "tests/benchmarks/breadth/front_ends.hpp"
#include "tests/benchmarks/side_by_side.hpp"

namespace landweave::breadth {
namespace {

namespace fs = std::filesystem;
using testing::microseconds;
using Times = std::vector<double>;

fs::path breadth_file(const std::string& name) { return fs::path(SOURCE_DIR "/tests/benchmarks/breadth") / name; }

Result generated(const Pipeline& pipeline, Seed seed) { return pipeline.generate({.seed = seed, .threads = 1}); }

/// The one world that exporters, importers and queries work on.
World specimen(const Pipeline& pipeline) { return generated(pipeline, Seed::parse("specimen")).world; }

class CaseList {
 public:
  CaseList(const Host& host, fs::path folder) : host_(host), folder_(std::move(folder)) {}

  std::vector<Case> all() && {
    add_passes();
    for (const std::string& preset : presets()) add_preset(preset);
    for (const std::string& world : {breadth_file("grids.yaml").string(), std::string("roguelike")}) {
      for (const std::string& format : export_formats()) add_export(world, format);
      add_imports(world);
    }
    for (const char* encoding : {"base64", "zlib", "gzip", "zstd"}) {
      add_native_export(breadth_file("grids.yaml"), "tmx", {.encoding = encoding});
      add_import(breadth_file("grids.yaml"), "tmx", {.encoding = encoding});
    }
    for (const char* preset : {"overworld", "roguelike"}) add_bindings("features", {preset, "features"});
    for (const std::string& map : {std::string("cave"), breadth_file("cases/plain.yaml").string()}) {
      add_path(map, "find_path", {});
      add_path(map, "find_path, weighted", {.diagonal = true, .costs = {{"wall", 9}}});
    }
    return std::move(cases_);
  }

 private:
  static std::string row(const std::string& what, const std::string& pipeline, const std::string& through = "C++") {
    return fmt::format("{}: {}, {}", what, fs::path(pipeline).stem().string(), through);
  }
  static std::string row(const char* verb, const std::string& format, const ExportOptions& options,
                         const std::string& pipeline) {
    const std::string encoding = options.encoding == ExportOptions().encoding ? "" : " " + options.encoding;
    return row(fmt::format("{} {}{}", verb, format, encoding), pipeline);
  }

  /// Each file in `cases` is an ordinary pipeline, and each of its passes is a row.
  void add_passes() {
    std::set<std::string> missing;
    for (const PassInfo& pass : host_.passes()) missing.insert(pass.declaration->name);
    const fs::directory_iterator listing(breadth_file("cases"));
    for (const fs::path& file : std::set<fs::path>(fs::begin(listing), fs::end(listing))) {
      const Pipeline pipeline = host_.load(file);
      std::vector<std::string> rows;
      for (const PassGraph::Pass& pass : pipeline.graph().passes) {
        missing.erase(pass.use);
        rows.push_back(fmt::format("pass {}: {}/{}", pass.use, file.stem().string(), pass.id));
      }
      cases_.push_back({rows, file, [](const Pipeline& sized) -> Run {
                          return [=](Seed seed) {
                            const Report report = generated(sized, seed).report;
                            Times times;
                            for (const auto& pass : report.passes) times.push_back(1000 * pass.ms / report.attempts);
                            return times;
                          };
                        }});
    }
    if (missing.empty()) return;
    throw Error(Status::fault, fmt::format("no pipeline in {} uses these passes: {}", breadth_file("cases").string(),
                                           fmt::join(missing, ", ")));
  }

  void add_preset(const std::string& preset) {
    cases_.push_back({{row("preset", preset)}, preset, [](const Pipeline& sized) -> Run {
                        return [=](Seed seed) { return Times{microseconds([&] { generated(sized, seed); })}; };
                      }});
    // The examples would tell nothing more about a front end.
    if (preset.starts_with("examples/")) return;
    add_errand("preset", {preset, "generate"}, "command line", through_command_line);
    add_bindings("preset", {preset, "generate"});
  }

  void add_export(const std::string& world, const std::string& format) {
    add_native_export(world, format, {});
    const Errand errand{world, folder_ / ("errand." + format)};
    add_errand("export " + format, errand, "command line", through_command_line);
    add_bindings("export " + format, errand);
  }

  void add_native_export(const std::string& world, const std::string& format, const ExportOptions& options) {
    const fs::path file = folder_ / ("export." + format);
    cases_.push_back({{row("export", format, options, world)}, world, [=](const Pipeline& sized) -> Run {
                        return [=, made = specimen(sized)](Seed) {
                          return Times{microseconds([&] { save(made, file, options); })};
                        };
                      }});
  }

  void add_imports(const std::string& world) {
    for (const char* format : {"tmx", "tmj", "json"}) add_import(world, format, {});
    const fs::path file = folder_ / "saved.json";
    cases_.push_back({{row("load_world", world)}, world, [=](const Pipeline& sized) -> Run {
                        save(specimen(sized), file);
                        return [=](Seed) { return Times{microseconds([&] { load_world(file); })}; };
                      }});
    // These hold no features, and would take markers for tiles.
    if (world == "roguelike") return;
    for (const char* format : {"png", "txt"}) add_import(world, format, {.layer = "terrain", .scale = 1});
  }

  /// Reads a pipeline that names the file, and runs it.
  void add_import(const std::string& world, const std::string& format, const ExportOptions& options) {
    const fs::path file = folder_ / ("import." + format);
    const std::string text = fmt::format(
        "{{landweave: 1, extends: '{}', passes: [{{use: load, out: {{tiles: terrain}}, with: {{map: {{file: "
        "'{}'}}}}}}]}}",
        breadth_file("forty.yaml").string(), file.string());
    const auto prepare = [=, &host = host_](const Pipeline& sized) -> Run {
      save(specimen(sized), file, options);
      const Settings settings{.size = Point{sized.area().width, sized.area().height}};
      return [=, &host](Seed seed) {
        return Times{microseconds([&] { generated(host.load_text(text, settings), seed); })};
      };
    };
    cases_.push_back({{row("import", format, options, world)}, world, prepare});
  }

  /// From the start to the exit, which is the longest walk.
  void add_path(const std::string& map, const std::string& what, const PathRules& rules) {
    cases_.push_back({{row(what, map)}, map, [=](const Pipeline& sized) -> Run {
                        return [=, world = specimen(sized)](Seed) {
                          const Features ends = world.layer("spawns").features();
                          return Times{microseconds(
                              [&] { find_path(world, ends.find("start")->anchor, ends.find("exit")->anchor, rules); })};
                        };
                      }});
  }

  void add_bindings(const std::string& what, const Errand& errand) {
    add_errand(what, errand, "Python", std::bind_front(through_binding, "python"));
    add_errand(what, errand, "C#", std::bind_front(through_binding, "csharp"));
  }

  void add_errand(const std::string& what, const Errand& errand, const std::string& through,
                  const std::function<double(const Errand&, Point, Seed)>& run) {
    const auto prepare = [=](const Pipeline& sized) -> Run {
      return [=](Seed seed) { return Times{run(errand, {sized.area().width, sized.area().height}, seed)}; };
    };
    cases_.push_back({{row(what, errand.pipeline, through)}, errand.pipeline, prepare, false});
  }

  const Host& host_;
  fs::path folder_;
  std::vector<Case> cases_;
};

}  // namespace

std::vector<Case> all_cases(const Host& host, const fs::path& folder) { return CaseList(host, folder).all(); }

}  // namespace landweave::breadth
