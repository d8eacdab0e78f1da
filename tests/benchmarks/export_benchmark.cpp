// Each export of a 4096x4096 map, beside its encoding library alone on the same cells. Files go to /dev/null.
#include <spng.h>
#include <sys/resource.h>
#include <zlib.h>
#include <zstd.h>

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
                                 .generate({.seed = 1, .keep = {"terrain", "height"}})
                                 .world;
  return world;
}

/// `per_cell` numbers for each cell, as `std::to_chars` writes them.
template <class Cell>
void print_cells(Grid<const Cell> grid, int per_cell = 1) {
  std::ofstream out("/dev/null");
  std::vector<char> line(kExportSide * 16 * per_cell);
  for (Coord y = 0; y < kExportSide; ++y) {
    char* end = line.data();
    for (const Cell cell : grid.row(y)) {
      for (int i = 0; i < per_cell; ++i) {
        end = std::to_chars(end, end + 15, cell).ptr;
        *end++ = ',';
      }
    }
    out.write(line.data(), end - line.data());
  }
}

void print_tiles() { print_cells(large_world().layer("terrain").tiles()); }
void print_heights() { print_cells(large_world().layer("height").field()); }
void print_godot_bytes() { print_cells(large_world().layer("terrain").tiles(), 12); }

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
  const Tile* tiles = large_world().layer("terrain").tiles().data();
  static const std::vector<std::uint32_t> gids(tiles, tiles + kExportSide * kExportSide);
  static std::vector<Bytef> packed(gids.size());
  uLongf size = packed.size();
  Zstd ? benchmark::DoNotOptimize(ZSTD_compress(packed.data(), size, gids.data(), gids.size() * 4, 1))
       : benchmark::DoNotOptimize(
             compress2(packed.data(), &size, reinterpret_cast<const Bytef*>(gids.data()), gids.size() * 4, 1));
}

void export_map(benchmark::State& state, const char* format, const char* layer, const char* encoding, void (*peer)()) {
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("landweave-export-" + Seed::fresh().code());
  const std::filesystem::path file = folder / (std::string("map.") + format);
  std::filesystem::create_directory(folder);
  std::filesystem::create_symlink("/dev/null", file);
  const World& world = large_world();
  side_by_side(
      state, 1, [&](std::uint64_t) { save(world, file, {.layer = layer, .encoding = encoding}); },
      [&](std::uint64_t) { peer(); });
  std::filesystem::remove_all(folder);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  state.counters["peak_mib"] = static_cast<double>(usage.ru_maxrss) / 1024;
}

BENCHMARK_CAPTURE(export_map, png, "png", "terrain", "csv", encode_with_spng)->Iterations(5);
BENCHMARK_CAPTURE(export_map, json_tiles, "json", "terrain", "csv", print_tiles)->Iterations(5);
BENCHMARK_CAPTURE(export_map, json_field, "json", "height", "csv", print_heights)->Iterations(3);
BENCHMARK_CAPTURE(export_map, csv, "csv", "terrain", "csv", print_tiles)->Iterations(5);
BENCHMARK_CAPTURE(export_map, txt, "txt", "terrain", "csv", print_tiles)->Iterations(5);
BENCHMARK_CAPTURE(export_map, tmx, "tmx", "terrain", "csv", print_tiles)->Iterations(5);
BENCHMARK_CAPTURE(export_map, tmj, "tmj", "terrain", "csv", print_tiles)->Iterations(5);
BENCHMARK_CAPTURE(export_map, tscn, "tscn", "terrain", "csv", print_godot_bytes)->Iterations(3);
BENCHMARK_CAPTURE(export_map, tmx_zlib, "tmx", "terrain", "zlib", compress_gids<false>)->Iterations(3);
BENCHMARK_CAPTURE(export_map, tmx_zstd, "tmx", "terrain", "zstd", compress_gids<true>)->Iterations(5);

}  // namespace
}  // namespace landweave::testing
