#include "site.hpp"

namespace landweave::wfc {

Site::Site(const Brief& brief, const Region& region, const Rect& cells, Grid<const Tile> tiles,
           Grid<const std::uint32_t> ids)
    : brief_(brief),
      domains_(brief.model),
      effort_(brief.effort),
      any_(domains_.where([](State) { return true; })),
      drawn_(domains_.drawn()),
      tiles_(tiles),
      ids_(ids) {
  effort_.cancelled = [&region] { return region.cancelled(); };
  if (const std::optional<Condition> where = region.where()) inside_ = region.test(*where, cells);
  for (const Brief::Zone& zone : brief.zones) zones_.push_back(region.test(zone.when, cells));
}

std::span<const Domain> Site::showing(const Selection& allowed) {
  const Model& model = brief_.model;
  std::vector<Domain>& limits = by_selection_[&allowed];
  if (limits.empty()) {
    Rect(0, 0, model.side, model.side).each([&](Point offset) {
      limits.push_back(domains_.where([&](State state) { return allowed.symbols[model.symbol_of(state, offset)]; }));
    });
  }
  return limits;
}

Domain Site::showing(Key key, Point offset) {
  const Model& model = brief_.model;
  const auto [entry, fresh] = by_key_.try_emplace(std::uint64_t{key} << 32 | (offset.y * model.side + offset.x), any_);
  if (fresh && std::find(brief_.keys.begin(), brief_.keys.end(), key) != brief_.keys.end()) {
    entry->second = domains_.where([&](State state) { return brief_.keys[model.symbol_of(state, offset)] == key; });
  }
  return entry->second;
}

void Site::respect_kept_cells(Problem& problem) {
  const Layout& layout = brief_.layout;
  const Rect window(0, 0, brief_.model.side, brief_.model.side);
  std::vector<bool> left_alone(problem.domains.size());
  problem.rect.each([&](Point slot) {
    const Point corner = layout.corner_of(slot);
    Domain domain = kept(corner) ? any_ : drawn_;
    bool all_outside = true;
    bool known = false;
    window.each([&](Point offset) {
      Point cell = corner + offset;
      if (layout.periodic) cell = {cell.x % layout.map.width, cell.y % layout.map.height};
      if (!layout.map.empty() && !layout.map.contains(cell)) return;
      all_outside = all_outside && outside(cell);
      if (!kept(cell)) return;
      const Domain matching = showing(key(cell), offset);
      known = known || matching != any_;
      domain = domains_.meet(domain, matching);
    });
    // Cells outside `where` are not ours to answer for. They bind their neighbours as far as the rules know them.
    if (all_outside && (!known || domain == Domains::kEmpty || brief_.model.overlapping())) {
      domain = any_;
      for (int direction = 0; direction < 4; ++direction) problem.cut(slot, direction);
    }
    problem.domains[problem.index(slot)] = domain;
    left_alone[problem.index(slot)] = all_outside;
  });
  problem.rect.each([&](Point slot) {
    for (const int direction : {kRight, kDown}) {
      if (left_alone[problem.index(slot)] && left_alone[problem.index(problem.wrapped(slot + kSteps[direction]))]) {
        problem.cut(slot, direction);
      }
    }
  });
}

Problem Site::pose(const Rect& slots) {
  const Rect map = brief_.layout.map;
  Problem problem(slots, drawn_, brief_.layout.periodic);
  if (keeps_cells()) respect_kept_cells(problem);

  const std::array<Rect, 4> edges{{{0, 0, map.width, 1},
                                   {map.width - 1, 0, 1, map.height},
                                   {0, map.height - 1, map.width, 1},
                                   {0, 0, 1, map.height}}};
  for (int direction = 0; direction < 4; ++direction) {
    if (!brief_.border[direction]) continue;
    limit(problem, edges[direction], *brief_.border[direction], [&](Point cell) { return !kept(cell); });
  }
  for (std::size_t i = 0; i < zones_.size(); ++i) {
    limit(problem, zones_[i].rect(), brief_.zones[i].allowed, [&, zone = zones_[i], keeps = keeps_cells()](Point cell) {
      return zone[cell] != 0 && !(keeps && kept(cell));
    });
  }
  for (const Domain domain : problem.domains) domains_.pin(domain);
  return problem;
}

}  // namespace landweave::wfc
