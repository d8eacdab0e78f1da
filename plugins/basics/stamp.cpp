#include <landweave/kernels/masks.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Stamp {
  Modifies<Tile> terrain;
  Map map;
  Point at;
  TileSet transparent;

  static void declare(Declaration<Stamp>& pass) {
    pass.named("stamp", "Places one drawn map.")
        .port(&Stamp::terrain, "terrain", "Cells outside the drawing stay as they were.")
        .optional()
        .param(&Stamp::map, "map", "The drawing.")
        .param(&Stamp::at, "at", "[0, 0]", "Where its top left cell goes.")
        .param(&Stamp::transparent, "transparent", "[]", "Tiles of the drawing that let the old cell show.");
  }

  Rect placed() const { return {at.x, at.y, map.rect().width, map.rect().height}; }

  void prepare(Setup& setup) const {
    if (placed().within(setup.map()).empty()) {
      setup.refuse(at, "at " + to_text(at) + " the drawing lies wholly outside the map, which ends at " +
                           to_text({setup.map().width - 1, setup.map().height - 1}));
    }
  }

  void fill(Region& region) const {
    const Grid<Tile> out = region.out(terrain).part(placed());
    if (out.rect().empty()) return;
    // A map's rows have no slack for the kernel to read.
    const Grid<Tile> ink = region.scratch<Tile>(out.rect());
    ink.copy_from({map.tiles().data(), map.tiles().stride(), placed()});
    kernels::overlay_opaque(ink, transparent, out);
  }
};

LANDWEAVE_PASS(Stamp);

}  // namespace
}  // namespace landweave
