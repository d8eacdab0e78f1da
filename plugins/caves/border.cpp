#include <landweave/kernels/checks.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Border {
  Modifies<Tile> terrain;
  Tile tile;
  int width;

  static void declare(Declaration<Border>& pass) {
    pass.named("border", "Walls a finite map in.")
        .port(&Border::terrain, "terrain", "Cells inside the border stay as they were.")
        .optional()
        .param(&Border::tile, "tile", "wall", "The tile of the border.")
        .param(&Border::width, "width", "1", "Its thickness in cells.")
        .range(1, 1 << 20);
  }

  void prepare(Setup& setup) const {
    if (setup.infinite()) {
      setup.refuse("an infinite world has no border; remove this pass, or give the map a size");
    } else if (setup.map().grown(-width).empty()) {
      setup.refuse(width, "a border of " + std::to_string(width) + " leaves nothing of a map of " +
                              kernels::size_text(setup.map()) + "; the minimum size is " +
                              kernels::size_text(2 * width + 1, 2 * width + 1));
    }
  }

  void fill(Region& region) const {
    const Rect map = region.map();
    for (const Rect& side : {Rect{0, 0, map.width, width}, Rect{0, map.height - width, map.width, width},
                             Rect{0, 0, width, map.height}, Rect{map.width - width, 0, width, map.height}}) {
      region.out(terrain).part(side).fill(tile);
    }
  }
};

LANDWEAVE_PASS(Border);

}  // namespace
}  // namespace landweave
