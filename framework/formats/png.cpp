#include <cmath>
#include <numeric>

#include "framework/formats/format.hpp"
#include "framework/formats/png_codec.hpp"
#include "framework/formats/scene.hpp"
#include "framework/formats/sprites.hpp"

namespace landweave {
namespace {

constexpr std::uint32_t kOutline = 0x14161c;
constexpr Coord kMostScale = 64;
constexpr Coord kLongestDefault = 8192;
constexpr Coord kMostPixels = Coord{1} << 31;

/// Whether a marker covers a point, both of whose coordinates run from -1 to 1.
bool marker_covers(MarkerShape shape, double u, double v) {
  const double across = std::abs(u);
  const double down = std::abs(v);
  switch (shape) {
    case MarkerShape::square: return std::max(across, down) <= 0.85;
    case MarkerShape::diamond: return across + down <= 1.1;
    case MarkerShape::triangle: return v <= 0.85 && across <= (v + 1.1) / 2;
    case MarkerShape::ring: return u * u + v * v <= 1 && u * u + v * v >= 0.2;
    case MarkerShape::cross: return std::min(across, down) <= 0.36;
    default: return u * u + v * v <= 0.8;
  }
}

/// Draws a scene one band of rows at a time, with its marks over whatever `ground` puts there.
template <class Index>
class Painter {
 public:
  /// `inks` are the pixel of an outline, and then that of each marker.
  Painter(const Scene& scene, Point cell, std::vector<Index> inks, std::function<void(Grid<Index>)> ground)
      : scene_(scene),
        cell_(cell),
        scale_(std::min(cell.x, cell.y)),
        inks_(std::move(inks)),
        ground_(std::move(ground)) {
    bands_.resize(static_cast<std::size_t>((scene.area.height + kBand - 1) / kBand));
    for (const Scene::Mark& mark : scene.marks) {
      const Rect bounds = mark.feature->shape == LW_POINT ? Rect::of(mark.feature->anchor)
                                                          : mark.feature->rect().grown(1).clipped(scene.area);
      for (Coord band = (bounds.y - scene.area.y) / kBand; band * kBand < bounds.bottom() - scene.area.y; ++band)
        bands_[band].push_back(&mark);
    }
  }

  std::span<const Index> row(Coord y) {
    if (y >= canvas_.rect().bottom()) paint_band(y / cell_.y / kBand);
    return canvas_.row(y);
  }

 private:
  static constexpr Coord kBand = 16;

  void paint_band(Coord band) {
    const Rect rect(0, band * kBand * cell_.y, scene_.area.width * cell_.x,
                    std::min(kBand, scene_.area.height - band * kBand) * cell_.y);
    pixels_.resize(static_cast<std::size_t>(rect.area()));
    canvas_ = {pixels_.data(), rect.width, rect};
    ground_(canvas_);
    for (const Scene::Mark* mark : bands_[band]) draw(*mark);
  }

  Point corner(Point cell) const { return {(cell.x - scene_.area.x) * cell_.x, (cell.y - scene_.area.y) * cell_.y}; }

  void draw(const Scene::Mark& mark) {
    const Feature& feature = *mark.feature;
    const Index color = inks_[1 + mark.marker];
    if (feature.shape == LW_POINT)
      return stamp(corner(feature.anchor) + Point{(cell_.x - scale_) / 2, (cell_.y - scale_) / 2},
                   scene_.markers[mark.marker].shape, color);
    if (feature.shape == LW_RECTANGLE) {
      // At one pixel a cell, an outline would hide the cells themselves.
      if (scale_ < 3) return;
      const Point a = corner(feature.rect().origin());
      const Point b = corner({feature.rect().right(), feature.rect().bottom()}) - Point{1, 1};
      const std::array<Point, 5> corners{{a, {b.x, a.y}, b, {a.x, b.y}, a}};
      for (std::size_t i = 0; i < 4; ++i) line(corners[i], corners[i + 1], color);
      return;
    }
    const std::span<const Point> points = feature.vertices();
    const Coord centre = feature.shape == LW_POLYLINE ? scale_ / 2 : 0;
    for (std::size_t i = feature.shape == LW_POLYLINE ? 1 : 0; i < points.size(); ++i) {
      line(corner(points[(i + points.size() - 1) % points.size()]) + Point{centre, centre},
           corner(points[i]) + Point{centre, centre}, color);
    }
  }

