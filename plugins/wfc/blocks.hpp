#pragma once

#include <landweave/sdk/setup.hpp>

#include "site.hpp"

namespace landweave::wfc {

/// Solves a map of any size in blocks that do not wait for each other.
///
/// The map starts as a repeating background that obeys the rules. In each round every block is solved anew inside its
/// first row and column, which stay, and so part it from its neighbours. Each round shifts the blocks by a third, so
/// after three no row or column of the background is left.
class Blocks {
 public:
  static constexpr std::uint32_t kRounds = 3;
  /// In a slot that the background does not suit, until a block settles it.
  static constexpr State kUnsettled = ~State{0};

  /// The background shows only the `allowed` symbols. Nothing if the rules have none.
  static std::optional<Blocks> with_background(const Brief& brief, Coord side, const std::vector<bool>& allowed);
  static constexpr Coord kLongestPeriod = 8;

  /// In slots: the side of a block, how far it is shifted, and how far past its square it reads.
  Coord side() const { return side_; }
  Coord shift() const { return side_ / 3; }
  Coord reach() const { return shift() + 1; }

  /// A block in the background, with nothing else asked of it.
  Problem plain_block(Domains& domains) const;

  /// Adds this round's block for the region's square to the plan.
  void plan(Site& site, Region& region, Plans port) const;
  /// The states that one feature of the plan holds.
  static Grid<const State> states_of(const Feature& block);

 private:
  Blocks(Coord side, Coord period, std::vector<State> background)
      : side_(side), period_(period), background_(std::move(background)) {}

  State background(Point slot) const {
    if (period_ == 1) return background_[0];
    return background_[static_cast<std::size_t>(floor_mod(slot.y, period_) * period_ + floor_mod(slot.x, period_))];
  }
  /// How much room the solver is left around an unsettled slot. Such room may not reach the next round's blocks' edges.
  Coord margin() const { return side_ / 6 - 1; }
  Rect block_at(const Layout& layout, const Region& region) const;
  void lay_background(Site& site, Grid<State> states) const;

  Coord side_, period_;
  std::vector<State> background_;
};

}  // namespace landweave::wfc
