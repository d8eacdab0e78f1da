#include <cmath>
#include <cstdlib>
#include <landweave/plugin.hpp>

namespace landweave {
namespace {

struct Proximity {
  Writes<float> proximity;
  Reads<Feature> props;
  std::optional<std::vector<std::string>> to;
  std::optional<Condition> when;
  int within;

  static void declare(Declaration<Proximity>& pass) {
    pass.named("proximity", "Gives every cell its distance in a straight line from some features, or from some cells.")
        .port(&Proximity::proximity, "proximity", "The distance in cells, from 0 up to `within`.")
        .port(&Proximity::props, "props", "The features that `to` names.")
        .optional()
        .param(&Proximity::to, "to",
               "Kinds of feature. A rectangle counts whole, and a line or a polygon by its outline.")
        .length(1)
        .param(&Proximity::when, "when", "The cells to measure from, such as `terrain == water`.")
        .param(&Proximity::within, "within", "32", "How far it looks. Cells that lie farther get this value.")
        .range(1, 512);
  }

  void prepare(Setup& setup) {
    if (!to && !when) setup.refuse(R"(give "to", such as "to: town", or "when", such as "when: terrain == water")");
    if (to && !props.used) {
      setup.refuse(to, R"("to" needs a layer "props" from an earlier pass, or "in: {props: LAYER}")");
    }
    if (!to) setup.drop(props);
    setup.halo(props, within);
    setup.expression_halo(within);
  }

  /// Steps along the longer axis, and only as far as the grid reaches.
  static void mark_line(Grid<std::uint8_t> sources, Point from, Point end) {
    const Rect& window = sources.rect();
    const bool steep = std::abs(end.y - from.y) > std::abs(end.x - from.x);
    const auto turned = [&](Point cell) { return steep ? Point{cell.y, cell.x} : cell; };
    Point first = turned(from);
    Point last = turned(end);
    if (last.x < first.x) std::swap(first, last);
    const double slope =
        static_cast<double>(last.y - first.y) / static_cast<double>(std::max<Coord>(1, last.x - first.x));
    const Coord stop = std::min(last.x + 1, turned({window.right(), window.bottom()}).x);
    for (Coord x = std::max(first.x, turned(window.origin()).x); x < stop; ++x) {
      const Point cell = turned({x, first.y + std::llround(slope * static_cast<double>(x - first.x))});
      if (window.contains(cell)) sources[cell] = 1;
    }
  }

  static void mark(Grid<std::uint8_t> sources, const Feature& feature) {
    const std::span<const Point> corners = feature.vertices();
    if (corners.empty()) {
      return sources.part(feature.shape == LW_RECTANGLE ? feature.rect() : Rect::of(feature.anchor)).fill(1);
    }
    Point previous = feature.shape == LW_POLYGON ? corners.back() : corners.front();
    for (const Point corner : corners) mark_line(sources, std::exchange(previous, corner), corner);
  }

  Grid<const std::uint8_t> sources_in(const Region& region, const Rect& window) const {
    const Grid<std::uint8_t> sources = region.scratch<std::uint8_t>(window);
    if (when) {
      region.test(*when, sources);
    } else {
      sources.fill(0);
    }
    if (!to) return sources;
    for (const Feature& feature : region.in(props)) {
      if (std::ranges::find(*to, feature.kind) != to->end()) mark(sources, feature);
    }
    return sources;
  }

  /// For each cell, the rows to the nearest source in its own column, up to `within`.
  Grid<const std::int16_t> column_distances(const Region& region, Grid<const std::uint8_t> sources) const {
    const Rect& window = sources.rect();
    const Grid<std::int16_t> rows = region.scratch<std::int16_t>(window);
    const auto far = static_cast<std::int16_t>(within);
    const auto relax = [&](Coord y, Coord beside) {
      std::ranges::transform(
          rows.row(y), rows.row(beside), rows.row(y).begin(),
          [](std::int16_t own, std::int16_t other) { return std::min(own, static_cast<std::int16_t>(other + 1)); });
    };
    for (Coord y = window.y; y < window.bottom(); ++y) {
      std::ranges::transform(sources.row(y), rows.row(y).begin(),
                             [far](std::uint8_t source) { return source != 0 ? std::int16_t{0} : far; });
      if (y > window.y) relax(y, y - 1);
    }
    for (Coord y = window.bottom() - 2; y >= region.rect().y; --y) relax(y, y + 1);
    return rows;
  }

  /// A column's squared distance is a parabola along the row, and `from` is where it becomes the lowest.
  struct Parabola {
    Coord column, height, from;
  };

  /// Meijster's lower envelope, in whole numbers. `out` starts at the column `skipped` of `rows`.
  void fill_row(std::span<const std::int16_t> rows, Coord skipped, std::span<Parabola> lowest,
                std::span<float> out) const {
    std::size_t count = 0;
    for (Coord column = 0; column < std::ssize(rows); ++column) {
      if (rows[column] >= within) continue;
      Parabola next{column, Coord{rows[column]} * rows[column], 0};
      for (; count > 0; --count) {
        const Parabola& last = lowest[count - 1];
        const Coord apart = column - last.column;
        next.from = 1 + floor_div(apart * (column + last.column) + next.height - last.height, 2 * apart);
        if (next.from > last.from) break;
      }
      if (count == 0) next.from = 0;
      lowest[count++] = next;
    }
    const auto far = static_cast<float>(within);
    std::ranges::fill(out, far);
    for (std::size_t i = 0; i < count; ++i) {
      const auto [column, height, from] = lowest[i];
      const Coord next = i + 1 < count ? lowest[i + 1].from : std::ssize(rows);
      const Coord stop = std::min({next, column + within, skipped + std::ssize(out)});
      for (Coord x = std::max({from, column - within, skipped}); x < stop; ++x) {
        out[x - skipped] = std::min(far, std::sqrt(static_cast<float>((x - column) * (x - column) + height)));
      }
    }
  }

  void fill(Region& region) const {
    const Rect rect = region.rect();
    const Rect window = rect.grown(within).within(region.map());
    const Grid<const std::int16_t> rows = column_distances(region, sources_in(region, window));
    const std::span<Parabola> lowest = region.scratch<Parabola>(static_cast<std::size_t>(window.width));
    for (Coord y = rect.y; y < rect.bottom(); ++y) {
      fill_row(rows.row(y), rect.x - window.x, lowest, region.out(proximity).row(y));
    }
  }
};

LANDWEAVE_PASS(Proximity);

}  // namespace
}  // namespace landweave
