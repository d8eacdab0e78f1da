#include "templates.hpp"

#include <charconv>
#include <landweave/kernels/checks.hpp>
#include <landweave/kernels/labelling.hpp>
#include <landweave/kernels/properties.hpp>

namespace landweave {
namespace {

using kernels::in_quotes;

std::string to_utf8(std::uint32_t code) {
  if (code < 0x80) return {static_cast<char>(code)};
  const int trailing = code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3);
  std::string text{static_cast<char>((0xff80U >> trailing) | code >> 6 * trailing)};
  for (int left = trailing - 1; left >= 0; --left) text += static_cast<char>(0x80 | ((code >> 6 * left) & 0x3f));
  return text;
}

/// The symbol that a key of `markers` stands for: one character, or `#rrggbb` for templates that are pictures.
std::optional<std::uint32_t> symbol_of(const std::string& key) {
  std::uint32_t code = 0;
  if (key.size() == 7 && key[0] == '#' && std::from_chars(&key[1], &key[7], code, 16).ptr == &key[7]) return code;
  if (key.empty() || key.size() > 4) return std::nullopt;
  code = static_cast<unsigned char>(key[0]) & (key.size() == 1 ? 0x7fU : 0x7fU >> key.size());
  for (const char c : key.substr(1)) code = code << 6 | (static_cast<unsigned char>(c) & 0x3fU);
  return to_utf8(code) == key ? std::optional(code) : std::nullopt;
}

bool runs_across(Side side) { return side == Side::top || side == Side::bottom; }

Rect wall_cells(const Rect& room, Side side, Coord offset, Coord width) {
  if (runs_across(side)) return {offset, side == Side::top ? 0 : room.height - 1, width, 1};
  return {side == Side::left ? 0 : room.width - 1, offset, 1, width};
}

/// Turns one template into its upright variant, and refuses what is wrong with it.
class TemplateReader {
 public:
  TemplateReader(Setup& setup, const TemplateSet& set, const Template& room)
      : setup_(setup),
        set_(set),
        room_(room),
        rect_(room.map.rect()),
        variant_{&room, OwnedGrid<Tile>(rect_), {}, {}} {}

  std::optional<Variant> read() {
    if (rect_.width < 3 || rect_.height < 3) {
      refuse(setup_.place_of(room_.map), "it is " + kernels::size_text(rect_) + "; with its wall, the minimum is 3x3");
    }
    if (sound_) read_cells();
    if (sound_) read_objects();
    if (sound_) room_.doors ? open_listed_doors() : find_gaps();
    if (sound_) check_wall();
    if (sound_) check_ways();
    return sound_ ? std::optional(std::move(variant_)) : std::nullopt;
  }

 private:
  void refuse(lw_place place, const std::string& message) {
    sound_ = false;
    setup_.refuse_at(place, "template " + in_quotes(room_.name) + ": " + message);
  }
  /// Only the first of these is reported, since one slip tends to spoil many cells.
  void refuse_cell(Point cell, const std::string& message) {
    if (sound_) refuse(room_.map.place(cell), message);
  }
  bool walkable(Point cell) const { return set_.walkable.contains(variant_.tiles[cell]); }
  Coord length_of(Side side) const { return runs_across(side) ? rect_.width : rect_.height; }

  void read_cells() {
    rect_.each([&](Point cell) {
      variant_.tiles[cell] = room_.map.tiles()[cell];
      if (variant_.tiles[cell] != LW_NO_TILE) return;
      const std::uint32_t symbol = room_.map.symbols()[cell];
      for (const auto& [key, marker] : set_.markers) {
        if (symbol_of(key) != symbol) continue;
        if (!rect_.grown(-1).contains(cell))
          refuse_cell(cell, "the marker " + in_quotes(key) + " is in the outer wall; move it inside");
        variant_.tiles[cell] = marker.tile.value_or(set_.floor);
        variant_.markers.push_back({cell, &marker});
        return;
      }
      std::string known;
      for (const lw_tile& tile : setup_.palette()) known.append(" ").append(to_utf8(tile.glyph));
      for (const auto& [key, marker] : set_.markers) known.append(" ").append(key);
      refuse_cell(cell, "unknown glyph " + (symbol < 0x110000 ? in_quotes(to_utf8(symbol)) + " " : "") + "at " +
                            to_text(cell) + "; give it to a tile, list it under \"markers\", or use one of" + known +
                            " (in Tiled, a tile's class names its tile)");
    });
  }

  /// A `door` in the outer wall opens a gap there. Any other object becomes a marker at its middle.
  void read_objects() {
    for (const Feature& object : room_.map.objects()) {
      const Point cell = object.rect().centre();
      if (rect_.grown(-1).contains(cell)) {
        variant_.markers.push_back({cell, nullptr, &object});
      } else if (object.is("door") && rect_.covers(object.rect())) {
        object.rect().each([&](Point gap) { variant_.tiles[gap] = walkable(gap) ? variant_.tiles[gap] : set_.floor; });
      } else {
        refuse(setup_.place_of(room_.map), "the object " + in_quotes(object.kind) + " at " + to_text(cell) +
                                               " is not inside the outer wall; move it inside");
      }
    }
  }

