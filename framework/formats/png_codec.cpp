#include "framework/formats/png_codec.hpp"

#include <fmt/format.h>
#include <spng.h>

#include <memory>

#include "framework/formats/map_import.hpp"
#include "landweave/error.hpp"

namespace landweave {
namespace {

using Codec = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

void require_spng(int result, Status status) {
  if (result != SPNG_OK && result != SPNG_EOI) throw Error(status, fmt::format("PNG: {}", spng_strerror(result)));
}

int write_to_stream(spng_ctx*, void* stream, void* bytes, std::size_t length) {
  static_cast<std::ostream*>(stream)->write(static_cast<const char*>(bytes), static_cast<std::streamsize>(length));
  return 0;
}

}  // namespace

void encode_png(std::ostream& out, Point size, PixelFormat format, std::span<const std::uint32_t> palette,
                const std::function<const void*(Coord y)>& row) {
  struct Layout {
    std::uint8_t depth, type;
    std::size_t bytes;
    int filters;
  };
  // Maps are long runs of one value, which deflate's quickest level packs well without a filter.
  constexpr Layout kLayouts[] = {{8, SPNG_COLOR_TYPE_INDEXED, 1, SPNG_DISABLE_FILTERING},
                                 {16, SPNG_COLOR_TYPE_GRAYSCALE, 2, SPNG_FILTER_CHOICE_UP},
                                 {8, SPNG_COLOR_TYPE_TRUECOLOR, 3, SPNG_DISABLE_FILTERING},
                                 {8, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, 4, SPNG_DISABLE_FILTERING}};
  const Layout layout = kLayouts[static_cast<int>(format)];
  const Codec codec(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  const auto check = [](int result) { require_spng(result, Status::fault); };
  check(spng_set_png_stream(codec.get(), write_to_stream, &out));
  spng_ihdr header{
      static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y), layout.depth, layout.type, 0, 0, 0};
  check(spng_set_ihdr(codec.get(), &header));
  check(spng_set_option(codec.get(), SPNG_IMG_COMPRESSION_LEVEL, 1));
  check(spng_set_option(codec.get(), SPNG_FILTER_CHOICE, layout.filters));
  if (format == PixelFormat::indexed) {
    spng_plte entries{};
    for (const std::uint32_t color : palette) {
      entries.entries[entries.n_entries++] = {static_cast<std::uint8_t>(color >> 16),
                                              static_cast<std::uint8_t>(color >> 8), static_cast<std::uint8_t>(color),
                                              255};
    }
    check(spng_set_plte(codec.get(), &entries));
  }
  check(spng_encode_image(codec.get(), nullptr, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));
  for (Coord y = 0; y < size.y; ++y)
    check(spng_encode_row(codec.get(), row(y), static_cast<std::size_t>(size.x) * layout.bytes));
}

Pixels decode_png(std::string_view bytes, std::size_t most) {
  const Codec codec(spng_ctx_new(0), spng_ctx_free);
  const auto check = [](int result) { require_spng(result, Status::bad_input); };
  check(spng_set_chunk_limits(codec.get(), kMostMapCells, kMostMapCells));
  check(spng_set_png_buffer(codec.get(), bytes.data(), bytes.size()));
  spng_ihdr header{};
  check(spng_get_ihdr(codec.get(), &header));
  const std::size_t count = std::size_t{header.width} * header.height;
  if (count > most)
    throw Error(Status::bad_input,
                fmt::format("{}x{} is past the limit of {} pixels", header.width, header.height, most));
  Pixels pixels{header.width, header.height, std::vector<std::uint32_t>(count)};
  check(spng_decode_image(codec.get(), pixels.colors.data(), count * 4, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
  for (std::uint32_t& color : pixels.colors) color = (color & 0xff00ff00) | (color & 255) << 16 | ((color >> 16) & 255);
  return pixels;
}

std::optional<Point> png_size(std::string_view bytes) {
  const Codec codec(spng_ctx_new(0), spng_ctx_free);
  spng_ihdr header{};
  if (spng_set_png_buffer(codec.get(), bytes.data(), bytes.size()) != 0 || spng_get_ihdr(codec.get(), &header) != 0)
    return std::nullopt;
  return Point{header.width, header.height};
}

}  // namespace landweave
