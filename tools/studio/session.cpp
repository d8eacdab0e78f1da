#include "tools/studio/session.hpp"

#include <fmt/format.h>

#include <fstream>
#include <map>
#include <sstream>

#include "landweave/companion.hpp"
#include "landweave/console.hpp"
#include "landweave/export.hpp"
#include "tools/studio/documents.hpp"
#include "tools/studio/messages.hpp"

namespace landweave::studio {
namespace {

constexpr std::size_t kCacheBytes = std::size_t{512} << 20;

Rect region_in(const Json& request) {
  const Json& given = request.at("region");
  const Rect region(given.at("x"), given.at("y"), given.at("width"), given.at("height"));
  if (region.empty() || region.width > kMostRegionCells / region.height) {
    throw Error(Status::bad_input, fmt::format("the studio makes from 1 to {} cells at a time; zoom in, or use "
                                               "`landweave run --region`",
                                               kMostRegionCells));
  }
  return region;
}

StageView view_in(const Json& request, const PassGraph& graph) {
  const Json given = request.value("view", Json::object());
  const std::string id = given.value("pass", "");
  StageView view{0, given.value("layer", ""), given.value("changes", false)};
  while (view.pass < graph.passes.size() && graph.passes[view.pass].id != id) ++view.pass;
  if (request.contains("range")) view.range = request["range"].get<std::pair<float, float>>();
  return view;
}

/// Every request names its seed and settings, so a new worker or a second page needs no history.
class Session {
 public:
  Session(const Launch& launch, const Parent& server) : launch_(launch), server_(server) {}

  std::string answer(std::string_view text, bool edited) {
    stale_ |= edited;
    try {
      const Json request = Json::parse(text);
      const std::string kind = request.at("ask");
      if (kind == "world") return to_text(world(request));
      if (kind == "picture") return to_text(picture(request));
      if (kind == "history") return history(request);
      if (kind == "thumbnail") return to_text(thumbnail(request));
      if (kind == "export") return to_text(export_files(request));
      throw Error(Status::bad_input, fmt::format("there is no request \"{}\"", kind));
    } catch (const PipelineError& error) {
      for (const Diagnostic& mistake : error.diagnostics()) {
        if (!mistake.file.starts_with("--set")) watch(message::kSourceFile, mistake.file);
      }
      return to_text(problem_document(error));
    } catch (const std::exception& error) {
      return to_text(problem_document(error));
    }
  }

 private:
  struct Shown {
    Json seed, set;
    Pipeline pipeline;
    Stages stages;

    Request request() const { return {.seed = stages.after(0).seed(), .attempt = stages.report().attempts}; }
  };

  void watch(char kind, const std::filesystem::path& path) const { server_.send(kind + path.string()); }

  /// Paths go to the server before they are used, so that it sees the mending of whatever crashes this process.
  Pipeline load() {
    watch(message::kSourceFile, launch_.pipeline);
    for (const std::filesystem::path& place : plugin_places(launch_.host.plugins)) watch(message::kPluginPlace, place);
    if (!host_) host_.emplace(launch_.host);
    Pipeline pipeline = host_->load(launch_.pipeline, launch_.settings);
    for (const std::filesystem::path& file : pipeline.files()) watch(message::kSourceFile, file);
    return pipeline;
  }

  static Pipeline changed(const Pipeline& written, const Json& request) {
    const auto set = request.at("set").get<std::vector<std::string>>();
    return set.empty() ? written : written.with({.set = set, .untrusted = true});
  }

  Stages run(const Pipeline& pipeline, Request request, bool cached = true) {
    request.observer = &reporter_;
    request.cache = cached ? &cache_ : nullptr;
    return {pipeline, request};
  }

  /// Nothing is replaced until all has gone well, so the last good world can still be explored after a mistake.
  const Shown& generate(const Json& request, bool reload) {
    const Pipeline written = reload || !written_ ? load() : *written_;
    const Pipeline pipeline = changed(written, request);
    const std::string typed = request.at("seed");
    const Seed seed =
        !typed.empty() ? Seed::parse(typed) : launch_.seed(pipeline, request.value("spare", Seed().value()));
    Stages stages = run(pipeline, {.seed = seed, .region = home_of(pipeline)});
    shown_.emplace(Shown{std::to_string(seed.value()), request["set"], pipeline, std::move(stages)});
    written_ = written;
    stale_ &= !reload;
    return *shown_;
  }

  const Shown& shown(const Json& request) {
    const bool same = shown_ && shown_->seed == request.at("seed") && shown_->set == request.at("set");
    return same ? *shown_ : generate(request, false);
  }

