#include <landweave/kernels/landmarks.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Distance : kernels::Landmarks {
  Reads<Tile> terrain;
  Writes<float> distance;
  Metric farthest;
  std::string from;
  TileSet walkable;

  static void declare(Declaration<Distance>& pass) {
    pass.named("distance", "Gives every cell its walking distance from a feature.")
        .global()
        .port(&Distance::terrain, "terrain", "The map to walk on.");
    declare_ports(pass)
        .port(&Distance::distance, "distance", "The number of steps; -1 where no walk leads.")
        .metric(&Distance::farthest, "farthest", "The greatest distance.")
        .param(&Distance::from, "from", "start",
               "A kind of feature, or a room's role. Of several, the nearest counts.");
  }

  void prepare(Setup& setup) { walkable = setup.walkable(); }

  void fill(Region& region) const {
    kernels::Workspace workspace(region);
    const kernels::Bitmap open(workspace, region.in(terrain), walkable);
    const auto sources = locate(region, workspace, open, from);
    if (sources.empty()) return;
    region.report(farthest, kernels::walk_everywhere(workspace, open, sources, region.out(distance)).steps);
  }
};

LANDWEAVE_PASS(Distance);

}  // namespace
}  // namespace landweave
