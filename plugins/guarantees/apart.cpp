#include <landweave/kernels/stencils.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Apart {
  Reads<Tile> terrain;
  TileSet tiles, from;
  bool diagonal;
  bool both_sides = false;  ///< Some tile is on both, and so may not touch its own kind.
  std::vector<std::string> names;

  static void declare(Declaration<Apart>& pass) {
    pass.named("apart", "These tiles never touch those.")
        .guarantee()
        .port(&Apart::terrain, "terrain", "The tiles to check.")
        .param(&Apart::tiles, "tiles", "One side, such as [grass, stone].")
        .length(1)
        .param(&Apart::from, "from", "The other side, such as water.")
        .length(1)
        .param(&Apart::diagonal, "diagonal", "false", "Whether touching at a corner counts.");
  }

  void prepare(Setup& setup) {
    setup.halo(1);
    for (const lw_tile& tile : setup.palette()) {
      both_sides |= tiles.contains(static_cast<Tile>(names.size())) && from.contains(static_cast<Tile>(names.size()));
      names.emplace_back(tile.name);
    }
  }

  /// A tile of the other side beside this cell. Past a clamped edge lies only the cell's own reflection.
  std::optional<Tile> offender(const Region& region, Point cell) const {
    std::optional<Tile> found;
    const Rect around = Rect::of(cell).grown(1);
    (region.edge() ? around : around.within(region.map())).each([&](Point other) {
      const bool counts = other != cell && (diagonal || other.x == cell.x || other.y == cell.y);
      if (const Tile tile = region.in(terrain)[other]; counts && from.contains(tile)) found = tile;
    });
    return found;
  }

  void fill(Region& region) const {
    constexpr std::size_t kEnoughCells = 1024;
    const Grid<std::uint8_t> touching = region.scratch<std::uint8_t>(region.owned());
    std::vector<Point> cells;
    for (const Rect& part :
         both_sides ? std::vector{region.owned()} : kernels::varied_parts(region.in(terrain), region.owned(), 1)) {
      kernels::mask_touching(region.in(terrain), tiles, from, diagonal, touching.part(part));
      kernels::each_chosen(touching.part(part), [&, most = cells.size() + kEnoughCells](Point cell) {
        if (cells.size() < most && offender(region, cell)) cells.push_back(cell);
      });
    }
    if (cells.empty()) return;
    std::sort(cells.begin(), cells.end());
    region.fail(names.at(region.in(terrain)[cells[0]]) + " touches " + names.at(*offender(region, cells[0])) + " at " +
                    to_text(cells[0]),
                cells);
  }
};

LANDWEAVE_PASS(Apart);

}  // namespace
}  // namespace landweave
