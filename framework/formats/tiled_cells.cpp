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

bool is_blank(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

std::optional<std::string> from_base64(std::string text) {
  std::erase_if(text, [](char c) { return is_blank(c); });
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
    const auto between = [](char c) { return c == ',' || is_blank(c); };
    gids.reserve(std::min(count, text.size()));
    for (const char *at = text.data(), *last = at + text.size();
         gids.size() <= count && (at = std::find_if_not(at, last, between)) != last;) {
      const auto [end, error] = std::from_chars(at, last, gids.emplace_back());
      if (error != std::errc() || (end != last && !between(*end)))
        refuse(
            fmt::format("holds \"{:.20}\", which is not a gid", std::string_view(at, std::find_if(at, last, between))));
      at = end;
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

struct CellEncoder::Compressor {
  explicit Compressor(std::string_view name) : zstd(name == "zstd" ? ZSTD_createCCtx() : nullptr, ZSTD_freeCCtx) {
    const int window = kZlibWindow + (name == "gzip" ? kGzipHeader : 0);
    if (name == "zstd" ? !zstd : deflateInit2(&zlib, 1, Z_DEFLATED, window, 8, Z_DEFAULT_STRATEGY) != Z_OK)
      throw std::bad_alloc();
    if (!zstd) return;
    ZSTD_CCtx_setParameter(zstd.get(), ZSTD_c_compressionLevel, 1);
    // Maps repeat only what is near, so a window that stays in the cache packs them as well, and sooner.
    ZSTD_CCtx_setParameter(zstd.get(), ZSTD_c_windowLog, 17);
  }
  Compressor(const Compressor&) = delete;
  ~Compressor() { deflateEnd(&zlib); }

  /// Some readers of zstd need the size in the frame's header.
  void begin(std::size_t size) {
    if (zstd) ZSTD_CCtx_setPledgedSrcSize(zstd.get(), size);
    if (!zstd) deflateReset(&zlib);
  }

  void add(std::span<std::byte> bytes, bool last, std::string& packed) {
    ZSTD_inBuffer from{bytes.data(), bytes.size(), 0};
    zlib.next_in = reinterpret_cast<Bytef*>(bytes.data());
    zlib.avail_in = static_cast<uInt>(bytes.size());
    for (bool more = true; more;) {
      ZSTD_outBuffer to{block.data(), block.size(), 0};
      if (zstd) {
        const std::size_t left = ZSTD_compressStream2(zstd.get(), &to, &from, last ? ZSTD_e_end : ZSTD_e_continue);
        if (ZSTD_isError(left) != 0) throw Error(Status::fault, fmt::format("zstd: {}", ZSTD_getErrorName(left)));
        more = last ? left > 0 : from.pos < from.size;
      } else {
        zlib.next_out = reinterpret_cast<Bytef*>(block.data());
        zlib.avail_out = static_cast<uInt>(block.size());
        more = deflate(&zlib, last ? Z_FINISH : Z_NO_FLUSH) != Z_STREAM_END && zlib.avail_out == 0;
        to.pos = block.size() - zlib.avail_out;
      }
      packed.append(block.data(), to.pos);
    }
  }

  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> zstd;
  z_stream zlib{};
  std::array<char, 1 << 16> block{};
};

CellEncoder::CellEncoder(std::string_view compression) {
  if (compression == "zlib" || compression == "gzip" || compression == "zstd")
    compressor_ = std::make_unique<Compressor>(compression);
}

CellEncoder::~CellEncoder() = default;

void CellEncoder::write(TextWriter& out, Point size, const ReadRow& read) {
  constexpr Coord kBandCells = 1 << 15;
  const Coord band = std::max<Coord>(1, kBandCells / size.x);
  if (compressor_) compressor_->begin(static_cast<std::size_t>(size.x * size.y) * sizeof(std::uint32_t));
  for (Coord top = 0; top < size.y; top += band) {
    const Coord count = std::min(band, size.y - top);
    const bool last = top + count == size.y;
    rows_.resize(static_cast<std::size_t>(count * size.x));
    for (Coord y = 0; y < count; ++y) read(top + y, std::span(rows_).subspan(y * size.x, size.x));
    const std::span<std::byte> bytes = std::as_writable_bytes(std::span(rows_));
    if (compressor_) compressor_->add(bytes, last, packed_);
    if (!compressor_) packed_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    put_base64(out, last);
  }
}

void CellEncoder::put_base64(TextWriter& out, bool last) {
  // Only the end may be padded, so bytes that do not make three wait for more.
  const std::size_t count = last ? packed_.size() : packed_.size() / 3 * 3;
  text_.resize(base64::encoded_size(count));
  base64::encode(text_.data(), packed_.data(), count);
  packed_.erase(0, count);
  out.put(text_);
}

}  // namespace landweave