  Json world(const Json& request) {
    const Shown& made = generate(request, stale_);
    const PassGraph& graph = made.stages.graph();
    if (std::string shape = draw_graph(graph, "dot"); shape != laid_out_) {
      layout_ = layout_of(graph);
      laid_out_ = std::move(shape);
    }
    Json document = world_document(*host_, *written_, made.stages, layout_);
    document["bounds"] = made.pipeline.infinite() ? Json() : rect_document(made.pipeline.area());
    document["command"] = launch_.command(*made.request().seed, made.set);
    // A pass that came from the cache shows the time that it last took. After a failure, none came from there.
    for (Json& pass : document["passes"]) {
      if (made.stages.failure() && !pass["ran"]) continue;
      Json& latest = times_[pass["id"]];
      pass["ms"].is_null() ? pass["ms"] = latest : latest = pass["ms"];
    }
    return {{"world", std::move(document)}, {"picture", picture_document(made.stages, view_in(request, graph))}};
  }

  Stages stages_of(const Shown& made, const Rect& region) {
    Request request = made.request();
    request.region = region;
    return run(made.pipeline, request);
  }

  Json picture(const Json& request) {
    const Shown& made = shown(request);
    const StageView view = view_in(request, made.stages.graph());
    return request.contains("region") ? picture_document(stages_of(made, region_in(request)), view)
                                      : picture_document(made.stages, view);
  }

  std::string history(const Json& request) {
    const Shown& made = shown(request);
    const Point cell{request.at("cell").at(0), request.at("cell").at(1)};
    const Rect around = surroundings(made.pipeline, cell);
    return home_of(made.pipeline).covers(around) ? made.stages.history_json(cell)
                                                 : stages_of(made, around).history_json(cell);
  }

  Json thumbnail(const Json& request) {
    const Pipeline& pipeline = shown(request).pipeline;
    // A gallery would push the shown world out of the cache.
    const Seed other = Seed::parse(request.at("other").get<std::string>());
    const Stages stages = run(pipeline, {.seed = other, .region = home_of(pipeline)}, false);
    return {{"png", base64(stages.thumbnail(stages.made(), 320))},
            {"broken", stages.failure() ? stages.failure()->failure().pass : ""}};
  }

  Json export_files(const Json& request) {
    const Shown& made = shown(request);
    const StageView view = view_in(request, made.stages.graph());
    Request wanted = made.request();
    wanted.region = request.contains("region") ? region_in(request) : home_of(made.pipeline);
    wanted.observer = &reporter_;
    wanted.cache = &cache_;
    if (view.pass < made.stages.made()) wanted.until = made.stages.graph().passes[view.pass].id;
    if (!view.layer.empty()) wanted.keep = wanted.until.empty() ? made.pipeline.kept() : wanted.keep;
    if (!wanted.keep.empty()) wanted.keep.push_back(view.layer);

    std::string name = fmt::format("{}-{}", made.stages.graph().name, wanted.seed->value());
    std::replace_if(
        name.begin(), name.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, '-');
    const std::string format = request.at("format");
    const TemporaryFolder folder;
    if (format == "stages") {
      save_bytes(folder.path() / (name + "-stages.png"), Stages(made.pipeline, wanted).poster());
    } else {
      save(made.pipeline.generate(wanted).world, folder.path() / (name + "." + format_of("world." + format)),
           {.layer = view.layer});
    }
    Json files = Json::array();
    for (const std::filesystem::directory_entry& file : std::filesystem::directory_iterator(folder.path())) {
      std::ostringstream bytes;
      bytes << std::ifstream(file.path(), std::ios::binary).rdbuf();
      files.push_back({{"name", file.path().filename().string()}, {"bytes", base64(bytes.view())}});
    }
    return {{"files", std::move(files)}};
  }

  const Launch& launch_;
  const Parent& server_;
  CrashReporter reporter_{"", "\n"};
  Cache cache_{kCacheBytes};
  std::optional<Host> host_;
  std::optional<Pipeline> written_;
  bool stale_ = true;
  std::optional<Shown> shown_;
  std::string laid_out_, layout_;
  std::map<std::string, Json> times_;
};

}  // namespace

void work_for_server(const Launch& launch) {
  const Parent server;
  Session session(launch, server);
  while (const std::optional<std::string> request = server.receive()) {
    const bool edited = request->starts_with(message::kRequestAfterEdit);
    server.send(message::kReply + session.answer(std::string_view(*request).substr(1), edited));
  }
}

}  // namespace landweave::studio