  void line(Point from, Point to, Index color) {
    const Rect seen = Rect::of(from).joined(Rect::of(to)).clipped(canvas_.rect());
    if (seen.empty()) return;
    const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
    const auto along = steep ? &Point::y : &Point::x;
    const auto across = steep ? &Point::x : &Point::y;
    const double slope =
        from == to ? 0 : static_cast<double>(to.*across - from.*across) / static_cast<double>(to.*along - from.*along);
    for (Point at = seen.origin(); at.*along < Point{seen.right(), seen.bottom()}.*along; ++(at.*along)) {
      at.*across = from.*across + std::llround(slope * static_cast<double>(at.*along - from.*along));
      if (seen.contains(at)) canvas_[at] = color;
    }
  }

  void stamp(Point origin, MarkerShape shape, Index color) {
    const Coord border = scale_ >= 8 ? 1 : 0;
    const auto covers = [&](Point pixel) {
      const auto unit = [&](Coord offset) {
        return static_cast<double>(2 * offset + 1 - scale_) / static_cast<double>(scale_ - 2 * border);
      };
      const double u = unit(pixel.x - origin.x);
      const double v = unit(pixel.y - origin.y);
      return scale_ < 4 || (std::max(std::abs(u), std::abs(v)) < 1 && marker_covers(shape, u, v));
    };
    Rect(origin.x, origin.y, scale_, scale_).each([&](Point pixel) {
      if (covers(pixel)) {
        canvas_[pixel] = color;
      } else if (border > 0 &&
                 std::any_of(kSteps.begin(), kSteps.end(), [&](Point step) { return covers(pixel + step); })) {
        canvas_[pixel] = inks_[0];
      }
    });
  }

