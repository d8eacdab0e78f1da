#include "pieces.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace landweave::wfc {
namespace {

constexpr Coord kLargestSlot = 64;

/// The sockets that one edge of one slot offers; any of them may be the one that fits.
using Offer = std::set<std::string>;

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> words;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    if (end > start) words.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return words;
}

std::string with_ending_swapped(std::string socket, char one, char other) {
  if (socket.back() == one || socket.back() == other) socket.back() = socket.back() == one ? other : one;
  return socket;
}
std::string mirror_image(const std::string& socket) { return with_ending_swapped(socket, '<', '>'); }
std::string partner(const std::string& socket) { return with_ending_swapped(mirror_image(socket), '+', '-'); }

/// The flip flags with which Tiled shows a tile turned in this way.
std::uint32_t flip_flags(Turn turn) {
  constexpr std::uint32_t kH = 1U << 31, kV = 1U << 30, kD = 1U << 29;
  constexpr std::array<std::uint32_t, 8> kFlags{0, kD | kH, kH | kV, kD | kV, kH, kD | kH | kV, kV, kD};
  return kFlags[(turn.mirrored ? 4 : 0) + turn.quarters];
}

/// A piece in one orientation: its tiles, and for each side the offers of its slots, clockwise.
struct Placement {
  Drawing tiles;
  std::array<std::vector<Offer>, 4> sides;

  Placement turned(Turn turn) const {
    Placement result{tiles.turned(turn), sides};
    if (turn.mirrored) {
      std::swap(result.sides[kLeft], result.sides[kRight]);
      for (std::vector<Offer>& side : result.sides) {
        std::reverse(side.begin(), side.end());
        for (Offer& offer : side) {
          for (const std::string& socket : std::exchange(offer, {})) offer.insert(mirror_image(socket));
        }
      }
    }
    std::rotate(result.sides.begin(), result.sides.end() - turn.quarters, result.sides.end());
    return result;
  }
  bool operator==(const Placement& other) const { return tiles.cells == other.tiles.cells && sides == other.sides; }
};

/// A socket that fits where the same tiles are drawn. A space keeps it apart from those that users name.
Offer drawn_socket(const Drawing& tiles, int direction, Coord slot, Coord side) {
  const Drawing facing_up = tiles.turned({false, (4 - direction) % 4});
  std::string edge;
  for (Coord x = slot * side; x < (slot + 1) * side; ++x) edge += static_cast<char>(facing_up[{x, 0}]);
  const std::string reversed(edge.rbegin(), edge.rend());
  return {" " + std::min(edge, reversed) + (edge == reversed ? "=" : edge < reversed ? "<" : ">")};
}

Placement placement_of(const std::string& name, const Piece& piece, Coord side, Setup& setup) {
  Placement placement;
  Drawing& tiles = placement.tiles;
  if (piece.map) {
    tiles = {piece.map->rect().width, piece.map->rect().height, {}};
    piece.map->rect().each([&](Point cell) { tiles.cells += piece.map->tiles()[cell]; });
    if (piece.tile) setup.refuse(piece.tile, "a piece shows a \"map\" or a \"tile\"; remove one of them");
  } else {
    const Tile tile = piece.tile.value_or(tile_named(setup, name));
    tiles = {side, side, std::u32string(static_cast<std::size_t>(side * side), tile)};
    if (!piece.sockets) setup.refuse(name, name + " needs \"sockets\", or a \"map\" whose edges serve as sockets");
  }

  for (int direction = 0; direction < 4; ++direction) {
    const auto slots = static_cast<std::size_t>((direction % 2 == 0 ? tiles.width : tiles.height) / side);
    std::vector<Offer>& offers = placement.sides[direction];
    if (!piece.sockets) {
      while (offers.size() < slots) offers.push_back(drawn_socket(tiles, direction, std::ssize(offers), side));
      continue;
    }
    if (piece.sockets->size() != 1 && piece.sockets->size() != 4) {
      setup.refuse(piece.sockets, "give four sockets, [up, right, down, left], or one for all sides");
      break;
    }
    const std::string& written = (*piece.sockets)[direction % piece.sockets->size()];
    for (const std::string& word : split(written, ' ')) {
      const std::vector<std::string> choices = split(word, '|');
      offers.emplace_back(choices.begin(), choices.end());
    }
    if (offers.size() == 1) offers.resize(slots, Offer(offers.front()));
    if (offers.size() != slots) {
      setup.refuse(written, "this side of " + name + " is " + std::to_string(slots) + " slots of " +
                                std::to_string(side) + " cells long, but has " + std::to_string(offers.size()) +
                                " sockets; give one for each slot, or one for all");
      break;
    }
  }
  return placement;
}

class Cutter {
 public:
  explicit Cutter(Coord side) { model_.side = model_.stride = static_cast<int>(side); }

  bool has_room_for(const Drawing& tiles) const {
    return model_.states() + tiles.cells.size() / static_cast<std::size_t>(model_.side * model_.side) <= kMaxStates;
  }

