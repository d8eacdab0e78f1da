// Each export of a 4096x4096 map, beside its encoding library alone on the same cells. Files go to /dev/null.
#include <spng.h>
#include <sys/resource.h>
#include <zlib.h>
#include <zstd.h>

#include <boost/beast/core/detail/base64.hpp>
#include <charconv>
#include <fstream>

#include "landweave/export.hpp"
#include "landweave/landweave.hpp"
#include "tests/benchmarks/side_by_side.hpp"

namespace landweave::testing {
namespace {

constexpr Coord kExportSide = 4096;

const World& large_world() {
  static const World world = Host()
                                 .load("meadow", {.size = Point{kExportSide, kExportSide}})
                                 .generate({.seed = 1, .keep = {"terrain", "height", "art"}})
                                 .world;
  return world;
}

/// Writes the numbers that `each(x, y, put)` gives for each cell, with `std::to_chars`.
template <class Each>
void print_numbers(const Each& each) {
  std::ofstream out("/dev/null");
  std::vector<char> line(kExportSide * 64);
  for (Coord y = 0; y < kExportSide; ++y) {
    char* end = line.data();
    const auto put = [&](auto number) {
      end = std::to_chars(end, end + 15, number).ptr;
      *end++ = ',';
    };
    for (Coord x = 0; x < kExportSide; ++x) each(x, y, put);
    out.write(line.data(), end - line.data());
  }
}

template <class Cell>
void print_cells(Grid<const Cell> grid) {
  print_numbers([grid](Coord x, Coord y, const auto& put) { put(grid(x, y)); });
}

void print_tiles() { print_cells(large_world().layer("terrain").tiles()); }
void print_heights() { print_cells(large_world().layer("height").field()); }
void print_gids() { print_cells(large_world().layer("art").ids()); }

/// The twelve bytes that the scene holds for each cell.
void print_godot_bytes() {
  print_numbers([tiles = large_world().layer("terrain").tiles()](Coord x, Coord y, const auto& put) {
    for (const Coord word : {x, y, Coord{0}, Coord{tiles(x, y)}, Coord{0}, Coord{0}}) {
      put(static_cast<std::uint8_t>(word));
      put(static_cast<std::uint8_t>(word >> 8));
    }
  });
}

void encode_with_spng() {
  spng_ctx* codec = spng_ctx_new(SPNG_CTX_ENCODER);
  spng_ihdr header{kExportSide, kExportSide, 8, SPNG_COLOR_TYPE_GRAYSCALE, 0, 0, 0};
  spng_set_png_stream(
      codec, [](spng_ctx*, void*, void*, std::size_t) { return 0; }, nullptr);
  spng_set_ihdr(codec, &header);
  spng_set_option(codec, SPNG_IMG_COMPRESSION_LEVEL, 1);
  spng_set_option(codec, SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING);
  const std::span<const std::byte> cells = large_world().layer("terrain").bytes();
  if (spng_encode_image(codec, cells.data(), cells.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE) != 0) std::abort();
  spng_ctx_free(codec);
}

template <bool Zstd>
void compress_gids() {
  static const std::vector<std::uint32_t> gids = [] {
    const Tile* tiles = large_world().layer("terrain").tiles().data();
    std::vector<std::uint32_t> numbers(tiles, tiles + kExportSide * kExportSide);
    for (std::uint32_t& number : numbers) ++number;
    return numbers;
  }();
  static std::vector<Bytef> packed(gids.size());
  uLongf size = packed.size();
  if (Zstd) {
    size = ZSTD_compress(packed.data(), size, gids.data(), gids.size() * 4, 1);
    if (ZSTD_isError(size) != 0) std::abort();
  } else if (compress2(packed.data(), &size, reinterpret_cast<const Bytef*>(gids.data()), gids.size() * 4, 1) != Z_OK) {
    std::abort();
  }
  static std::vector<char> text(boost::beast::detail::base64::encoded_size(packed.size()));
  benchmark::DoNotOptimize(boost::beast::detail::base64::encode(text.data(), packed.data(), size));
}

double peak_mebibytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

void export_map(benchmark::State& state, const char* format, const char* layer, const char* encoding, void (*peer)()) {
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("landweave-export-" + Seed::fresh().code());
  const std::filesystem::path file = folder / (std::string("map.") + format);
  std::filesystem::create_directory(folder);
  std::filesystem::create_symlink("/dev/null", file);
  const World& world = large_world();
  const auto ours = [&](std::uint64_t) { save(world, file, {.layer = layer, .encoding = encoding}); };
  const double before = peak_mebibytes();
  ours(0);
  state.counters["peak_grew_mib"] = peak_mebibytes() - before;
  side_by_side(state, 1, ours, [&](std::uint64_t) { peer(); });
  std::filesystem::remove_all(folder);
}

BENCHMARK_CAPTURE(export_map, png, "png", "terrain", "csv", encode_with_spng)->Iterations(5);
BENCHMARK_CAPTURE(export_map, json_tiles, "json", "terrain", "csv", print_tiles)->Iterations(5);
BENCHMARK_CAPTURE(export_map, json_field, "json", "height", "csv", print_heights)->Iterations(3);
BENCHMARK_CAPTURE(export_map, csv, "csv", "terrain", "csv", print_tiles)->Iterations(5);
BENCHMARK_CAPTURE(export_map, txt, "txt", "terrain", "csv", print_tiles)->Iterations(5);
BENCHMARK_CAPTURE(export_map, tmx, "tmx", "terrain", "csv", print_tiles)->Iterations(5);
BENCHMARK_CAPTURE(export_map, tmj, "tmj", "terrain", "csv", print_tiles)->Iterations(5);
BENCHMARK_CAPTURE(export_map, tmx_art, "tmx", "art", "csv", print_gids)->Iterations(5);
BENCHMARK_CAPTURE(export_map, tscn, "tscn", "terrain", "csv", print_godot_bytes)->Iterations(3);
BENCHMARK_CAPTURE(export_map, tmx_zlib, "tmx", "terrain", "zlib", compress_gids<false>)->Iterations(3);
BENCHMARK_CAPTURE(export_map, tmx_zstd, "tmx", "terrain", "zstd", compress_gids<true>)->Iterations(5);

}  // namespace
}  // namespace landweave::testing
