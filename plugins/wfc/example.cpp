#include "example.hpp"

#include <algorithm>
#include <unordered_map>

namespace landweave::wfc {
namespace {

/// Numbers things in the order in which they are first seen.
template <class Key>
class Numbering {
 public:
  std::uint32_t operator()(const Key& key) { return numbers_.try_emplace(key, size()).first->second; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(numbers_.size()); }

 private:
  std::unordered_map<Key, std::uint32_t> numbers_;
};

std::string size_text(Coord width, Coord height) { return std::to_string(width) + "x" + std::to_string(height); }

/// Stops early once there are more symbols than there may be states.
Drawing read_symbols(const RawMap& map, std::vector<Symbol>& symbols) {
  Drawing drawing{map.rect().width, map.rect().height, {}};
  Numbering<std::uint32_t> number;
  map.rect().each([&](Point cell) {
    if (symbols.size() > kMaxStates) return;
    drawing.cells.push_back(number(map.symbols()[cell]));
    if (number.size() > symbols.size())
      symbols.push_back({map.tiles()[cell], map.symbols()[cell], "", map.place(cell)});
  });
  return drawing;
}

void learn_neighbours(const Example& example, const Drawing& original, Model& model) {
  const std::size_t count = model.symbols.size();
  Faces faces;
  for (std::uint32_t symbol = 0; symbol < count; ++symbol) {
    model.drawings.push_back(symbol);
    faces.of.push_back({symbol, symbol, symbol, symbol});
  }
  model.weights.resize(count);
  for (const char32_t symbol : original.cells) ++model.weights[symbol];

  for (const int direction : {kRight, kDown}) {
    std::vector<bool> seen(count * count);
    for (const Turn turn : turns_of(example.symmetry)) {
      const Drawing drawing = original.turned(turn);
      const Rect all(0, 0, drawing.width, drawing.height);
      all.each([&](Point cell) {
        const Point next = cell + kSteps[direction];
        if (!example.periodic && !all.contains(next)) return;
        const Faces::Match pair{drawing[cell], drawing[{next.x % all.width, next.y % all.height}]};
        if (seen[pair.first * count + pair.second]) return;
        seen[pair.first * count + pair.second] = true;
        (direction == kRight ? faces.horizontal : faces.vertical).push_back(pair);
      });
    }
  }
  model.join(faces);
}

/// False if there are too many.
bool count_patterns(const Example& example, const Drawing& original, Model& model) {
  const Coord side = example.pattern;
  const Coord overhang = example.periodic ? 0 : side - 1;
  Numbering<std::u32string> number;
  std::u32string pattern;
  for (const Turn turn : turns_of(example.symmetry)) {
    const Drawing drawing = original.turned(turn);
    Rect(0, 0, drawing.width - overhang, drawing.height - overhang).each([&](Point corner) {
      if (number.size() > kMaxStates) return;
      pattern.clear();
      drawing.append_to(pattern, {corner.x, corner.y, side, side});
      const State state = number(pattern);
      if (state == model.states()) {
        model.drawings += pattern;
        model.weights.push_back(0);
      }
      ++model.weights[state];
    });
  }
  return number.size() <= kMaxStates;
}

/// Two patterns may be neighbours if they agree where they overlap, so that strip is the face.
void join_patterns(Model& model) {
  const Coord side = model.side;
  const std::array<Rect, 4> strips{
      {{0, 0, side, side - 1}, {1, 0, side - 1, side}, {0, 1, side, side - 1}, {0, 0, side - 1, side}}};
  const Drawing stacked{side, side * static_cast<Coord>(model.states()), model.drawings};
  Faces faces;
  faces.of.resize(model.states());
  Numbering<std::u32string> number;
  std::u32string cells;
  for (State state = 0; state < model.states(); ++state) {
    for (int direction = 0; direction < 4; ++direction) {
      const Rect& strip = strips[direction];
      cells.clear();
      stacked.append_to(cells, {strip.x, strip.y + state * side, strip.width, strip.height});
      faces.of[state][direction] = number(cells);
    }
  }
  for (std::uint32_t face = 0; face < number.size(); ++face) faces.vertical.emplace_back(face, face);
  faces.horizontal = faces.vertical;
  model.join(faces);
}

}  // namespace

Model model_of(const Example& example, Setup& setup) {
  Model model;
  model.side = example.pattern;
  const Rect size = example.map.rect();
  const std::string pattern_size = size_text(model.side, model.side);
  if (size.width < model.side || size.height < model.side) {
    setup.refuse(example.map, "the example is " + size_text(size.width, size.height) + ", smaller than one " +
                                  pattern_size + " pattern; draw a larger example or lower \"pattern\"");
    return model;
  }

  const Drawing drawing = read_symbols(example.map, model.symbols);
  if (model.symbols.size() > kMaxStates || (model.side > 1 && !count_patterns(example, drawing, model))) {
    setup.refuse(example.map, "the example has too many patterns: more than " + std::to_string(kMaxStates) + " of " +
                                  pattern_size + "; a photograph will not work, so use fewer colours, a smaller " +
                                  "example, a lower \"pattern\" or less \"symmetry\"");
  } else if (model.side > 1) {
    join_patterns(model);
  } else {
    learn_neighbours(example, drawing, model);
  }
  return model;
}

}  // namespace landweave::wfc
