#pragma once

#include <landweave/kernels/bsp.hpp>
#include <landweave/plugin.hpp>
#include <numeric>

namespace landweave {

/// Emits a layout as `room` and `door` features. `describe(index, properties)` may add to a room's properties.
/// Corridors that lie side by side, to make a wide one, follow each other in the layout.
template <class Describe>
void add_room_graph(Region& region, Adds port, kernels::Workspace& workspace, const kernels::RoomLayout& layout,
                    const Describe& describe) {
  const std::size_t count = layout.rooms.size();
  const std::span<FeatureId> ids = workspace.take<FeatureId>(count);
  for (std::size_t room = 0; room < count; ++room) ids[room] = region.upcoming_id(room);

  const auto each_edge = [&](const auto& visit) {
    for (std::size_t i = 0; i < layout.corridors.size(); ++i) {
      const auto [a, b] = layout.corridors[i].rooms;
      if (i > 0 && a == layout.corridors[i - 1].rooms[0] && b == layout.corridors[i - 1].rooms[1]) continue;
      visit(a, b);
      visit(b, a);
    }
  };
  // A counting sort, after which the neighbours of room r lie from first[r] to first[r + 1].
  const std::span<std::uint32_t> first = workspace.take<std::uint32_t>(count + 2, 0);
  each_edge([&](std::uint32_t room, std::uint32_t) { ++first[room + 2]; });
  std::partial_sum(first.begin(), first.end(), first.begin());
  const std::span<std::uint32_t> neighbours = workspace.take<std::uint32_t>(first.back());
  each_edge([&](std::uint32_t room, std::uint32_t other) { neighbours[first[room + 1]++] = other; });

  std::pmr::vector<Value> references(&workspace);
  std::pmr::vector<Value> properties(&workspace);
  for (std::size_t room = 0; room < count; ++room) {
    references.clear();
    for (std::uint32_t i = first[room]; i < first[room + 1]; ++i) references.emplace_back(ids[neighbours[i]]);
    properties.clear();
    properties.emplace_back("neighbours", Value::list(references));
    describe(room, properties);
    region.add(port, Feature::rectangle("room", layout.rooms[room]), properties);
  }
  // Doors are most of a level's features, and changing one costs far less than building the next.
  Feature door = Feature::point("door", {});
  std::array<Value, 2> ends{Value("room", FeatureId{}), Value("to", FeatureId{})};
  for (const kernels::Corridor& corridor : layout.corridors) {
    for (int end = 0; end < (corridor.doors[0] == corridor.doors[1] ? 1 : 2); ++end) {
      door.anchor = corridor.doors[end];
      door.bounds = Rect::of(corridor.doors[end]);
      for (const int i : {0, 1}) ends[i].as = Value(ids[corridor.rooms[end ^ i]]).as;
      region.add(port, door, ends);
    }
  }
}

}  // namespace landweave
