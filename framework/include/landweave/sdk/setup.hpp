#pragma once

#include <span>
#include <string>

#include "landweave/sdk/parameters.hpp"
#include "landweave/sdk/ports.hpp"

namespace landweave {

/// What a pass's `prepare` sees and decides, once for each pipeline. Its parameters are already set.
class Setup {
 public:
  Setup(lw_setup& setup, detail::Binder& binder) : setup_(setup), binder_(binder) {}

  /// Empty in an infinite world.
  Rect map() const { return setup_.map; }
  bool infinite() const { return map().empty(); }
  std::span<const lw_tile> palette() const { return {setup_.palette, setup_.tile_count}; }
  std::string name_of(Tile tile) const { return palette()[tile].name; }
  TileSet walkable() const {
    TileSet tiles;
    for (std::size_t i = 0; i < palette().size(); ++i) {
      if (palette()[i].walkable != 0) tiles.insert(static_cast<Tile>(i));
    }
    return tiles;
  }

  /// How many cells past its rectangle `fill` reads every input and evaluates expressions.
  void halo(int cells) {
    for (std::uint32_t i = 0; i < port_count_; ++i) setup_.ports[i].halo.fill = cells;
    expression_halo(cells);
  }
  /// The same for one port; `LW_UNREAD` if only `plan` reads it.
  template <class Cell, lw_access Access>
  void halo(Port<Cell, Access> port, int cells) {
    setup_.ports[port.index].halo.fill = cells;
  }
  void expression_halo(int cells) { setup_.expression_halo.fill = cells; }

  /// Has `plan` run once for each square of this side, or once for a whole finite map if it is 0. The plan's features
  /// may reach `spread` cells past their square.
  void plan_cells(Coord side, Coord spread, std::uint32_t rounds = 1) {
    setup_.reach = LW_PLANNED;
    setup_.plan_cell = side;
    setup_.spread = spread;
    setup_.plan_rounds = rounds;
  }
  /// Lets `plan` read a port, up to this many cells past its square.
  template <class Cell, lw_access Access>
  void plan_reads(Port<Cell, Access> port, int halo = 0) {
    setup_.ports[port.index].halo.plan = halo;
  }
  void plan_evaluates(int halo = 0) { setup_.expression_halo.plan = halo; }

  /// Overrides the declared reach. `plan` runs only for `LW_PLANNED`.
  void reach(lw_reach reach) { setup_.reach = reach; }
  /// How far a local pass's features extend past their anchors.
  void spread(Coord cells) { setup_.spread = cells; }
  /// Gives up a port that these parameters do not need.
  template <class Cell, lw_access Access>
  void drop(Port<Cell, Access>& port) {
    setup_.ports[port.index].used = 0;
    port.used = false;
  }
  /// A metric whose name depends on the parameters.
  Metric metric(const std::string& name, lw_combine combine = LW_SUM) {
    const lw_metric declared{name.c_str(), "", combine};
    return {setup_.host->add_metric(&setup_, &declared), combine};
  }

  /// Where a parameter, or any field or item within one, was written. It must be the bound object, not a copy.
  template <class Type>
  lw_place place_of(const Type& parameter) const {
    const auto found = binder_.places.find({&parameter, sizeof(Type)});
    return found == binder_.places.end() ? 0 : found->second;
  }
  /// The line number of a place, for a message that names a second one.
  static std::uint32_t line_of(lw_place place) { return static_cast<std::uint32_t>(place >> 24) & 0xffffffU; }

  /// Reports bad input. The pipeline then never runs; go on if more errors can be found.
  template <class Type>
  void refuse(const Type& parameter, const std::string& message) {
    refuse_at(place_of(parameter), message);
  }
  void refuse(const std::string& message) { refuse_at(0, message); }
  void refuse_at(lw_place place, const std::string& message) { binder_.refuse(place, message); }
  bool refused() const { return binder_.refused; }

  void log(const std::string& text, lw_log_level level = LW_LOG_DEBUG) const { setup_.host->log(level, text.c_str()); }

 private:
  template <class Pass>
  friend class Declaration;

  lw_setup& setup_;
  detail::Binder& binder_;
  std::uint32_t port_count_ = 0;
};

}  // namespace landweave
