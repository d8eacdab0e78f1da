#include <landweave/kernels/stencils.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Smoothing {
  Filters<Tile> terrain;
  int iterations;
  TileSet preserve;

  static void declare(Declaration<Smoothing>& pass) {
    pass.named("smoothing", "Rounds off jagged edges: a cell takes the tile that five or more of its 3x3 block have.")
        .port(&Smoothing::terrain, "terrain", "The tiles to smooth.")
        .param(&Smoothing::iterations, "iterations", "2", "How many times.")
        .range(0, 256)
        .param(&Smoothing::preserve, "preserve", "[]", "Tiles that neither grow nor shrink.");
  }

  void prepare(Setup& setup) const { setup.halo(iterations); }

  void fill(Region& region) const {
    region.out(terrain).copy_from(region.in(terrain));
    for (const Rect& part : kernels::varied_parts(region.in(terrain), region.rect(), iterations)) {
      region.iterate(terrain, part, iterations,
                     [&](Grid<const Tile> from, Grid<Tile> to) { kernels::majority(from, preserve, to); });
    }
  }
};

LANDWEAVE_PASS(Smoothing);

}  // namespace
}  // namespace landweave
