#include "framework/formats/sprites.hpp"

namespace landweave {
namespace {

/// Each channel times `factor` / 255, rounded.
std::uint32_t faded(std::uint32_t pixel, std::uint32_t factor) {
  const auto two_channels = [&](std::uint32_t pair) {
    pair = (pair & 0xff00ff) * factor;
    return ((pair + ((pair >> 8) & 0xff00ff) + 0x800080) >> 8) & 0xff00ff;
  };
  return two_channels(pixel) | two_channels(pixel >> 8) << 8;
}

}  // namespace

SpriteRenderer::SpriteRenderer(const TileMap& map) : map_(map), gids_(static_cast<std::size_t>(map.area.width)) {
  const Coord height = map.art.cell.y;
  for (const Art::Member& member : map.art.members) {
    const Tileset& set = *member.tileset;
    Coord tallest = std::max(set.tile.x, set.tile.y);
    for (const auto& [id, entry] : set.entries) {
      if (entry.sprite) tallest = std::max({tallest, entry.sprite->rect.width, entry.sprite->rect.height});
    }
    above_ = std::max(above_, floor_div(set.offset.y + height - 1, height));
    below_ = std::max(below_, floor_div(tallest - set.offset.y - 1, height));
  }
}

const Pixels& SpriteRenderer::pixels_of(const Tileset::Image& image) {
  if (images_.contains(&image)) return images_[&image];
  Pixels pixels = decode_tileset_image(image);
  for (std::uint32_t& pixel : pixels.colors) pixel = faded(pixel | 0xff000000, pixel >> 24);
  return images_[&image] = std::move(pixels);
}

const SpriteRenderer::Stamp& SpriteRenderer::stamp_of(std::uint32_t gid) {
  if (const auto found = stamps_.find(gid); found != stamps_.end()) return found->second;
  const auto [tileset, id] = map_.art.find(gid);
  const Tileset::Sprite sprite = *tileset->sprite(id);
  const Pixels& image = pixels_of(tileset->images[sprite.image]);
  const bool transposed = (gid & kFlipDiagonal) != 0;
  const Point size =
      transposed ? Point{sprite.rect.height, sprite.rect.width} : Point{sprite.rect.width, sprite.rect.height};
  Stamp stamp{{tileset->offset.x, tileset->offset.y + map_.art.cell.y - size.y, size.x, size.y}, {}};
  Rect(0, 0, size.x, size.y).each([&](Point at) {
    if ((gid & kFlipX) != 0) at.x = size.x - 1 - at.x;
    if ((gid & kFlipY) != 0) at.y = size.y - 1 - at.y;
    at = sprite.rect.origin() + (transposed ? Point{at.y, at.x} : at);
    stamp.opaque &= stamp.pixels.emplace_back(image.colors[at.y * image.width + at.x]) >> 24 == 255;
  });
  return stamps_[gid] = std::move(stamp);
}

void SpriteRenderer::draw_row(Coord row, Grid<std::uint32_t> band) {
  const Rect area = map_.area;
  band.fill(0);
  for (const TileMap::Plane& plane : map_.planes) {
    for (Coord y = std::max<Coord>(0, row - above_); plane.visible && y <= std::min(row + below_, area.height - 1);
         ++y) {
      map_.read(plane, {area.x, area.y + y}, gids_);
      for (Coord x = 0; x < area.width; ++x) {
        if (gids_[x] == 0) continue;
        const Stamp& stamp = stamp_of(gids_[x]);
        const Rect placed(stamp.rect.x + x * map_.art.cell.x, stamp.rect.y + y * map_.art.cell.y, stamp.rect.width,
                          stamp.rect.height);
        const Grid<const std::uint32_t> from(stamp.pixels.data(), placed.width, placed);
        if (stamp.opaque) {
          band.copy_from(from);
        } else {
          placed.clipped(band.rect()).each([&](Point at) {
            band[at] = from[at] + faded(band[at], 255 - (from[at] >> 24));
          });
        }
      }
    }
  }
}

void SpriteRenderer::draw(Grid<std::uint32_t> canvas, Point cell) {
  const Point own = map_.art.cell;
  for (Coord row = canvas.rect().y / cell.y; row * cell.y < canvas.rect().bottom(); ++row) {
    const Rect rect(0, row * own.y, map_.area.width * own.x, own.y);
    if (cell == own) {
      draw_row(row, canvas.part(rect));
      continue;
    }
    band_.resize(static_cast<std::size_t>(rect.area()));
    const Grid<std::uint32_t> band(band_.data(), rect.width, rect);
    draw_row(row, band);
    Rect(0, row * cell.y, canvas.rect().width, cell.y).each([&](Point at) {
      canvas[at] = band((2 * at.x + 1) * own.x / (2 * cell.x), (2 * at.y + 1) * own.y / (2 * cell.y));
    });
  }
}

}  // namespace landweave
