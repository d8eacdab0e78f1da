#include "framework/batch/gallery.hpp"

#include <fmt/format.h>

#include <sstream>

#include "framework/batch/coordinator.hpp"
#include "framework/batch/journal.hpp"
#include "framework/batch/miniature.hpp"

namespace landweave::batch {
namespace {

constexpr std::size_t kMostInSection = 24, kMostInGroup = 4;
constexpr Coord kPictureSide = 512;

class GalleryJob : public Job {
 public:
  GalleryJob(const Pipeline& pipeline, const std::vector<Exhibit>& exhibits)
      : pipeline_(pipeline), exhibits_(exhibits) {}

  void perform(std::uint64_t item, Observer& observer, Packer& record) override {
    Request request = exhibits_[item].request;
    // The very first pass failed, so there is nothing to show.
    if (request.attempt > 0 && request.until.empty()) return;
    request.threads = 1;
    request.observer = &observer;
    const World world = pipeline_.generate(request).world;
    if (world.layers().empty()) return;
    const Coord side = std::max(world.area().width, world.area().height);
    std::ostringstream png;
    if (side <= kPictureSide) {
      write(world, "png", png, {.scale = static_cast<int>(std::min<Coord>(kPictureSide / side, 8))});
    } else {
      Miniature miniature(world.area(), kPictureSide);
      miniature.paste(world.area(), miniature.sample(world, {}));
      miniature.write_png(png);
    }
    record.bytes += png.str();
  }

 private:
  const Pipeline& pipeline_;
  const std::vector<Exhibit>& exhibits_;
};

/// The world as the blamed pass left it for a guarantee or, if that pass itself failed, as it found it.
Request request_for(const PassGraph& graph, Seed seed, const Failure& failure) {
  Request request{.seed = seed, .until = failure.blamed, .attempt = std::max(failure.attempt, 1)};
  if (failure.guarantee && failure.blamed != failure.pass) return request;
  request.until.clear();
  for (const PassGraph::Pass& pass : graph.passes) {
    if (pass.id == failure.blamed || pass.guarantee) break;
    request.until = pass.id;
  }
  return request;
}

std::vector<Exhibit> choose_exhibits(const Pipeline& pipeline, const Summary& summary) {
  std::vector<Exhibit> exhibits;
  const auto add = [&](const std::string& section, const std::string& caption, const Request& request) {
    std::size_t hung = 0;
    for (Exhibit& other : exhibits) {
      if (other.section != section) continue;
      if (other.request.seed == request.seed) return void(other.caption += "\n" + caption);
      ++hung;
    }
    if (hung < kMostInSection) exhibits.push_back({section, caption, request});
  };
  for (const FailureGroup& group : summary.failures.groups()) {
    for (const std::uint64_t item : std::span(group.items).first(std::min(group.items.size(), kMostInGroup))) {
      const Request request = request_for(pipeline.graph(), summary.rows.first_seed + item, group.first.failure);
      const std::string moment = request.until.empty() ? "" : fmt::format(", shown after \"{}\"", request.until);
      add("Failing", fmt::format("{}: {}{}", name_of(group.first.fate), group.first.failure.pass, moment), request);
    }
  }
  for (const std::uint64_t seed : summary.matches) add("Matching", "", {.seed = seed});
  for (const auto& [distance, seed] : summary.typical) add("Typical", "", {.seed = seed});
  for (std::size_t i = 0; i < summary.distributions.size(); ++i) {
    const Distribution& values = summary.distributions[i];
    const Column& column = summary.rows.columns[i];
    if (values.least == values.greatest) continue;
    add("Extreme", fmt::format("least {}: {}", column.name, column.brief(values.least)), {.seed = values.least_seed});
    add("Extreme", fmt::format("most {}: {}", column.name, column.brief(values.greatest)),
        {.seed = values.greatest_seed});
  }
  return exhibits;
}

}  // namespace

std::vector<Exhibit> draw_gallery(const Pipeline& pipeline, const Summary& summary, BatchOptions options,
                                  Ranks& ranks) {
  std::vector<Exhibit> exhibits = choose_exhibits(pipeline, summary);
  if (options.progress) options.progress = [asked = options.progress](const BatchProgress&) { return asked({}); };
  GalleryJob job(pipeline, exhibits);
  const Unit all{0, exhibits.size()};
  std::vector<std::string> pictures;
  coordinate(job, all, all, options, ranks, [&](std::string_view framed) {
    while (!framed.empty()) {
      Unpacker record{unframe(framed)};
      pictures.emplace_back(Verdict::unpack(record).fate == Fate::ok ? record.rest : "");
    }
  });
  for (std::size_t i = 0; i < exhibits.size(); ++i) exhibits[i].png = std::move(pictures[i]);
  return exhibits;
}

}  // namespace landweave::batch
