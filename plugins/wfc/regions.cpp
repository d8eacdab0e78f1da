#include "regions.hpp"

#include <landweave/kernels/labelling.hpp>
#include <map>
#include <numeric>
#include <set>

namespace landweave::wfc {
namespace {

std::uint32_t root_in(std::vector<std::uint32_t>& parents, std::uint32_t member) {
  while (parents[member] != member) member = parents[member] = parents[parents[member]];
  return member;
}

std::vector<std::uint32_t> separate_sets(std::size_t count) {
  std::vector<std::uint32_t> parents(count);
  std::iota(parents.begin(), parents.end(), 0);
  return parents;
}

/// The cells of an area through which a region can leave it.
std::vector<Point> gates_of(const Rect& area, const Rect& map) {
  std::vector<Point> gates;
  const auto add = [&](Point cell) { gates.push_back(cell); };
  if (area.y > map.y) Rect(area.x, area.y, area.width, 1).each(add);
  if (area.bottom() < map.bottom()) Rect(area.x, area.bottom() - 1, area.width, 1).each(add);
  if (area.x > map.x) Rect(area.x, area.y, 1, area.height).each(add);
  if (area.right() < map.right()) Rect(area.right() - 1, area.y, 1, area.height).each(add);
  return gates;
}

}  // namespace

Regions::Label Regions::root(Label label) { return root_in(parents_, label); }

std::vector<Regions::Runs> Regions::survey() {
  kernels::Workspace workspace;
  const kernels::Labelling labelling(workspace, kernels::Bitmap(workspace, passable_, TileSet{1}));
  count_ = labelling.count();
  if (count_ <= 1) return {};
  labelling.paint(workspace, labels_);
  parents_ = separate_sets(labelling.count() + 1);
  largest_ = labelling.largest(workspace);
  std::vector<Runs> strays(labelling.count());
  labelling.each_run([&](const Rect& run, Label label) {
    if (label != largest_) strays[label - 1].push_back(run);
  });
  strays.erase(strays.begin() + largest_ - 1);
  return strays;
}

bool Regions::replace(Grid<const Tile> patch, Coord margin, int least_gain) {
  const Rect area = patch.rect().grown(margin).clipped(passable_.rect());
  const OwnedGrid<Tile> changed(area);
  changed.copy_from(passable_);
  changed.copy_from(patch);
  kernels::Workspace workspace;
  const kernels::Labelling before(workspace, kernels::Bitmap(workspace, passable_.part(area), TileSet{1}));
  const kernels::Labelling after(workspace, kernels::Bitmap(workspace, changed, TileSet{1}));

  // New parts that lead to one region of the map are one region.
  std::vector<Label> successors(before.count() + 1);
  std::vector<Label> groups = separate_sets(after.count() + 1);
  std::map<Label, Label> part_at_region;
  for (const Point gate : gates_of(area, passable_.rect())) {
    if (passable_[gate] == 0) continue;
    const Label part = after.at(gate);
    Label& successor = successors[before.at(gate)];
    if (successor != 0 && successor != part) return false;
    successor = part;
    const Label group = root_in(groups, part_at_region.try_emplace(at(gate), part).first->second);
    groups[root_in(groups, part)] = group;
  }

  std::set<Label> old_regions;
  before.each_run([&](const Rect& run, Label) { old_regions.insert(at(run.origin())); });
  std::int64_t gain = std::ssize(old_regions);
  for (Label part = 1; part <= after.count(); ++part) gain -= groups[part] == part ? 1 : 0;
  if (gain < least_gain) return false;

  const auto first_new = static_cast<Label>(parents_.size()) - 1;
  for (Label part = 1; part <= after.count(); ++part) parents_.push_back(first_new + root_in(groups, part));
  for (const auto& [region, part] : part_at_region) parents_[region] = first_new + part;
  passable_.copy_from(patch);
  labels_.part(area).fill(0);
  after.each_run([&](const Rect& run, Label part) { labels_.part(run).fill(first_new + part); });
  count_ -= gain;
  return true;
}

}  // namespace landweave::wfc
