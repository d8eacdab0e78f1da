#include "checker.hpp"

namespace landweave::testing {
namespace {

bool fill_from(const PlainRules& rules, Rows& rows, std::size_t cell, bool periodic) {
  const std::size_t width = rows[0].size();
  if (cell == width * rows.size()) return rules.violation(rows, periodic).empty();
  const std::size_t x = cell % width;
  const std::size_t y = cell / width;
  for (char tile = 'a'; tile < 'a' + rules.tiles; ++tile) {
    if (x > 0 && !rules.beside.contains({rows[y][x - 1], tile})) continue;
    if (y > 0 && !rules.above.contains({rows[y - 1][x], tile})) continue;
    rows[y][x] = tile;
    if (fill_from(rules, rows, cell + 1, periodic)) return true;
  }
  return false;
}

}  // namespace

PlainRules PlainRules::random(Random& random, int tiles, double density) {
  PlainRules rules{tiles, {}, {}};
  for (char first = 'a'; first < static_cast<char>('a' + tiles); ++first) {
    for (char second = 'a'; second < static_cast<char>('a' + tiles); ++second) {
      if (random.chance(density)) rules.beside.emplace(first, second);
      if (random.chance(density)) rules.above.emplace(first, second);
    }
  }
  return rules;
}

std::string lettered(const std::string& size) {
  std::string yaml = "size: " + size + "\nretries: 0\ntiles:\n";
  for (char tile = 'a'; tile <= 'h'; ++tile) {
    yaml += std::string("  ") + tile + ": {color: \"#00000" + static_cast<char>(tile - 'a' + '0') +
            "\", glyph: " + tile + "}\n";
  }
  return yaml + "passes:\n";
}

std::string PlainRules::pipeline(const std::string& size, const std::string& with) const {
  std::string yaml = lettered(size) + "  - {use: wfc, with: {" + with + " rules: {";
  for (char tile = 'a'; tile < 'a' + tiles; ++tile) {
    std::array<std::string, 4> lists;
    for (char other = 'a'; other < 'a' + tiles; ++other) {
      const std::array allowed{above.contains({other, tile}), beside.contains({tile, other}),
                               above.contains({tile, other}), beside.contains({other, tile})};
      for (std::size_t i = 0; i < 4; ++i) lists[i] += allowed[i] ? std::string{other, ','} : "";
    }
    yaml += tile + (": {up: [" + lists[0] + "], right: [" + lists[1] + "], down: [" + lists[2] + "], left: [" +
                    lists[3] + "]}, ");
  }
  return yaml + "}}}\n";
}

std::string PlainRules::violation(const Rows& rows, bool periodic) const {
  const std::size_t width = rows[0].size();
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      const char tile = rows[y][x];
      if (((periodic || x + 1 < width) && !beside.contains({tile, rows[y][(x + 1) % width]})) ||
          ((periodic || y + 1 < rows.size()) && !above.contains({tile, rows[(y + 1) % rows.size()][x]}))) {
        return "a rule is broken at " + std::to_string(x) + ", " + std::to_string(y);
      }
    }
  }
  return "";
}

bool PlainRules::solvable(int width, int height, bool periodic) const {
  Rows rows(height, std::string(width, 'a'));
  return fill_from(*this, rows, 0, periodic);
}

std::set<std::string> squares_of(const Rows& rows, int side, bool periodic) {
  const auto width = static_cast<int>(rows[0].size());
  const auto height = static_cast<int>(rows.size());
  std::set<std::string> squares;
  for (int y = 0; y < (periodic ? height : height - side + 1); ++y) {
    for (int x = 0; x < (periodic ? width : width - side + 1); ++x) {
      std::string square;
      for (int i = 0; i < side * side; ++i) square += rows[(y + i / side) % height][(x + i % side) % width];
      squares.insert(square);
    }
  }
  return squares;
}

std::set<std::string> symmetric_squares_of(Rows rows, int side, bool periodic) {
  std::set<std::string> squares;
  for (int flip = 0; flip < 4; ++flip) {
    squares.merge(squares_of(rows, side, periodic));
    std::reverse(rows.begin(), rows.end());
    squares.merge(squares_of(rows, side, periodic));
    Rows transposed(rows[0].size());
    for (const std::string& row : rows) {
      for (std::size_t x = 0; x < row.size(); ++x) transposed[x] += row[x];
    }
    rows = transposed;
  }
  return squares;
}

int region_count(Rows rows, const std::string& glyphs) {
  const Rect all(0, 0, std::ssize(rows[0]), std::ssize(rows));
  const auto take = [&](Point cell) {
    if (!all.contains(cell) || glyphs.find(rows[cell.y][cell.x]) == std::string::npos) return false;
    rows[cell.y][cell.x] = '\0';
    return true;
  };
  int count = 0;
  all.each([&](Point first) {
    if (!take(first)) return;
    ++count;
    for (std::vector<Point> open{first}; !open.empty();) {
      const Point cell = open.back();
      open.pop_back();
      for (const Point step : kSteps) {
        if (take(cell + step)) open.push_back(cell + step);
      }
    }
  });
  return count;
}

int count_of(const Rows& rows, char glyph) {
  int count = 0;
  for (const std::string& row : rows) count += static_cast<int>(std::count(row.begin(), row.end(), glyph));
  return count;
}

}  // namespace landweave::testing
