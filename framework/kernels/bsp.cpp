#include "landweave/kernels/bsp.hpp"

#include <cstring>

namespace landweave::kernels {
namespace {

/// A corridor joins rooms in neighbouring leaves, and stays inside those two, a cell away from their other edges. It
/// leaves one room straight, and may turn once in the other's leaf. Each leaf records which of the strips beside its
/// room and which of the corners are taken, so corridors keep apart without any look at the map.
class Partition {
 public:
  Partition(Workspace& workspace, const BspSettings& settings, const Rect& area, Random random)
      : settings_(settings),
        aspect_(static_cast<Coord>(settings.aspect * kOne)),
        room_share_(static_cast<Coord>(settings.room_share * kOne)),
        origin_(area.origin()),
        random_(random) {
    const auto most_rooms = static_cast<std::size_t>(std::max<Coord>(1, area.width / settings.min_leaf) *
                                                     std::max<Coord>(1, area.height / settings.min_leaf));
    nodes_ = workspace.take<Node>(2 * most_rooms).data();
    rooms_ = workspace.take<Rect>(most_rooms).data();
    corridors_ = workspace.take<Corridor>(2 * most_rooms).data();
    nodes_[0].low = {0, 0};
    nodes_[0].high = {static_cast<int>(area.width), static_cast<int>(area.height)};
    grow(nodes_[0], 0, false);
  }

  RoomLayout layout() const { return {{rooms_, used_.rooms}, {corridors_, used_.corridors}}; }

 private:
  using Pair = std::array<int, 2>;  ///< x and y, so that an axis is an index and not a branch.
  struct Node {
    Pair low, high;
    std::uint32_t children;  ///< The first of two; 0 in a leaf.
    int axis, cut;
    Pair room_low, room_high;
    std::uint32_t room;
    unsigned taken;
  };
  struct Used {
    std::uint32_t nodes = 1, rooms = 0, corridors = 0;
  };
  static constexpr Coord kOne = 1 << 16;

  // The bits of `taken`. An end is 0 for the low side of an axis and 1 for the high one.
  static constexpr unsigned door_in(int axis, int end) { return 1U << (2 * axis + end); }
  static constexpr unsigned turn_in(int axis, int end) { return 16U << (2 * axis + end); }
  static constexpr unsigned corner(int axis, int end, int other_end) {
    return 256U << (end << axis | other_end << (1 - axis));
  }

  int between(int low, int high) {
    return low + static_cast<int>(random_.below(static_cast<unsigned>(high - low + 1)));
  }

  /// With `plain`, rooms fill their leaves, so the first two along any cut face each other and a corridor is certain.
  void grow(Node& node, int depth, bool plain) {
    const Pair size{node.high[0] - node.low[0], node.high[1] - node.low[1]};
    const int least = settings_.min_leaf;
    if (std::max(size[0], size[1]) < 2 * least || depth >= settings_.max_depth) return furnish(node, size, plain);

    const int longer = size[1] > size[0] ? 1 : 0;
    const int shorter = size[1 - longer];
    const int most = size[longer];
    const bool free = (shorter >= 2 * least) & (most * kOne <= shorter * aspect_);
    node.axis = longer ^ (static_cast<int>(free) & static_cast<int>(random_.next() >> 63));
    // Cuts keep to the middle half, which bounds the depth on a huge map.
    const int margin = std::max(least, size[node.axis] / 4);
    node.cut = node.low[node.axis] + between(margin, size[node.axis] - margin);

    const Used before = used_;
    for (int round = 0;; ++round, used_ = before) {
      constexpr int kRounds = 3;
      plain |= round == kRounds;
      node.children = used_.nodes;
      used_.nodes += 2;
      Node* halves = nodes_ + node.children;
      for (const int half : {0, 1}) {
        halves[half].low = node.low;
        halves[half].high = node.high;
      }
      halves[0].high[node.axis] = halves[1].low[node.axis] = node.cut;
      grow(halves[0], depth + 1, plain);
      grow(halves[1], depth + 1, plain);
      if (plain) {
        const int line = node.low[1 - node.axis] + settings_.padding;
        dig(node.axis, 0, leaf_at(node, 0, line), leaf_at(node, 1, line), line);
        return;
      }
      if (join(node, nullptr)) break;
    }
    if (settings_.loops > 0 && used_.rooms - before.rooms > 2 && random_.chance(settings_.loops)) {
      join(node, &corridors_[used_.corridors - 1]);
    }
  }

  void furnish(Node& leaf, const Pair& size, bool plain) {
    for (const int axis : {0, 1}) {
      const int most = size[axis] - 2 * settings_.padding;
      const int share = static_cast<int>(size[axis] * room_share_ / kOne);
      const int extent = between(plain ? most : std::min(most, std::max(settings_.min_room, share)), most);
      leaf.room_low[axis] = leaf.low[axis] + settings_.padding + between(0, most - extent);
      leaf.room_high[axis] = leaf.room_low[axis] + extent;
    }
    leaf.children = 0;
    leaf.taken = 0;
    leaf.room = used_.rooms++;
    rooms_[leaf.room] = {origin_.x + leaf.room_low[0], origin_.y + leaf.room_low[1],
                         leaf.room_high[0] - leaf.room_low[0], leaf.room_high[1] - leaf.room_low[1]};
  }