  void open_listed_doors() {
    for (const Template::Door& door : *room_.doors) {
      const Coord length = length_of(door.side);
      const Rect cells = wall_cells(rect_, door.side, door.offset, door.width);
      const auto touches = [&](const Variant::Doorway& other) {
        return other.side == door.side && other.cells.grown(1).overlaps(cells);
      };
      if (door.offset < 1 || door.offset + door.width > length - 1) {
        refuse(setup_.place_of(door), std::string("this door does not lie between the corners of the ") +
                                          name_of(door.side) + " wall; keep it within offsets 1 to " +
                                          std::to_string(length - 2));
      } else if (std::ranges::any_of(variant_.doorways, touches)) {
        refuse(setup_.place_of(door), "this door touches another; leave wall between them, or make one wider door");
      } else {
        cells.each([&](Point cell) { variant_.tiles[cell] = walkable(cell) ? variant_.tiles[cell] : set_.floor; });
        variant_.doorways.push_back({door.side, cells});
      }
    }
  }

  void find_gaps() {
    for (const Side side : {Side::top, Side::right, Side::bottom, Side::left}) {
      const Coord last = length_of(side) - 1;
      for (Coord start = 1, end = 1; start < last; start = ++end) {
        while (end < last && walkable(wall_cells(rect_, side, end, 1).origin())) ++end;
        if (end > start) variant_.doorways.push_back({side, wall_cells(rect_, side, start, end - start)});
      }
    }
  }

  void check_wall() {
    rect_.each([&](Point cell) {
      if (rect_.grown(-1).contains(cell) || !walkable(cell)) return;
      const auto holds = [&](const Variant::Doorway& doorway) { return doorway.cells.contains(cell); };
      if (std::ranges::none_of(variant_.doorways, holds)) {
        refuse_cell(cell, "the outer wall is open at " + to_text(cell) + ", which is no door; draw a wall there");
      }
    });
    if (sound_ && variant_.doorways.empty()) {
      refuse(setup_.place_of(room_.name),
             "it has no door; leave a gap in its outer wall, or list some under \"doors\"");
    }
  }

  void check_ways() {
    kernels::Workspace workspace;
    const Rect inside = rect_.grown(-1);
    const kernels::Labelling regions(workspace, {workspace, variant_.tiles.part(inside), set_.walkable});
    const Variant::Doorway& first = variant_.doorways.front();
    const kernels::Labelling::Label main = regions.at(first.cells.origin() - outwards(first.side));
    const std::string cut_off =
        " is cut off from the door at " + to_text(first.cells.origin()) + "; draw a way between them";
    for (const Variant::Doorway& doorway : variant_.doorways) {
      doorway.cells.each([&](Point cell) {
        const kernels::Labelling::Label label = regions.at(cell - outwards(doorway.side));
        if (label == 0) refuse_cell(cell, "the door at " + to_text(cell) + " opens onto a wall; draw floor behind it");
        if (label != main) refuse_cell(cell, "the door at " + to_text(cell) + cut_off);
      });
    }
    for (const Variant::Marker& marker : variant_.markers) {
      const Point cell = marker.cell;
      if (walkable(cell) && regions.at(cell) != main)
        refuse_cell(cell, std::string("the ") + marker.kind() + " at " + to_text(cell) + cut_off);
    }
  }

  Setup& setup_;
  const TemplateSet& set_;
  const Template& room_;
  Rect rect_;
  Variant variant_;
  bool sound_ = true;
};

Variant oriented(const Variant& upright, int turns, bool mirrored) {
  const auto place = [&](Point cell) {
    Point size{upright.rect().width, upright.rect().height};
    if (mirrored) cell.x = size.x - 1 - cell.x;
    for (int turn = 0; turn < turns; ++turn) {
      cell = {size.y - 1 - cell.y, cell.x};
      size = {size.y, size.x};
    }
    return cell;
  };
  const auto cover = [&](const Rect& cells) {
    return Rect::of(place(cells.origin())).joined(Rect::of(place({cells.right() - 1, cells.bottom() - 1})));
  };
  Variant variant{upright.source, OwnedGrid<Tile>(cover(upright.rect())), {}, {}, turns, mirrored};
  upright.rect().each([&](Point cell) { variant.tiles[place(cell)] = upright.tiles[cell]; });
  for (const auto& [side, cells] : upright.doorways) {
    const Side flipped = mirrored && !runs_across(side) ? opposite(side) : side;
    variant.doorways.push_back({static_cast<Side>((static_cast<int>(flipped) + turns) % 4), cover(cells)});
  }
  for (const auto& [cell, glyph, object] : upright.markers) variant.markers.push_back({place(cell), glyph, object});
  return variant;
}

}  // namespace

