#include <cmath>

#include "framework/formats/format.hpp"
#include "framework/formats/png_codec.hpp"
#include "framework/formats/scene.hpp"

namespace landweave {
namespace {

constexpr std::uint32_t kOutline = 0x14161c;
constexpr Coord kMostScale = 64;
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

/// Draws a scene one band of rows at a time, as indices into `palette`.
template <class Index>
class Painter {
 public:
  Painter(const Scene& scene, Coord scale)
      : scene_(scene), scale_(scale), cells_(static_cast<std::size_t>(scene.area.width)) {
    bands_.resize(static_cast<std::size_t>((scene.area.height + kBand - 1) / kBand));
    for (const Scene::Mark& mark : scene.marks) {
      const Rect bounds = mark.feature->shape == LW_POINT ? Rect::of(mark.feature->anchor)
                                                          : mark.feature->rect().grown(1).clipped(scene.area);
      for (Coord band = (bounds.y - scene.area.y) / kBand; band * kBand < bounds.bottom() - scene.area.y; ++band)
        bands_[band].push_back(&mark);
    }
  }

  std::span<const Index> row(Coord y) {
    if (y >= canvas_.rect().bottom()) paint_band(y / scale_ / kBand);
    return canvas_.row(y);
  }

 private:
  static constexpr Coord kBand = 16;

  void paint_band(Coord band) {
    const Rect rect(0, band * kBand * scale_, scene_.area.width * scale_,
                    std::min(kBand, scene_.area.height - band * kBand) * scale_);
    pixels_.resize(static_cast<std::size_t>(rect.area()));
    canvas_ = {pixels_.data(), rect.width, rect};
    for (Coord y = rect.y; y < rect.bottom(); y += scale_) {
      scene_.shade_row(scene_.area.y + y / scale_, cells_.data());
      Index* to = canvas_.row(y).data();
      if (scale_ == 1) std::copy(cells_.begin(), cells_.end(), to);
      for (std::size_t x = 0; scale_ > 1 && x < cells_.size(); ++x) {
        for (Coord i = 0; i < scale_; ++i) *to++ = cells_[x];
      }
      for (Coord copy = 1; copy < scale_; ++copy)
        std::copy_n(canvas_.row(y).data(), rect.width, canvas_.row(y + copy).data());
    }
    for (const Scene::Mark* mark : bands_[band]) draw(*mark);
  }

  Point corner(Point cell) const { return {(cell.x - scene_.area.x) * scale_, (cell.y - scene_.area.y) * scale_}; }

  void draw(const Scene::Mark& mark) {
    const Feature& feature = *mark.feature;
    const auto color = static_cast<Index>(scene_.colors.size() + 1 + mark.marker);
    if (feature.shape == LW_POINT) return stamp(corner(feature.anchor), scene_.markers[mark.marker].shape, color);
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
        canvas_[pixel] = static_cast<Index>(scene_.colors.size());
      }
    });
  }

  const Scene& scene_;
  Coord scale_;
  std::vector<std::vector<const Scene::Mark*>> bands_;
  std::vector<std::uint8_t> cells_;
  std::vector<Index> pixels_;
  Grid<Index> canvas_;
};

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
  const Rect area = world.area();
  const bool heightmap = scene.grid != nullptr && scene.grid->type() == LayerType::field && scene.marks.empty();
  const Coord scale = options.scale != 0 ? options.scale
                      : heightmap        ? 1
                                         : std::clamp<Coord>(1024 / std::max(area.width, area.height), 1, 12);
  if (scale < 1 || scale > kMostScale || area.area() * scale * scale >= kMostPixels) {
    throw Error(
        Status::bad_input,
        fmt::format("the scale must be from 1 to {}, and the picture under the limit of 2^31 pixels", kMostScale));
  }
  const Point size{area.width * scale, area.height * scale};
  if (heightmap) return write_heightmap(scene, size, scale, to.stream());

  std::vector<std::uint32_t> palette = scene.colors;
  if (!scene.marks.empty()) palette.push_back(kOutline);
  for (const Marker& marker : scene.markers) palette.push_back(marker.color);
  if (palette.size() <= 256) {
    Painter<std::uint8_t> painter(scene, scale);
    return encode_png(to.stream(), size, PixelFormat::indexed, palette, [&](Coord y) { return painter.row(y).data(); });
  }
  Painter<std::uint32_t> painter(scene, scale);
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