  /// The leaf in one half of a split that touches the cut at `line`.
  Node& leaf_at(const Node& split, int half, int line) const {
    Pair cell;
    cell[split.axis] = split.cut - 1 + half;
    cell[1 - split.axis] = line;
    Node* node = nodes_ + split.children + half;
    while (node->children != 0) node = nodes_ + node->children + (cell[node->axis] >= node->cut ? 1 : 0);
    return *node;
  }

  /// Tries random places along the cut for a corridor between other rooms than those of `earlier`.
  bool join(const Node& split, const Corridor* earlier) {
    const int along = 1 - split.axis;
    for (int tries = earlier == nullptr ? 24 : 8; tries > 0; --tries) {
      const int half = static_cast<int>(random_.next() >> 63);
      Node& from = leaf_at(split, half, between(split.low[along], split.high[along] - 1));
      const int line = off_corners(from, along);
      Node& to = leaf_at(split, 1 - half, line);
      if (earlier != nullptr && std::minmax(from.room, to.room) == std::minmax(earlier->rooms[0], earlier->rooms[1])) {
        continue;
      }
      if (dig(split.axis, half, from, to, line)) return true;
    }
    return false;
  }

  /// A place for a door along a wall of the leaf's room.
  int off_corners(const Node& leaf, int axis) {
    const int inset = leaf.room_high[axis] - leaf.room_low[axis] > 2 ? 1 : 0;
    return between(leaf.room_low[axis] + inset, leaf.room_high[axis] - 1 - inset);
  }

  /// Leaves the room of `from`, which lies in `half`, along `axis` at `line`. False if the way is not free.
  bool dig(int axis, int half, Node& from, Node& to, int line) {
    const int along = 1 - axis;
    const int past = line >= to.room_high[along] ? 1 : 0;
    const bool turns = (line < to.room_low[along]) | (past != 0);
    const int wall = past != 0 ? to.room_high[along] : to.room_low[along] - 1;
    const unsigned needs = turns ? door_in(along, past) | corner(axis, half, past) : turn_in(axis, half);
    const int rim = past != 0 ? to.high[along] - 1 : to.low[along];
    const bool cramped = (line == wall) | (line == rim);
    if (cramped | (((to.taken & needs) | (from.taken & turn_in(axis, 1 - half))) != 0)) return false;
    from.taken |= door_in(axis, 1 - half);
    to.taken |= turns ? needs | turn_in(along, past) : door_in(axis, half);

    const int leaving = half != 0 ? from.room_low[axis] - 1 : from.room_high[axis];
    const int facing = half != 0 ? to.room_high[axis] : to.room_low[axis] - 1;
    const int sideways = off_corners(to, axis);
    const int arriving = turns ? sideways : facing;
    const auto place = [&](int across, int beside) {
      Pair cell;
      cell[axis] = across;
      cell[along] = beside;
      return origin_ + Point{cell[0], cell[1]};
    };
    corridors_[used_.corridors++] = {
        {from.room, to.room}, {place(leaving, line), place(arriving, turns ? wall : line)}, place(arriving, line)};
    return true;
  }

  BspSettings settings_;
  Coord aspect_, room_share_;  ///< In units of 1 / kOne.
  Point origin_;
  Random random_;
  Node* nodes_;
  Rect* rooms_;
  Corridor* corridors_;
  Used used_;
};

/// Two stores of a fixed size, which may overlap, cover a short row several times faster than a call of `memset`.
template <std::size_t Bytes>
void carve_narrow_room(const Rect& room, Tile tile, Grid<Tile> out) {
  std::array<Tile, Bytes> tiles;
  tiles.fill(tile);
  Tile* row = &out[room.origin()];
  for (Coord left = room.height, last = room.width - Coord{Bytes}; left > 0; --left, row += out.stride()) {
    std::memcpy(row, tiles.data(), Bytes);
    std::memcpy(row + last, tiles.data(), Bytes);
  }
}

}  // namespace

RoomLayout lay_out_bsp(Workspace& workspace, const BspSettings& settings, const Rect& area, Random random) {
  return Partition(workspace, settings, area, random).layout();
}

void carve_layout(const RoomLayout& layout, Tile floor, Tile corridor, Grid<Tile> out) {
  for (const Rect& room : layout.rooms) {
    if (room.width < 4 || room.width > 32) {
      out.part(room).fill(floor);
    } else if (room.width <= 8) {
      carve_narrow_room<4>(room, floor, out);
    } else if (room.width <= 16) {
      carve_narrow_room<8>(room, floor, out);
    } else {
      carve_narrow_room<16>(room, floor, out);
    }
  }
  for (const Corridor& way : layout.corridors) {
    Tile* const bend = &out[way.bend];
    *bend = corridor;
    for (const Point door : way.doors) {
      const Point leg = way.bend - door;
      const Coord step = std::clamp<Coord>(leg.x, -1, 1) + std::clamp<Coord>(leg.y, -1, 1) * out.stride();
      for (Tile* cell = &out[door]; cell != bend; cell += step) *cell = corridor;
    }
  }
}

}  // namespace landweave::kernels
