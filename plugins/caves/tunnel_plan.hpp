#pragma once

#include <landweave/kernels/labelling.hpp>
#include <optional>
#include <vector>

namespace landweave {

struct TunnelPlan {
  /// The middle lines of all tunnels, each with the region's cell at either end.
  std::pmr::vector<Point> cells;
  std::int64_t tunnels = 0;
  /// A cell of a region that no tunnel could join to the first.
  std::optional<Point> stranded;
};

/// The shortest set of tunnels that joins all regions, in time proportional to the area. Tunnels keep to `area`, which
/// covers the regions, and to the cells where `allowed` is not 0.
TunnelPlan plan_tunnels(kernels::Workspace& workspace, const kernels::Labelling& regions, const Rect& area,
                        const std::optional<Grid<const std::uint8_t>>& allowed, Random random);

}  // namespace landweave
