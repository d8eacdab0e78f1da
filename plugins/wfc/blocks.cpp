#include "blocks.hpp"

#include <landweave/owned_grid.hpp>

namespace landweave::wfc {
namespace {

constexpr std::int64_t kBackgroundSteps = 200'000;
/// For each slot. A hard block is better solved in parts.
constexpr std::int64_t kBlockSteps = 100;
constexpr Coord kSmallestPart = 8;

/// Solves `inner` anew between the states around it. If that fails it tries overlapping parts, and what fails even then
/// stays as it was. Returns how many parts did.
std::int64_t redo(Site& site, const Problem& whole, const Rect& inner, Grid<State> states, Random random, int splits) {
  Problem problem = whole.part(inner.grown(1).clipped(whole.rect));
  problem.rect.each([&](Point slot) {
    if (inner.contains(slot) || states[slot] == Blocks::kUnsettled) return;
    problem.domains[problem.index(slot)] = Domains::only(states[slot]);
  });
  Effort effort = site.effort();
  effort.budget = std::min(effort.budget, kBlockSteps * inner.area());
  const Outcome outcome = solve(problem, site.domains(), random, effort);
  if (outcome.solved()) {
    states.part(inner).copy_from(Grid<const State>(outcome.states.data(), problem.rect.width, problem.rect));
    return 0;
  }
  if (splits == 0 || std::min(inner.width, inner.height) < 2 * kSmallestPart) return 1;

  std::int64_t failures = 0;
  const Coord width = inner.width * 3 / 5;
  const Coord height = inner.height * 3 / 5;
  Rect(0, 0, 2, 2).each([&](Point corner) {
    const Rect part(inner.x + corner.x * (inner.width - width), inner.y + corner.y * (inner.height - height), width,
                    height);
    failures += redo(site, whole, part, states, random.at(corner), splits - 1);
  });
  return failures;
}

}  // namespace

std::optional<Blocks> Blocks::with_background(const Brief& brief, Coord side, const std::vector<bool>& allowed) {
  const Model& model = brief.model;
  Domains domains(model);
  const Rect drawn(0, 0, model.stride, model.stride);
  const Domain candidates = domains.where([&](State state) {
    bool fits = model.weights[state] > 0;
    drawn.each([&](Point offset) { fits = fits && allowed[model.symbol_of(state, offset)]; });
    return fits;
  });

  std::optional<State> plain;
  each_member(domains.members(candidates), [&](State state) {
    if (!plain || model.weights[state] > model.weights[*plain]) {
      if (model.allows(state, kRight, state) && model.allows(state, kDown, state)) plain = state;
    }
  });
  if (plain) return Blocks(side, 1, {*plain});

  for (Coord period = 2; period <= kLongestPeriod; ++period) {
    const Problem torus({0, 0, period, period}, candidates, true);
    Outcome outcome = solve(torus, domains, Random(0), {Order::entropy, kBackgroundSteps});
    if (outcome.solved()) return Blocks(side, period, std::move(outcome.states));
  }
  return std::nullopt;
}

Problem Blocks::plain_block(Domains& domains) const {
  Problem problem({0, 0, side_ + 1, side_ + 1}, domains.drawn(), false);
  problem.rect.each([&](Point slot) {
    if (!problem.rect.grown(-1).contains(slot)) problem.domains[problem.index(slot)] = Domains::only(background(slot));
  });
  return problem;
}

Rect Blocks::block_at(const Layout& layout, const Region& region) const {
  const Point corner = layout.slot_of(region.rect().origin());
  const Coord offset = std::array<Coord, kRounds>{0, shift(), -shift()}[region.round()];
  const Rect block(corner.x + offset, corner.y + offset, side_, side_);
  if (layout.slots.empty()) return block;
  // There are no squares past the map, so the outermost blocks stretch to its edges.
  const Coord left = corner.x == 0 ? 0 : block.x;
  const Coord top = corner.y == 0 ? 0 : block.y;
  const Coord right = corner.x + side_ >= layout.slots.width ? layout.slots.width : block.right();
  const Coord bottom = corner.y + side_ >= layout.slots.height ? layout.slots.height : block.bottom();
  return Rect(left, top, right - left, bottom - top).clipped(layout.slots);
}

void Blocks::lay_background(Site& site, Grid<State> states) const {
  states.rect().each([&](Point slot) { states[slot] = background(slot); });
  const Problem around = site.pose(states.rect().grown(margin()).within(site.brief().layout.slots));
  const auto suits = [&](Point slot) {
    return site.domains().contains(around.domains[around.index(slot)], background(slot));
  };
  for (Coord y = around.rect.y; y < around.rect.bottom(); ++y) {
    for (Coord x = around.rect.x; x < around.rect.right(); ++x) {
      const Coord first = x;
      while (x < around.rect.right() && !suits({x, y})) ++x;
      if (x > first) states.part(Rect(first, y, x - first, 1).grown(margin())).fill(kUnsettled);
    }
  }
}

void Blocks::plan(Site& site, Region& region, Plans port) const {
  const Layout& layout = site.brief().layout;
  const Rect block = block_at(layout, region);
  if (block.empty()) return;
  const Rect framed = Rect(block.x, block.y, block.width + 1, block.height + 1).within(layout.slots);
  const OwnedGrid<State> states(framed);
  if (region.round() == 0) {
    lay_background(site, states);
  } else {
    for (const Feature& earlier : region.in(port)) states.copy_from(states_of(earlier));
  }

  // At the edge of a finite map there is no neighbour to keep apart.
  const Coord left = block.x + (!layout.slots.empty() && block.x == 0 ? 0 : 1);
  const Coord top = block.y + (!layout.slots.empty() && block.y == 0 ? 0 : 1);
  const Rect inner(left, top, block.right() - left, block.bottom() - top);
  std::int64_t failures = 0;
  if (!inner.empty()) {
    const Problem problem = site.pose(framed);
    failures = redo(site, problem, inner, states, region.random().child(region.round()).at(block.origin()), 2);
    // Two blocks that meet at an unsettled slot know nothing of each other, so both leave room for a later one.
    const OwnedGrid<State> solved(framed);
    solved.copy_from(states);
    framed.each([&](Point slot) {
      if (inner.contains(slot) || solved[slot] != kUnsettled) return;
      states.part(Rect::of(slot).grown(margin()).clipped(inner)).fill(kUnsettled);
    });
  }

  std::vector<State> own;
  own.reserve(static_cast<std::size_t>(block.area()));
  block.each([&](Point slot) { own.push_back(states[slot]); });
  const std::span<const Rect> slots(&block, 1);
  region.add(port, Feature::rectangle("block", layout.cells_of(block)),
             {{"slots", Value::bytes(slots)}, {"states", Value::bytes(std::span<const State>(own))}});
  if (failures > 0) {
    region.log("wfc: in round " + std::to_string(region.round() + 1) + ", " + std::to_string(failures) +
                   " parts of the block at " + to_text(layout.corner_of(block.origin())) + " stay as they were",
               LW_LOG_INFO);
  }
}

Grid<const State> Blocks::states_of(const Feature& block) {
  const Rect slots = block["slots"].data<Rect>()[0];
  return {block["states"].data<State>().data(), slots.width, slots};
}

}  // namespace landweave::wfc
