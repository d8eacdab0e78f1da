#include <landweave/kernels/masks.hpp>
#include <landweave/kernels/stencils.hpp>

#include "plugins/islands/shore.hpp"

namespace landweave {
namespace {

struct Hierarchy {
  Filters<Tile> terrain;
  TileSet low, exempt, higher;
  Tile buffer;
  bool diagonal;

  static void declare(Declaration<Hierarchy>& pass) {
    pass.named("hierarchy", "Puts a buffer tile, such as sand, between water and higher ground.")
        .port(&Hierarchy::terrain, "terrain", "Higher ground that touches the low tiles becomes the buffer.")
        .param(&Hierarchy::low, "low", "water", "The tiles to keep apart from the rest.")
        .param(&Hierarchy::buffer, "buffer", "sand", "The tile that may touch them.")
        .param(&Hierarchy::exempt, "exempt", "[]", "Other tiles that may touch them, such as cliffs.")
        .param(&Hierarchy::diagonal, "diagonal", "true", "Whether touching at a corner counts.");
  }

  void prepare(Setup& setup) {
    if (low.contains(buffer)) setup.refuse(buffer, "the buffer must be a tile other than the low ones");
    for (int tile = 0; tile < LW_NO_TILE; ++tile) {
      if (low.contains(static_cast<Tile>(tile)) || tile == buffer) exempt.insert(static_cast<Tile>(tile));
    }
    higher = tiles_outside(exempt);
    setup.halo(1);
  }

  void fill(Region& region) const {
    const Grid<std::uint8_t> shore = region.scratch<std::uint8_t>(region.rect());
    region.out(terrain).copy_from(region.in(terrain));
    for (const Rect& part : kernels::varied_parts(region.in(terrain), region.rect(), 1)) {
      kernels::mask_touching(region.in(terrain), higher, low, diagonal, shore.part(part));
      kernels::paint(shore, buffer, region.out(terrain).part(part));
    }
  }
};

LANDWEAVE_PASS(Hierarchy);

}  // namespace
}  // namespace landweave