  /// Adds a state for each slot of the placement. `symbol` lacks only its tile.
  void add(const Placement& placement, Symbol symbol, double weight) {
    std::map<char32_t, char32_t> symbols;
    Drawing drawing = placement.tiles;
    for (char32_t& cell : drawing.cells) {
      symbol.tile = static_cast<Tile>(cell);
      const auto [entry, fresh] = symbols.try_emplace(cell, static_cast<char32_t>(model_.symbols.size()));
      if (fresh) model_.symbols.push_back(symbol);
      cell = entry->second;
    }

    const Rect slots(0, 0, drawing.width / model_.side, drawing.height / model_.side);
    const auto first = static_cast<Coord>(model_.states());
    slots.each([&](Point slot) {
      drawing.append_to(model_.drawings, Rect::square(slot, model_.side));
      model_.weights.push_back(weight);
      const std::array along{slot.x, slot.y, slots.width - 1 - slot.x, slots.height - 1 - slot.y};
      auto& of = faces_.of.emplace_back();
      for (int direction = 0; direction < 4; ++direction) {
        const Point next = slot + kSteps[direction];
        const Point later = std::max(slot, next);
        of[direction] =
            face_of(slots.contains(next) ? Offer{" cut " + std::to_string(first + later.y * slots.width + later.x)}
                                         : placement.sides[direction][static_cast<std::size_t>(along[direction])]);
      }
    });
  }

  Model finish() {
    std::map<std::string, std::vector<std::uint32_t>> offering;
    for (const auto& [offer, face] : numbers_) {
      for (const std::string& socket : offer) offering[socket].push_back(face);
    }
    for (const auto& [offer, face] : numbers_) {
      for (const std::string& socket : offer) {
        for (const std::uint32_t other : offering[partner(socket)]) faces_.vertical.emplace_back(face, other);
      }
    }
    faces_.horizontal = faces_.vertical;
    model_.join(faces_);
    return std::move(model_);
  }

 private:
  std::uint32_t face_of(const Offer& offer) {
    return numbers_.try_emplace(offer, static_cast<std::uint32_t>(numbers_.size())).first->second;
  }

  Model model_;
  Faces faces_;
  std::map<Offer, std::uint32_t> numbers_;
};

}  // namespace

void Piece::declare(Fields<Piece>& piece) {
  piece
      .param(&Piece::sockets, "sockets",
             "[up, right, down, left], or one for all sides. A name fits itself, a+ fits a-, a< fits its mirror image "
             "a>, and a|b offers both. If left out, edges fit where they are drawn alike.")
      .shorthand()
      .length(1, 4)
      .param(&Piece::map, "map", "Its drawing.")
      .param(&Piece::tile, "tile", "The tile that fills a piece without a drawing; by default the one with its name.")
      .param(&Piece::symmetry, "symmetry", "none", "The mirrored and rotated copies to add.")
      .choices(kSymmetryNames)
      .param(&Piece::weight, "weight", "1", "How often it is picked. Its copies share this.")
      .range(0, 1e9)
      .param(&Piece::id, "id",
             "Its number in an ids layer, where copies add Tiled's flip flags; by default its position.")
      .range(0, (1 << 28) - 1);
}

Model model_of(const Pieces& pieces, Setup& setup) {
  Coord side = 0;
  for (const auto& [name, piece] : pieces) {
    if (piece.map) side = std::gcd(side, std::gcd(piece.map->rect().width, piece.map->rect().height));
  }
  side = std::max<Coord>(side, 1);
  if (side > kLargestSlot) {
    setup.refuse(pieces, "the smallest pieces are " + std::to_string(side) + " cells wide; the limit is " +
                             std::to_string(kLargestSlot));
    return {};
  }

  Cutter cutter(side);
  std::uint32_t position = 0;
  for (const auto& [name, piece] : pieces) {
    ++position;
    const Placement drawn = placement_of(name, piece, side, setup);
    if (setup.refused()) continue;
    std::vector<std::pair<Placement, Turn>> copies;
    for (const Turn turn : turns_of(piece.symmetry)) {
      Placement copy = drawn.turned(turn);
      const auto same = [&](const auto& earlier) { return earlier.first == copy; };
      if (std::none_of(copies.begin(), copies.end(), same)) copies.emplace_back(std::move(copy), turn);
    }
    for (const auto& [copy, turn] : copies) {
      if (!cutter.has_room_for(copy.tiles)) {
        setup.refuse(name, "with their copies, the pieces up to here fill more than " + std::to_string(kMaxStates) +
                               " slots of side " + std::to_string(side) + ", the largest that divides every drawing; " +
                               "use fewer pieces, or sizes with a larger common factor");
        return {};
      }
      const std::uint32_t id = piece.id.value_or(position) | flip_flags(turn);
      cutter.add(copy, {LW_NO_TILE, id, name, setup.place_of(name)}, piece.weight / static_cast<double>(copies.size()));
    }
  }
  return setup.refused() ? Model{} : cutter.finish();
}

}  // namespace landweave::wfc
