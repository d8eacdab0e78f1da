#pragma once

#include <landweave/sdk/region.hpp>
#include <map>
#include <unordered_map>

#include "brief.hpp"

namespace landweave::wfc {

/// Some of the map as earlier passes left it, and what that asks of the slots.
class Site {
 public:
  /// One of the two grids covers `cells`: the tiles if the pass writes tiles, or else the ids.
  Site(const Brief& brief, const Region& region, const Rect& cells, Grid<const Tile> tiles,
       Grid<const std::uint32_t> ids);

  const Brief& brief() const { return brief_; }
  Domains& domains() { return domains_; }
  /// The brief's effort, ready to be cancelled.
  const Effort& effort() const { return effort_; }

  /// Whether earlier passes have any say.
  bool open() const { return !keeps_cells() && zones_.empty(); }
  Key key(Point cell) const { return tiles_.data() != nullptr ? tiles_[cell] : ids_[cell]; }
  /// Outside the user's `where:`.
  bool outside(Point cell) const { return inside_ && (*inside_)[cell] == 0; }
  bool kept(Point cell) const { return outside(cell) || brief_.fixed.holds(key(cell)); }

  /// The windows of the slots must lie in this site's cells, or off the map. The domains are pinned.
  Problem pose(const Rect& slots);
  /// Limits what the cells of a rectangle may show, wherever `applies(cell)`. The problem is in the map's slots.
  template <class Applies>
  void limit(Problem& problem, const Rect& cells, const Selection& allowed, Applies&& applies) {
    const Layout& layout = brief_.layout;
    const std::span<const Domain> limits = showing(allowed);
    const Rect within = cells.clipped(layout.cells_of(problem.rect.within(layout.slots)));
    layout.each_stretch(within, [&](Point slot, Point cell, Coord count) {
      for (; count > 0; --count, ++cell.x) {
        if (!applies(cell)) continue;
        Domain& domain = problem.domains[problem.index(slot)];
        const Point offset = cell - layout.corner_of(slot);
        domain = domains_.meet(domain, limits[static_cast<std::size_t>(offset.y * brief_.model.side + offset.x)]);
      }
    });
  }

 private:
  bool keeps_cells() const { return inside_ || !brief_.fixed.keys.empty(); }
  /// For each cell of a window, the states that show one of these symbols there.
  std::span<const Domain> showing(const Selection& allowed);
  /// All states if none has this key anywhere.
  Domain showing(Key key, Point offset);
  void respect_kept_cells(Problem& problem);

  const Brief& brief_;
  Domains domains_;
  Effort effort_;
  Domain any_, drawn_;
  Grid<const Tile> tiles_;
  Grid<const std::uint32_t> ids_;
  std::optional<Grid<const std::uint8_t>> inside_;
  std::vector<Grid<const std::uint8_t>> zones_;
  std::map<const Selection*, std::vector<Domain>> by_selection_;
  std::unordered_map<std::uint64_t, Domain> by_key_;
};

}  // namespace landweave::wfc
