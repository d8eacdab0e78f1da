#include <landweave/kernels/landmarks.hpp>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Path : kernels::WalkingPass {
  Metric length;
  std::string from, to;
  int min;
  std::optional<int> max;

  static void declare(Declaration<Path>& pass) {
    pass.named("path", "A walk leads from one feature to another, and its length is within bounds.").guarantee();
    declare_ports(pass)
        .metric(&Path::length, "length", "The steps of the shortest walk.")
        .param(&Path::from, "from", "start", "A kind of feature, or a room's role.")
        .param(&Path::to, "to", "exit", "Likewise. Of several, the nearest counts.")
        .param(&Path::min, "min", "0", "The fewest steps allowed.")
        .range(0, 1 << 30)
        .param(&Path::max, "max", "The most steps allowed.")
        .range(0, 1 << 30);
  }

  void prepare(Setup& setup) {
    WalkingPass::prepare(setup);
    if (max && *max < min) setup.refuse(max, "max is below min, which is " + std::to_string(min));
  }

  void fill(Region& region) const {
    kernels::Workspace workspace(region);
    const kernels::Bitmap open = open_cells(region, workspace);
    const auto sources = locate(region, workspace, open, from);
    if (sources.empty()) return;
    const auto targets = locate(region, workspace, open, to);
    if (targets.empty()) return;

    const std::span<const std::int32_t> all = kernels::walk_to(workspace, open, sources, targets);
    // As an unsigned number, `kUnreached` is the greatest.
    const auto nearest = std::min_element(all.begin(), all.end(), std::less<std::uint32_t>());
    const std::int32_t steps = *nearest;
    region.report(length, steps);
    if (steps >= min && steps <= max.value_or(steps)) return;

    const Point goal = targets[static_cast<std::size_t>(nearest - all.begin())].origin();
    const std::string way = "from the " + from + " to the " + to + " at " + to_text(goal);
    if (steps == kernels::kUnreached) return region.fail("no walk leads " + way, goal);
    region.fail("the walk " + way + " takes " + kernels::count_text(steps, "step") +
                    (steps < min ? ", under the minimum of " + std::to_string(min)
                                 : ", over the maximum of " + std::to_string(*max)),
                goal);
  }
};

LANDWEAVE_PASS(Path);

}  // namespace
}  // namespace landweave
