#include "regions.hpp"

#include <landweave/kernels/labelling.hpp>
#include <map>
#include <set>

namespace landweave::wfc {
namespace {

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

std::vector<Regions::Runs> Regions::survey() {
  kernels::Workspace workspace;
  const kernels::Labelling labelling(workspace, kernels::Bitmap(workspace, passable_, TileSet{1}));
  count_ = labelling.count();
  if (count_ <= 1) return {};
  labelling.paint(workspace, labels_);
  joined_ = kernels::Groups(labelling.count() + 1);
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
  kernels::Groups groups(after.count() + 1);
  std::map<Label, Label> part_at_region;
  for (const Point gate : gates_of(area, passable_.rect())) {
    if (passable_[gate] == 0) continue;
    const Label part = after.at(gate);
    Label& successor = successors[before.at(gate)];
    if (successor != 0 && successor != part) return false;
    successor = part;
    groups.join(part, part_at_region.try_emplace(at(gate), part).first->second);
  }

  std::set<Label> old_regions;
  before.each_run([&](const Rect& run, Label) { old_regions.insert(at(run.origin())); });
  std::int64_t gain = std::ssize(old_regions);
  for (Label part = 1; part <= after.count(); ++part) gain -= groups.find(part) == part ? 1 : 0;
  if (gain < least_gain) return false;

  const Label first_new = joined_.add(after.count()) - 1;
  for (Label part = 1; part <= after.count(); ++part) joined_.join(first_new + part, first_new + groups.find(part));
  for (const auto& [region, part] : part_at_region) joined_.join(region, first_new + part);
  passable_.copy_from(patch);
  labels_.part(area).fill(0);
  after.each_run([&](const Rect& run, Label part) { labels_.part(run).fill(first_new + part); });
  count_ -= gain;
  return true;
}

}  // namespace landweave::wfc
