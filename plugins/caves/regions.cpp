#include <landweave/kernels/labelling.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Regions {
  Reads<Tile> terrain;
  Writes<std::uint32_t> regions;
  Metric count, largest, cells;
  std::optional<TileSet> tiles;

  static void declare(Declaration<Regions>& pass) {
    pass.named("regions", "Numbers the connected regions of a map.")
        .global()
        .port(&Regions::terrain, "terrain", "The map.")
        .port(&Regions::regions, "regions", "From 1, in the reading order of each region's first cell; 0 outside all.")
        .metric(&Regions::count, "count", "The number of regions.")
        .metric(&Regions::largest, "largest", "The cells in the largest.")
        .metric(&Regions::cells, "cells", "The cells in all of them.")
        .param(&Regions::tiles, "tiles", "The tiles that form regions; the walkable ones, if left out.")
        .length(1);
  }

  void prepare(Setup& setup) {
    if (!tiles) tiles = setup.walkable();
  }

  void fill(Region& region) const {
    kernels::Workspace workspace(region);
    const kernels::Labelling labelling(workspace, kernels::Bitmap(workspace, region.in(terrain), *tiles));
    labelling.paint(workspace, region.out(regions));
    const std::span<const std::uint32_t> sizes = labelling.sizes(workspace);
    region.report(count, labelling.count());
    region.report(largest, *std::max_element(sizes.begin(), sizes.end()));
    for (const std::uint32_t size : sizes) region.report(cells, size);
  }
};

LANDWEAVE_PASS(Regions);

}  // namespace
}  // namespace landweave
