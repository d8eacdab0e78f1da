#include "landweave/conformance.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <thread>

#include "framework/engine/audit.hpp"
#include "framework/engine/loaded.hpp"
#include "framework/engine/specimen.hpp"

namespace landweave {
namespace fs = std::filesystem;
namespace {

/// A parameter at its bound may rightly ask for a great deal of work, which is then called off.
constexpr std::chrono::milliseconds kPatience(500);
constexpr Coord kLargestSample = 96;

/// One use of the pass in a pipeline.
struct Sample {
  Pipeline pipeline;
  std::string id;
};

class PassTest {
 public:
  PassTest(const lw_pass& pass, Observer* observer) : pass_(pass), observer_(observer), findings_{pass.name, 0, {}} {}

  PassFindings run(const std::vector<Sample>& samples) {
    bool called = false;
    for (const Sample& sample : samples) {
      // Later checks run the pass without a moat around its layers, so they wait until it stays inside them.
      if (!audit(sample, "") || !findings_.problems.empty()) continue;
      if (!std::exchange(called, true)) try_extremes(sample);
      if (findings_.problems.empty()) compare(sample);
    }
    if (!called && findings_.problems.empty())
      complain("no pipeline could be made up that runs it; give one with --pipeline FILE");
    return findings_;
  }

 private:
  void complain(const std::string& problem) {
    if (std::find(findings_.problems.begin(), findings_.problems.end(), problem) == findings_.problems.end())
      findings_.problems.push_back(problem);
  }

  /// The world's hash and metrics, or why there is none.
  std::string outcome(const Sample& sample, Request request, const std::string& context = "") {
    ++findings_.runs;
    const Rect area = sample.pipeline.area();
    if (sample.pipeline.infinite())
      request.region = Rect(-35, -20, std::min<Coord>(area.width, 70), std::min<Coord>(area.height, 45));
    if (pass_.guarantee == 0) request.until = sample.id;
    request.seed = request.seed.value_or(1);
    request.attempt = 1;
    if (request.observer == nullptr) request.observer = observer_;
    try {
      const Result result = sample.pipeline.generate(request);
      std::string text = result.world.hash();
      for (const Report::Measure& metric : result.report.metrics) text += fmt::format(" {}", metric.value);
      return text;
    } catch (const GenerationError& error) {
      if (error.status() == Status::fault && error.failure().pass == sample.id)
        complain(context + error.failure().message);
      return error.failure().message;
    } catch (const Error& error) {
      return error.what();
    }
  }

  bool audit(const Sample& sample, const std::string& context, const std::stop_token& stop = {}) {
    Auditor auditor(sample.id, sample.pipeline.legend().tiles.size(), observer_);
    // At 64, a tile's rows end where its vectors do, so that even one stray cell shows.
    outcome(sample, {.threads = 1, .tile = 64, .stop = stop, .observer = &auditor}, context);
    if (context.empty()) outcome(sample, {.seed = 2, .threads = 1, .tile = 24, .observer = &auditor});
    for (const std::string& problem : stop.stop_requested() ? Names() : auditor.problems()) complain(context + problem);
    return auditor.was_called();
  }

  void compare(const Sample& sample) {
    const std::string expected = outcome(sample, {.threads = 1});
    outcome(sample, {.seed = 2, .threads = 1});
    if (outcome(sample, {.threads = 1}) != expected ||
        outcome({sample.pipeline.with({}), sample.id}, {.threads = 1}) != expected) {
      return complain(
          "the same seed gives different worlds; keep no state between calls, and draw all randomness from "
          "region.random()");
    }
    const std::string tiled = outcome(sample, {.threads = 1, .tile = 19});
    if (tiled != expected || outcome(sample, {.threads = 1, .tile = 32}) != expected) {
      return complain(
          "its result depends on the tiling; use world coordinates, region.random().at(cell), and region.owned() for "
          "metrics");
    }
    for (const int threads : {2, 8}) {
      if (outcome(sample, {.threads = threads, .tile = 19}) != expected)
        complain("its result depends on the number of threads");
    }
  }

