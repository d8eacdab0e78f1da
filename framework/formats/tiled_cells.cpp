#include "framework/formats/tiled_cells.hpp"

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <boost/beast/core/detail/base64.hpp>
#include <charconv>
#include <cstring>

#include "framework/world/suggest.hpp"
#include "landweave/error.hpp"

namespace landweave {
namespace {

namespace base64 = boost::beast::detail::base64;

constexpr int kZlibWindow = 15, kGzipHeader = 16, kEitherHeader = 32;

std::optional<std::string> from_base64(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; });
  text.erase(text.find_last_not_of('=') + 1);
  std::string bytes(base64::decoded_size(text.size()) + 3, '\0');
  const auto [written, read] = base64::decode(bytes.data(), text.data(), text.size());
  bytes.resize(written);
  return read == text.size() ? std::optional(std::move(bytes)) : std::nullopt;
}

/// The size of the data, or of `out` if the data is larger; none if it is damaged. It never writes past `out`.
std::optional<std::size_t> expand(std::string& packed, std::string_view compression, std::span<std::byte> out) {
  if (compression == "zstd") {
    const std::size_t size = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return out.size();
    return ZSTD_isError(size) != 0 ? std::nullopt : std::optional(size);
  }
  if (compression.empty()) return packed.copy(reinterpret_cast<char*>(out.data()), out.size());
  z_stream stream{};
  if (inflateInit2(&stream, kZlibWindow + kEitherHeader) != Z_OK) throw std::bad_alloc();
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = static_cast<uInt>(out.size());
  const bool sound = inflate(&stream, Z_FINISH) == Z_STREAM_END || stream.avail_out == 0;
  inflateEnd(&stream);
  return sound ? std::optional<std::size_t>(stream.total_out) : std::nullopt;
}

std::string deflated(std::span<const std::byte> bytes, bool gzip) {
  z_stream stream{};
  if (deflateInit2(&stream, 1, Z_DEFLATED, kZlibWindow + (gzip ? kGzipHeader : 0), 8, Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  std::string packed;
  std::array<char, 1 << 14> block{};
  for (int state = Z_OK; state != Z_STREAM_END;) {
    if (stream.avail_in == 0) {
      stream.next_in = reinterpret_cast<Bytef*>(const_cast<std::byte*>(bytes.data()));
      stream.avail_in = static_cast<uInt>(std::min<std::size_t>(bytes.size(), 1 << 30));
      bytes = bytes.subspan(stream.avail_in);
    }
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = block.size();
    state = deflate(&stream, bytes.empty() ? Z_FINISH : Z_NO_FLUSH);
    packed.append(block.data(), block.size() - stream.avail_out);
  }
  deflateEnd(&stream);
  return packed;
}

}  // namespace

std::vector<std::uint32_t> decode_cells(const TiledFile& file, pugi::xml_node data, pugi::xml_node holder, Point size) {
  const auto refuse = [&](const std::string& why) {
    file.refuse(holder, fmt::format("the layer \"{}\" {}", data.parent().attribute("name").value(), why));
  };
  const auto count = static_cast<std::size_t>(size.x * size.y);
  const std::string encoding = data.attribute("encoding").as_string(holder.child("tile") ? "" : "csv");
  const std::string compression = data.attribute("compression").value();
  std::vector<std::uint32_t> gids;
  if (encoding.empty()) {
    for (const pugi::xml_node tile : holder.children("tile"))
      gids.push_back(static_cast<std::uint32_t>(file.integer(tile, "gid", 0, UINT32_MAX, 0)));
  } else if (encoding == "csv") {
    const std::string_view text = holder.text().get();
    constexpr std::string_view kBetween = ", \t\r\n";
    for (std::size_t at = 0;
         gids.size() <= count && (at = text.find_first_not_of(kBetween, at)) != std::string_view::npos;) {
      const auto [end, error] = std::from_chars(&text[at], text.end(), gids.emplace_back());
      if (error != std::errc() || (end != text.end() && kBetween.find(*end) == std::string_view::npos))
        refuse(fmt::format("holds \"{:.20}\", which is not a gid",
                           text.substr(at, text.find_first_of(kBetween, at) - at)));
      at = static_cast<std::size_t>(end - text.begin());
    }
  } else if (encoding == "base64") {
    if (!compression.empty() && compression != "zlib" && compression != "gzip" && compression != "zstd")
      refuse(fmt::format("has the compression \"{}\"; save it with zlib, gzip, zstd or none", compression));
    std::optional<std::string> packed = from_base64(holder.text().get());
    if (!packed) refuse("is not valid base64");
    // Room for one cell too many shows that the data is too long, without expanding the rest.
    gids.resize(count + 1);
    const std::optional<std::size_t> bytes = expand(*packed, compression, std::as_writable_bytes(std::span(gids)));
    if (!bytes || *bytes % 4 != 0)
      refuse(fmt::format("has damaged or truncated {} data", compression.empty() ? encoding : compression));
    gids.resize(*bytes / 4);
  } else {
    refuse(fmt::format("has the encoding \"{}\"; save it as CSV or base64", encoding));
  }
  if (gids.size() > count) refuse(fmt::format("holds more than its {}x{} cells", size.x, size.y));
  if (gids.size() < count)
    refuse(fmt::format("holds {} cells, and {}x{} needs {}", gids.size(), size.x, size.y, count));
  return gids;
}

std::string encode_cells(std::span<const std::uint32_t> gids, std::string_view compression) {
  std::span<const std::byte> bytes = std::as_bytes(gids);
  std::string packed;
  if (compression == "zlib" || compression == "gzip") {
    packed = deflated(bytes, compression == "gzip");
  } else if (compression == "zstd") {
    const std::size_t room = ZSTD_compressBound(bytes.size());
    const auto buffer = std::make_unique_for_overwrite<char[]>(room);
    const std::size_t size = ZSTD_compress(buffer.get(), room, bytes.data(), bytes.size(), 1);
    if (ZSTD_isError(size) != 0) throw Error(Status::fault, fmt::format("zstd: {}", ZSTD_getErrorName(size)));
    packed.assign(buffer.get(), size);
  }
  if (!packed.empty()) bytes = std::as_bytes(std::span(packed));
  std::string text(base64::encoded_size(bytes.size()), '\0');
  base64::encode(text.data(), bytes.data(), bytes.size());
  return text;
}

}  // namespace landweave
