#include <landweave/kernels/landmarks.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Distance : kernels::WalkingPass {
  Writes<float> distance;
  Metric farthest;
  std::string from;

  static void declare(Declaration<Distance>& pass) {
    pass.named("distance", "Gives every cell its walking distance from a feature.");
    declare_ports(pass)
        .port(&Distance::distance, "distance", "The number of steps; -1 where no walk leads.")
        .metric(&Distance::farthest, "farthest", "The greatest distance.")
        .param(&Distance::from, "from", "start",
               "A kind of feature, or a room's role. Of several, the nearest counts.");
  }

  void fill(Region& region) const {
    kernels::Workspace workspace(region);
    const kernels::Bitmap open = open_cells(region, workspace);
    const auto sources = locate(region, workspace, open, from);
    if (sources.empty()) return;
    region.report(farthest, kernels::walk_everywhere(workspace, open, sources, region.out(distance)).steps);
  }
};

LANDWEAVE_PASS(Distance);

}  // namespace
}  // namespace landweave
