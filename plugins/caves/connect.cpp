#include <landweave/kernels/checks.hpp>
#include <landweave/plugin.hpp>

#include "tunnel_plan.hpp"

namespace landweave {
namespace {

struct Connect {
  Modifies<Tile> terrain;
  Metric tunnels, carved, dropped;
  Tile tile;
  int width;
  std::int64_t min_size;
  std::optional<Tile> filler;
  bool join;
  TileSet walkable;

  using Mask = std::optional<Grid<const std::uint8_t>>;

  static void declare(Declaration<Connect>& pass) {
    pass.named("connect", "Joins all walkable regions by the shortest tunnels, and can drop the small ones first.")
        .global()
        .port(&Connect::terrain, "terrain", "Tunnels keep within the bounds of what is walkable, so a border stays.")
        .metric(&Connect::tunnels, "tunnels", "The number of tunnels.")
        .metric(&Connect::carved, "carved", "The cells that they opened.")
        .metric(&Connect::dropped, "dropped", "The regions that were filled in.")
        .param(&Connect::tile, "tile", "floor", "The tile that it carves with.")
        .param(&Connect::width, "width", "1", "The width of a tunnel.")
        .range(1, 64)
        .param(&Connect::min_size, "min_size", "0", "Regions with fewer cells are filled in. The largest always stays.")
        .range(0, 0x1p40)
        .param(&Connect::filler, "filler", "The tile that fills them; the first that is not walkable, if left out.")
        .param(&Connect::join, "join", "true", "With false, it only drops regions and digs no tunnel.");
  }

  void prepare(Setup& setup) {
    walkable = setup.walkable();
    kernels::require_walkable(setup, tile);
    if (filler) kernels::require_solid(setup, *filler);
    for (std::size_t i = 0; !filler && i < setup.palette().size(); ++i) {
      if (!walkable.contains(static_cast<Tile>(i))) filler = static_cast<Tile>(i);
    }
    if (!filler) setup.refuse("every tile is walkable, so nothing can come apart; give walls \"walkable: false\"");
    if (!join && min_size < 2)
      setup.refuse(join, "without tunnels and without a min_size above 1, this pass does nothing");
    if (const Rect map = setup.map();
        join && width > 1 && !map.empty() && std::min(map.width, map.height) < width + 2) {
      setup.refuse(width, "a tunnel " + std::to_string(width) + " wide does not fit between the sides of a map of " +
                              kernels::size_text(map) + "; the minimum size is " +
                              kernels::size_text(width + 2, width + 2));
    }
  }

  /// Fills the small regions in, and takes them out of the set. A region that `where:` protects in part stays whole.
  void drop_small(Region& region, kernels::Workspace& workspace, const kernels::Bitmap& open,
                  const Mask& allowed) const {
    const kernels::Bitmap before = open.copy(workspace);
    const kernels::Labelling regions(workspace, before);
    if (regions.count() < 2) return;
    const std::span<std::uint32_t> sizes = regions.sizes(workspace);
    const std::span<bool> drops = workspace.take<bool>(sizes.size());
    std::transform(sizes.begin(), sizes.end(), drops.begin(), [&](std::uint32_t size) { return size < min_size; });
    drops[0] = drops[static_cast<std::size_t>(std::max_element(sizes.begin(), sizes.end()) - sizes.begin())] = false;
    if (allowed) {
      regions.each_run([&](const Rect& run, std::uint32_t label) {
        run.each([&](Point cell) { drops[label] = drops[label] && (*allowed)[cell] != 0; });
      });
    }
    const Grid<Tile> out = region.out(terrain);
    regions.each_run([&](const Rect& run, std::uint32_t label) {
      if (!drops[label]) return;
      out.part(run).fill(*filler);
      open.assign(run, false);
    });
    region.report(dropped, std::count(drops.begin(), drops.end(), true));
  }

  /// The bounds of the walkable cells, widened off the map's rim if a tunnel would not fit in them.
  Rect digging_area(const kernels::Bitmap& open) const {
    Rect area = open.bounds();
    const auto widen = [&](Coord& start, Coord& extent, Coord limit) {
      if (extent >= width) return;
      start = std::min(start, limit - 1 - width + (start + extent == limit ? 1 : 0));
      extent = width;
    };
    widen(area.x, area.width, open.rect().width);
    widen(area.y, area.height, open.rect().height);
    return area;
  }

  void fill(Region& region) const {
    kernels::Workspace workspace(region);
    const Grid<Tile> out = region.out(terrain);
    const kernels::Bitmap open(workspace, out, walkable);
    const Mask allowed = region.where() ? Mask(region.test(*region.where(), region.rect())) : std::nullopt;
    if (min_size > 1) drop_small(region, workspace, open, allowed);
    if (!join) return;
    const kernels::Labelling regions(workspace, open);
    if (regions.count() < 2) return;

    const Rect area = digging_area(open);
    const TunnelPlan plan = plan_tunnels(workspace, regions, area, allowed, region.random());
    if (plan.stranded) {
      return region.fail("\"where\" leaves no way for a tunnel to the region at " + to_text(*plan.stranded),
                         *plan.stranded);
    }

    // The brush works outwards from the middle line and stops at what `where:` protects, so it opens no new pocket.
    std::int64_t opened = 0;
    const auto carve = [&](Point cell) {
      if (allowed && (*allowed)[cell] == 0) return false;
      if (!walkable.contains(out[cell])) out[cell] = tile, ++opened;
      return true;
    };
    for (const Point middle : plan.cells) {
      const Rect brush{std::clamp(middle.x - width / 2, area.x, area.right() - width),
                       std::clamp(middle.y - width / 2, area.y, area.bottom() - width), width, width};
      const auto carve_row = [&](Coord y) {
        if (!carve({middle.x, y})) return false;
        for (Coord x = middle.x - 1; x >= brush.x && carve({x, y});) --x;
        for (Coord x = middle.x + 1; x < brush.right() && carve({x, y});) ++x;
        return true;
      };
      for (Coord y = middle.y; y >= brush.y && carve_row(y);) --y;
      for (Coord y = middle.y + 1; y < brush.bottom() && carve_row(y);) ++y;
    }
    region.report(tunnels, plan.tunnels);
    region.report(carved, opened);
  }
};

LANDWEAVE_PASS(Connect);

}  // namespace
}  // namespace landweave
