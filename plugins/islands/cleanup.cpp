#include <landweave/kernels/stencils.hpp>

#include "plugins/islands/shore.hpp"

namespace landweave {
namespace {

/// Finds the patches of land that have at most some number of cells.
class IsletFinder {
 public:
  IsletFinder(const Region& region, Grid<const Tile> tiles, const TileSet& land, std::size_t most)
      : tiles_(tiles),
        land_(land),
        most_(most),
        inside_(tiles.rect().within(region.map())),
        seen_(region.scratch<std::uint8_t>(tiles.rect())) {}

  /// The cells of the patch if it is an islet, and new; otherwise none.
  std::span<const Point> from(Point start) {
    if (!cleared_) seen_.fill(kUnseen);
    cleared_ = true;
    if (seen_[start] != kUnseen) return {};
    cells_.assign(1, start);
    seen_[start] = kCurrent;
    bool large = false;
    for (std::size_t i = 0; i < cells_.size() && !large; ++i) {
      // A patch that reaches the rim of the halo is either too large or too far away to matter.
      large = !tiles_.rect().grown(-1).contains(cells_[i]) || spread(cells_[i]) || cells_.size() > most_;
    }
    for (const Point cell : cells_) seen_[cell] = kSettled;
    return large ? std::span<const Point>() : cells_;
  }

 private:
  static constexpr std::uint8_t kUnseen = 0, kCurrent = 1, kSettled = 2;

  /// True on meeting an earlier search, which can only have been of a large patch.
  bool spread(Point cell) {
    for (const Point step : kSteps) {
      const Point next = cell + step;
      if (!inside_.contains(next) || !land_.contains(tiles_[next]) || seen_[next] == kCurrent) continue;
      if (seen_[next] == kSettled) return true;
      seen_[next] = kCurrent;
      cells_.push_back(next);
    }
    return false;
  }

  Grid<const Tile> tiles_;
  const TileSet& land_;
  std::size_t most_;
  Rect inside_;
  Grid<std::uint8_t> seen_;
  bool cleared_ = false;
  std::vector<Point> cells_;
};

struct Cleanup {
  Filters<Tile> terrain;
  Metric removed;
  Tile water, buffer;
  int islet;
  TileSet land;

  static void declare(Declaration<Cleanup>& pass) {
    pass.named("cleanup", "Sinks stray islets and absorbs isolated tiles, and keeps the shoreline right.")
        .port(&Cleanup::terrain, "terrain", "The tiles to tidy.")
        .metric(&Cleanup::removed, "changed", "How many cells it changed.")
        .param(&Cleanup::water, "water", "water", "What an islet sinks into. Every other tile is land.")
        .param(&Cleanup::buffer, "buffer", "sand",
               "The shore's tile: the only one that a cell beside water may become.")
        .param(&Cleanup::islet, "islet", "6", "Patches of land with up to this many cells sink.")
        .range(0, 256);
  }

  void prepare(Setup& setup) {
    land = tiles_outside({water});
    setup.halo(islet + 1);
  }

  /// What an isolated cell becomes: its commonest neighbour, unless that would put higher ground beside water.
  Tile absorbed(Grid<const Tile> in, Point cell) const {
    std::array<Tile, 4> near{};
    std::transform(kSteps.begin(), kSteps.end(), near.begin(), [&](Point step) { return in[cell + step]; });
    bool coastal = false;
    Rect::of(cell).grown(1).each([&](Point other) { coastal |= other != cell && in[other] == water; });
    const auto votes = [&](Tile tile) { return std::count(near.begin(), near.end(), tile); };
    if (coastal) return in[cell] == water || votes(water) == 4 ? water : buffer;
    return *std::max_element(near.begin(), near.end(), [&](Tile a, Tile b) { return votes(a) < votes(b); });
  }

  void fill(Region& region) const {
    const Grid<const Tile> in = region.in(terrain);
    const Grid<Tile> out = region.out(terrain);
    out.copy_from(in);
    const Rect searched = region.rect().grown(islet).within(region.map());
    const std::vector<Rect> parts = kernels::varied_parts(in, searched, 1);
    const auto change = [&](Point cell, Tile tile) {
      if (region.owned().contains(cell))
        region.report(removed, (tile != in[cell] ? 1 : 0) - (out[cell] != in[cell] ? 1 : 0));
      out[cell] = tile;
    };

    const Grid<std::uint8_t> mask = region.scratch<std::uint8_t>(searched);
    for (const Rect& part : parts) {
      kernels::mask_isolated(in, mask.part(part));
      kernels::each_chosen(mask.part(part.clipped(region.rect())),
                           [&](Point cell) { change(cell, absorbed(in, cell)); });
    }
    if (islet == 0) return;

    IsletFinder finder(region, in, land, static_cast<std::size_t>(islet));
    const auto sink = [&](Point corner) {
      for (const Point cell : finder.from(corner)) {
        if (region.rect().contains(cell)) change(cell, water);
      }
    };
    for (const Rect& part : parts) {
      kernels::mask_corners(in, land, mask.part(part));
      kernels::each_chosen(mask.part(part), sink);
    }
    // What lies past the map may hide the corner of a patch on its first row or column.
    for (const Rect& rim : {Rect(0, 0, region.map().width, 1), Rect(0, 0, 1, region.map().height)}) {
      rim.clipped(searched).each([&](Point cell) {
        if (land.contains(in[cell])) sink(cell);
      });
    }
  }
};

LANDWEAVE_PASS(Cleanup);

}  // namespace
}  // namespace landweave
