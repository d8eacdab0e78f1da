#include <landweave/kernels/landmarks.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct BossFarthest : kernels::WalkingPass {
  Metric distance;
  std::string from, role;

  static void declare(Declaration<BossFarthest>& pass) {
    pass.named("boss_farthest", "No room takes more steps to enter, from the start, than the boss room.").guarantee();
    declare_ports(pass)
        .metric(&BossFarthest::distance, "distance", "The steps from the start into the boss room.")
        .param(&BossFarthest::from, "from", "start", "The kind of feature to measure from.")
        .param(&BossFarthest::role, "role", "boss", "The role of the room that must be farthest.");
  }

  void fill(Region& region) const {
    kernels::Workspace workspace(region);
    const kernels::Bitmap open = open_cells(region, workspace);
    const auto sources = locate(region, workspace, open, from);
    if (sources.empty()) return;

    // Boss rooms come first, so one of them wins a tie.
    std::pmr::vector<Rect> areas(&workspace);
    areas.reserve(rooms.used ? region.in(rooms).size() : 0);
    std::size_t bosses = 0;
    each_feature(region, [&](const Feature& feature) {
      if (!feature.is("room")) return;
      areas.push_back(feature.rect());
      if (feature["role"].text() == role) std::swap(areas[bosses++], areas.back());
    });
    if (bosses == 0) return region.fail("no room has the role " + kernels::in_quotes(role));

    const std::span<const std::int32_t> steps = kernels::walk_to(workspace, open, sources, areas);
    const auto boss = std::max_element(steps.begin(), steps.begin() + static_cast<std::ptrdiff_t>(bosses));
    const auto farthest = std::max_element(boss, steps.end());
    const auto corner = [&](auto room) { return areas[static_cast<std::size_t>(room - steps.begin())].origin(); };
    region.report(distance, *boss);
    if (*boss == kernels::kUnreached) {
      region.fail("no walk leads to the " + role + " room at " + to_text(corner(boss)), corner(boss));
    } else if (farthest != boss) {
      region.fail("the room at " + to_text(corner(farthest)) + " is " + kernels::count_text(*farthest, "step") +
                      " from the " + from + ", and the " + role + " room only " + std::to_string(*boss),
                  std::array{corner(farthest), corner(boss)});
    }
  }
};

LANDWEAVE_PASS(BossFarthest);

}  // namespace
}  // namespace landweave
