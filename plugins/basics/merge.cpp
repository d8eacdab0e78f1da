#include <landweave/kernels/masks.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Merge {
  Reads<Tile> from;
  Modifies<Tile> terrain;
  TileSet transparent;

  static void declare(Declaration<Merge>& pass) {
    pass.named("merge", "Lays one tiles layer over another. With `where:`, it joins two branches by a mask.")
        .port(&Merge::from, "from", "The layer to lay on top.")
        .layer("overlay")
        .port(&Merge::terrain, "terrain", "The layer underneath.")
        .optional()
        .param(&Merge::transparent, "transparent", "[]", "Tiles of the top layer that let the old cell show.");
  }

  void fill(Region& region) const { kernels::overlay_opaque(region.in(from), transparent, region.out(terrain)); }
};

LANDWEAVE_PASS(Merge);

}  // namespace
}  // namespace landweave
