#include "framework/batch/miniature.hpp"

#include "framework/formats/png_codec.hpp"
#include "framework/formats/scene.hpp"

namespace landweave::batch {

Miniature::Miniature(const Rect& region, Coord longest_side)
    : region_(region),
      step_(round_up(std::max(region.width, region.height), longest_side) / longest_side),
      size_{pixels_in(region).width, pixels_in(region).height} {}

Rect Miniature::pixels_in(const Rect& part) const {
  const auto pixels_before = [&](Coord offset) { return round_up(offset, step_) / step_; };
  const Point first{pixels_before(part.x - region_.x), pixels_before(part.y - region_.y)};
  return {first.x, first.y, pixels_before(part.right() - region_.x) - first.x,
          pixels_before(part.bottom() - region_.y) - first.y};
}

std::string Miniature::sample(const World& part, const ExportOptions& options) const {
  const Scene scene(part, options);
  const Rect pixels = pixels_in(part.area());
  const Rect area = part.area();
  const Coord stride = round_up(step_, kSamplesAcross) / kSamplesAcross;
  std::vector<std::uint8_t> row(static_cast<std::size_t>(area.width));
  std::vector<std::array<std::uint32_t, 4>> sums;  // Red, green, blue, and how many cells.
  std::string rgb;
  for (Coord line = pixels.y; line < pixels.bottom(); ++line) {
    sums.assign(static_cast<std::size_t>(pixels.width), {});
    const Coord top = region_.y + line * step_;
    for (Coord y = top; y < std::min(top + step_, area.bottom()); y += stride) {
      scene.shade_row(y, row.data());
      Coord left = region_.x + pixels.x * step_ - area.x;
      for (auto& [red, green, blue, count] : sums) {
        for (Coord x = left; x < std::min(left + step_, area.width); x += stride) {
          const std::uint32_t color = scene.colors[row[x]];
          red += color >> 16 & 255, green += color >> 8 & 255, blue += color & 255, ++count;
        }
        left += step_;
      }
    }
    for (const auto& [red, green, blue, count] : sums) {
      for (const std::uint32_t sum : {red, green, blue}) rgb += static_cast<char>((sum + count / 2) / count);
    }
  }
  return rgb;
}

void Miniature::paste(const Rect& part, std::string_view pixels) {
  rgb_.resize(static_cast<std::size_t>(3 * size_.x * size_.y));
  const Rect place = pixels_in(part);
  if (std::ssize(pixels) != 3 * place.area()) throw Error(Status::fault, "a part of the overview has the wrong size");
  for (Coord y = 0; y < place.height; ++y)
    pixels.copy(&rgb_[3 * ((place.y + y) * size_.x + place.x)], 3 * place.width, 3 * y * place.width);
}

void Miniature::write_png(std::ostream& out) {
  rgb_.resize(static_cast<std::size_t>(3 * size_.x * size_.y));
  encode_png(out, size_, PixelFormat::rgb, {}, [&](Coord y) { return &rgb_[3 * y * size_.x]; });
}

}  // namespace landweave::batch