  const Scene& scene_;
  Point cell_;
  Coord scale_;  ///< The side of a marker.
  std::vector<Index> inks_;
  std::function<void(Grid<Index>)> ground_;
  std::vector<std::vector<const Scene::Mark*>> bands_;
  std::vector<Index> pixels_;
  Grid<Index> canvas_;
};

/// Paints in flat colours, as indices into the scene's colours, the outline's and the markers'.
template <class Index>
Painter<Index> flat_painter(const Scene& scene, Coord scale) {
  std::vector<Index> inks(scene.markers.size() + 1);
  std::iota(inks.begin(), inks.end(), static_cast<Index>(scene.colors.size()));
  return {scene, {scale, scale}, std::move(inks), [&scene, scale](Grid<Index> canvas) {
            std::vector<std::uint8_t> cells(static_cast<std::size_t>(scene.area.width));
            for (Coord y = canvas.rect().y; y < canvas.rect().bottom(); y += scale) {
              scene.shade_row(scene.area.y + y / scale, cells.data());
              Index* to = canvas.row(y).data();
              if (scale == 1) std::copy(cells.begin(), cells.end(), to);
              for (std::size_t x = 0; scale > 1 && x < cells.size(); ++x) {
                for (Coord i = 0; i < scale; ++i) *to++ = cells[x];
              }
              for (Coord copy = 1; copy < scale; ++copy) std::ranges::copy(canvas.row(y), canvas.row(y + copy).data());
            }
          }};
}

Point picture_size(const Rect& area, Point cell, Coord scale) {
  if (scale < 0 || scale > kMostScale || area.area() >= kMostPixels / (cell.x * cell.y)) {
    throw Error(
        Status::bad_input,
        fmt::format("the scale must be from 1 to {}, and the picture under the limit of 2^31 pixels", kMostScale));
  }
  return {area.width * cell.x, area.height * cell.y};
}

void write_with_art(const World& world, const Scene& scene, ExportOptions options, std::ostream& out) {
  if (!options.layer.empty() && world.layer(options.layer).type() == LayerType::features) options.layer.clear();
  const TileMap map(world, options);
  Point cell = options.scale != 0 ? Point{options.scale, options.scale} : map.art.cell;
  while (options.scale == 0 && std::min(cell.x, cell.y) > 1 &&
         std::max(map.area.width * cell.x, map.area.height * cell.y) > kLongestDefault)
    cell = {cell.x / 2, cell.y / 2};
  const Point size = picture_size(map.area, cell, options.scale);
  std::vector<std::uint32_t> inks{0xff000000 | kOutline};
  for (const Marker& marker : scene.markers) inks.push_back(0xff000000 | marker.color);
  SpriteRenderer sprites(map);
  Painter<std::uint32_t> painter(scene, cell, std::move(inks),
                                 [&](Grid<std::uint32_t> canvas) { sprites.draw(canvas, cell); });
  std::vector<std::array<std::uint8_t, 4>> rgba(static_cast<std::size_t>(size.x));
  encode_png(out, size, PixelFormat::rgba, {}, [&](Coord y) {
    std::ranges::transform(painter.row(y), rgba.begin(), [](std::uint32_t pixel) { return straight_rgba(pixel); });
    return rgba.data();
  });
}

void write_heightmap(const Scene& scene, Point size, Coord scale, std::ostream& out) {
  std::vector<std::uint16_t> row(static_cast<std::size_t>(size.x));
  const double gain = 65535 / (static_cast<double>(scene.high) - scene.low);
  encode_png(out, size, PixelFormat::grey16, {}, [&](Coord y) {
    std::uint16_t* to = row.data();
    for (const float value : scene.grid->field().row(scene.area.y + y / scale)) {
      const double level =
          value > scene.low ? std::min((static_cast<double>(value) - scene.low) * gain + 0.5, 65535.0) : 0;
      to = std::fill_n(to, scale, static_cast<std::uint16_t>(level));
    }
    return row.data();
  });
}

}  // namespace

void write_png(const World& world, const ExportOptions& options, const Destination& to) {
  const Scene scene(world, options);
  if (TileMap::has_art(world, options)) return write_with_art(world, scene, options, to.stream());
  const Rect area = world.area();
  const bool heightmap = scene.grid != nullptr && scene.grid->type() == LayerType::field && scene.marks.empty();
  const Coord scale = options.scale != 0 ? options.scale
                      : heightmap        ? 1
                                         : std::clamp<Coord>(1024 / std::max(area.width, area.height), 1, 12);
  const Point size = picture_size(area, {scale, scale}, scale);
  if (heightmap) return write_heightmap(scene, size, scale, to.stream());

  std::vector<std::uint32_t> palette = scene.colors;
  if (!scene.marks.empty()) palette.push_back(kOutline);
  for (const Marker& marker : scene.markers) palette.push_back(marker.color);
  if (palette.size() <= 256) {
    auto painter = flat_painter<std::uint8_t>(scene, scale);
    return encode_png(to.stream(), size, PixelFormat::indexed, palette, [&](Coord y) { return painter.row(y).data(); });
  }
  auto painter = flat_painter<std::uint32_t>(scene, scale);
  std::vector<std::uint8_t> rgb;
  encode_png(to.stream(), size, PixelFormat::rgb, {}, [&](Coord y) {
    rgb.clear();
    for (const std::uint32_t index : painter.row(y)) {
      for (const int shift : {16, 8, 0}) rgb.push_back(static_cast<std::uint8_t>(palette[index] >> shift));
    }
    return rgb.data();
  });
}

}  // namespace landweave
