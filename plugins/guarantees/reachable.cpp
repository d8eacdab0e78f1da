#include <landweave/kernels/landmarks.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Reachable : kernels::WalkingPass {
  std::string from;
  std::optional<std::vector<std::string>> to;

  static void declare(Declaration<Reachable>& pass) {
    pass.named("reachable", "The start is on a walkable cell, and a walk leads from it to each of the named features.")
        .guarantee();
    declare_ports(pass)
        .param(&Reachable::from, "from", "start", "A kind of feature, or a room's role.")
        .param(&Reachable::to, "to",
               "Kinds or roles, each of which must exist; every point and rectangle, if left out.")
        .length(1);
  }

  void fill(Region& region) const {
    kernels::Workspace workspace(region);
    const kernels::Bitmap open = open_cells(region, workspace);
    const auto sources = locate(region, workspace, open, from);
    if (sources.empty()) return;

    std::pmr::vector<Rect> targets(&workspace);
    std::pmr::vector<const char*> names(&workspace);
    if (to) {
      for (const std::string& name : *to) {
        const auto found = locate(region, workspace, open, name);
        if (found.empty()) return;
        targets.insert(targets.end(), found.begin(), found.end());
        names.resize(targets.size(), name.c_str());
      }
    } else {
      each_feature(region, [&](const Feature& feature) {
        if (feature.shape != LW_POINT && feature.shape != LW_RECTANGLE) return;
        targets.push_back(kernels::footprint(feature));
        names.push_back(feature.kind);
      });
    }

    const std::span<const std::int32_t> steps = kernels::walk_to(workspace, open, sources, targets);
    std::vector<Point> lost;
    std::string first;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (steps[i] != kernels::kUnreached) continue;
      if (lost.empty()) first = names[i];
      lost.push_back(targets[i].origin());
    }
    if (lost.empty()) return;
    region.fail("no walk leads from the " + from + " to the " + first + " at " + to_text(lost.front()) +
                    (lost.size() > 1 ? ", nor to " + kernels::count_text(std::ssize(lost) - 1, "other feature") : ""),
                lost);
  }
};

LANDWEAVE_PASS(Reachable);

}  // namespace
}  // namespace landweave