  /// Refusing a setting is fine. Accepting it and then going wrong is not.
  void try_setting(const Sample& sample, const Settings& settings, const std::string& context) {
    std::stop_source stop;
    const std::jthread watchdog([&](const std::stop_token& finished) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any().wait_for(lock, finished, kPatience, [] { return false; });
      if (!finished.stop_requested()) stop.request_stop();
    });
    try {
      audit({sample.pipeline.with(settings), sample.id}, context, stop.get_token());
    } catch (const Error& error) {
      if (error.status() == Status::fault) complain(context + error.what());
    }
  }

  void try_extremes(const Sample& sample) {
    for (const Point size : {Point{1, 1}, Point{2, 50}, Point{3, 3}, Point{42, 16}, Point{65, 17}}) {
      try_setting(sample, {.size = size}, fmt::format("at the size {}x{}: ", size.x, size.y));
    }
    for (const lw_param& param : params_of(pass_)) {
      Names values = param.type == LW_BOOL ? Names{"true", "false"} : choices_of(param);
      for (const double bound : {param.min, param.max}) {
        if ((param.type == LW_INTEGER || param.type == LW_NUMBER) && is_bound(bound))
          values.push_back(fmt::to_string(bound));
      }
      for (const std::string& value : values) {
        try_setting(sample, {.set = {fmt::format("{}.{}={}", sample.id, param.name, value)}},
                    fmt::format("with {}: {}: ", param.name, value));
      }
    }
  }

  const lw_pass& pass_;
  Observer* observer_;
  PassFindings findings_;
};

void add_uses(const Pipeline& pipeline, std::string_view pass, std::vector<Sample>& samples) {
  for (const PassGraph::Pass& use : pipeline.graph().passes) {
    if (use.use != pass) continue;
    const Rect area = pipeline.area();
    try {
      samples.push_back(
          {pipeline.with({.size = Point{std::min(area.width, kLargestSample), std::min(area.height, kLargestSample)}}),
           use.id});
    } catch (const PipelineError&) {
      samples.push_back({pipeline, use.id});
    }
    return;
  }
}

}  // namespace

void test_plugin(const ConformanceOptions& options, const std::function<void(const PassFindings&)>& report) {
  if (!fs::is_regular_file(options.library))
    throw Error(Status::bad_input, fmt::format("there is no library \"{}\"", options.library.string()));
  HostOptions plugins{options.plugins};
  plugins.plugins.push_back(options.library);
  const auto catalogue = std::make_shared<const Catalogue>(plugins);
  const auto load = [&](const fs::path& path, FileSnapshot files = {}) {
    return Pipeline::Loaded::from(catalogue, std::move(files), path, {});
  };
  std::vector<Pipeline> given;
  std::vector<Pipeline> shipped;
  given.reserve(options.pipelines.size());
  for (const fs::path& path : options.pipelines) given.push_back(load(path));
  for (const std::string& name : presets()) shipped.push_back(load(preset_file(name)));

  for (const PassInfo& info : catalogue->passes()) {
    if (!fs::equivalent(info.library, options.library)) continue;
    const lw_pass& pass = *info.declaration;
    std::vector<Sample> samples;
    for (const Pipeline& pipeline : given) add_uses(pipeline, pass.name, samples);
    Names faults;
    try {
      samples.push_back(
          {load("specimen.yaml", {{"specimen.yaml", std::make_shared<const std::string>(specimen_for(pass))}}),
           kSpecimenId});
    } catch (const Error& error) {
      // The made-up parameters need not suit it.
      if (error.status() == Status::fault) faults.emplace_back(error.what());
    }
    const std::size_t enough = samples.size() + 2;
    for (const Pipeline& pipeline : shipped) {
      if (samples.size() < enough) add_uses(pipeline, pass.name, samples);
    }
    PassFindings findings =
        faults.empty() ? PassTest(pass, options.observer).run(samples) : PassFindings{pass.name, 0, faults};
    if (catalogue->changed_float_mode(info.library))
      findings.problems.emplace_back(
          "loading its library changes the floating-point mode; build it without -ffast-math or -Ofast");
    report(findings);
  }
}

}  // namespace landweave