const char* name_of(Side side) { return std::array{"top", "right", "bottom", "left"}[static_cast<std::size_t>(side)]; }

void Template::Door::declare(Fields<Door>& door) {
  door.param(&Door::side, "side", "The wall that it is in.")
      .choices("top right bottom left")
      .param(&Door::offset, "offset", "Its first cell along that wall, from the left or the top; the corner is 0.")
      .range(0, 1 << 20)
      .param(&Door::width, "width", "1", "Its width. Only doors of one width fit together.")
      .range(1, 1 << 20);
}

void Template::declare(Fields<Template>& room) {
  room.param(&Template::name, "name", "Names it in messages, and in the rooms made from it.")
      .param(&Template::map, "map", "The drawing, with a wall all around.")
      .param(&Template::tags, "tags", "[]", "What it is for. The first is the role of its rooms.")
      .param(&Template::weight, "weight", "1", "How often it is drawn among those that fit; 0 switches it off.")
      .range(0, 1e9)
      .param(&Template::limit, "limit", "The most times that it appears in one level.")
      .range(1, 1 << 30)
      .param(&Template::doors, "doors", "Where doors may be; the gaps in the outer wall, if left out.")
      .param(&Template::rotate, "rotate", "Overrides the pass's `rotate`.")
      .param(&Template::mirror, "mirror", "Overrides the pass's `mirror`.");
}

void MarkerGlyph::declare(Fields<MarkerGlyph>& marker) {
  marker.param(&MarkerGlyph::kind, "kind", "The kind of the feature.")
      .shorthand()
      .param(&MarkerGlyph::tile, "tile", "The tile under it; the pass's `floor`, if left out.")
      .param(&MarkerGlyph::properties, "properties", "{}", "The feature's properties.");
}

void Variant::stamp(Point origin, Grid<Tile> out) const {
  out.copy_from({tiles.data(), tiles.stride(), moved(rect(), origin)});
  for (const auto& [side, cells] : doorways) {
    const Point beside = cells.origin() - (runs_across(side) ? Point{1, 0} : Point{0, 1});
    out.part(moved(cells, origin)).fill(tiles[beside]);
  }
}

void Variant::describe(std::string_view role, std::pmr::vector<Value>& properties,
                       std::pmr::vector<Value>& tag_list) const {
  tag_list.assign(source->tags.begin(), source->tags.end());
  if (role.empty() && !source->tags.empty()) role = source->tags.front();
  if (!role.empty()) properties.emplace_back("role", role);
  properties.emplace_back("template", source->name);
  properties.emplace_back("tags", Value::list(tag_list));
  properties.emplace_back("turns", turns);
  properties.emplace_back("mirrored", mirrored);
}

void add_marker(Region& region, Modifies<Feature> port, const Variant::Marker& marker, Point origin) {
  if (marker.object != nullptr) {
    region.add(port, Feature::point(marker.kind(), origin + marker.cell), marker.object->values());
    return;
  }
  std::vector<Value> properties;
  properties.reserve(marker.glyph->properties.size());
  for (const auto& [name, text] : marker.glyph->properties)
    properties.emplace_back(name.c_str(), kernels::typed_property(text));
  region.add(port, Feature::point(marker.glyph->kind.c_str(), origin + marker.cell), properties);
}

void TemplateSet::read(Setup& setup) {
  walkable = setup.walkable();
  kernels::require_walkable(setup, floor);
  kernels::require_solid(setup, wall);
  for (const auto& [key, marker] : markers) {
    const std::optional<std::uint32_t> symbol = symbol_of(key);
    if (!symbol) setup.refuse(key, "a marker's key is one character, and " + in_quotes(key) + " is not");
    for (const lw_tile& tile : setup.palette()) {
      if (symbol != (key.size() == 7 ? tile.color : tile.glyph)) continue;
      setup.refuse(key, in_quotes(key) + " already stands for the tile " + in_quotes(tile.name) +
                            "; choose another for the marker");
    }
  }
  if (setup.refused()) return;

  std::map<std::string_view, const Template*> by_name;
  for (const Template& room : templates) {
    if (!by_name.emplace(room.name, &room).second) {
      setup.refuse(room.name, "two templates are named " + in_quotes(room.name) + "; rename one");
    }
    const std::optional<Variant> upright = TemplateReader(setup, *this, room).read();
    if (!upright || room.weight == 0) continue;
    for (int mirrored = 0; mirrored < (room.mirror.value_or(mirror) ? 2 : 1); ++mirrored) {
      for (int turns = 0; turns < (room.rotate.value_or(rotate) ? 4 : 1); ++turns) {
        variants.push_back(oriented(*upright, turns, mirrored != 0));
      }
    }
  }
  if (variants.empty() && !setup.refused())
    setup.refuse(templates, "every template has weight 0; give some a weight above 0");
}

}  // namespace landweave
