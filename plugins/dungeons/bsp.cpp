#include <landweave/kernels/checks.hpp>
#include <landweave/plugin.hpp>

#include "room_graph.hpp"

namespace landweave {
namespace {

struct Bsp : kernels::BspSettings {
  Modifies<Tile> terrain;
  Adds rooms;
  Metric room_count, loop_count;
  Tile floor, wall;
  std::optional<Tile> corridor;
  std::optional<std::vector<Coord>> part;
  Rect area;

  static void declare(Declaration<Bsp>& pass) {
    pass.named("bsp", "Splits the map again and again, puts a room in every leaf, and joins them with corridors.")
        .global()
        .port(&Bsp::terrain, "terrain", "Gets the walls, rooms and corridors.")
        .optional()
        .port(&Bsp::rooms, "rooms", "Gets the rooms, with their neighbours, and the doors.")
        .metric(&Bsp::room_count, "rooms", "The number of rooms.")
        .metric(&Bsp::loop_count, "loops", "The corridors beyond those needed to join all rooms.")
        .param(&Bsp::min_leaf, "min_leaf", "10", "No split leaves a side shorter than this.")
        .range(3, 1 << 20)
        .param(&Bsp::max_depth, "max_depth", "64", "The most splits above a leaf; depth n gives up to 2^n rooms.")
        .range(0, 64)
        .param(&Bsp::aspect, "aspect", "1.25", "A part that is this much longer than wide is always cut across.")
        .range(1, 100)
        .param(&Bsp::padding, "padding", "1", "The least wall between a room and the edge of its leaf.")
        .range(1, 1 << 16)
        .param(&Bsp::min_room, "min_room", "4", "The shortest side of a room.")
        .range(1, 1 << 20)
        .param(&Bsp::room_share, "room_share", "0.5", "A room spans at least this share of its leaf, padding allowing.")
        .range(0, 1)
        .param(&Bsp::loops, "loops", "0", "The chance that a split gets a second corridor, where one fits.")
        .range(0, 1)
        .param(&Bsp::floor, "floor", "floor", "The tile of rooms.")
        .param(&Bsp::corridor, "corridor", "The tile of corridors; `floor`, if left out.")
        .param(&Bsp::wall, "wall", "wall", "The tile of everything else.")
        .param(&Bsp::part, "area", "`[x, y, width, height]` to build in, leaving the rest; the whole map, if left out.")
        .length(4, 4);
  }

  void prepare(Setup& setup) {
    kernels::require_walkable(setup, floor);
    if (corridor) kernels::require_walkable(setup, *corridor);
    kernels::require_solid(setup, wall);
    const int least = min_room + 2 * padding;
    const std::string room =
        "a room of " + kernels::size_text(min_room, min_room) + " with padding " + std::to_string(padding);
    if (min_leaf < least) {
      setup.refuse(min_leaf, "a leaf of " + std::to_string(min_leaf) + " cannot hold " + room + "; raise min_leaf to " +
                                 std::to_string(least) + ", or lower min_room or padding");
    }
    if (setup.infinite()) return;
    area = part ? Rect((*part)[0], (*part)[1], (*part)[2], (*part)[3]) : setup.map();
    if (!setup.map().covers(area)) {
      setup.refuse(part, "the area must lie inside the map, which is " + kernels::size_text(setup.map()));
    } else if (area.width < least || area.height < least) {
      setup.refuse(part, kernels::size_text(area) + " is too small for " + room + "; the minimum is " +
                             kernels::size_text(least, least));
    }
  }

  void fill(Region& region) const {
    kernels::Workspace workspace(region);
    const kernels::RoomLayout layout = kernels::lay_out_bsp(workspace, *this, area, region.random());
    const Grid<Tile> out = region.out(terrain);
    if (area == out.rect() && out.stride() == Grid<Tile>::stride_for(area.width)) {
      std::fill_n(out.data(), out.stride() * area.height, wall);  // The slack between rows may be overwritten.
    } else {
      out.part(area).fill(wall);
    }
    kernels::carve_layout(layout, floor, corridor.value_or(floor), out);
    add_room_graph(region, rooms, workspace, layout, [](std::size_t, auto&) {});
    region.report(room_count, std::ssize(layout.rooms));
    region.report(loop_count, std::ssize(layout.corridors) + 1 - std::ssize(layout.rooms));
  }
};

LANDWEAVE_PASS(Bsp);

}  // namespace
}  // namespace landweave
