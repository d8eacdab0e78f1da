#include "framework/batch/chunks.hpp"

#include <fmt/format.h>

#include "framework/batch/miniature.hpp"
#include "framework/formats/tile_map.hpp"
#include "framework/world/feature_store.hpp"
#include "framework/world/limits.hpp"
#include "landweave/random.hpp"

namespace landweave::batch {
namespace {

constexpr Coord kLongestChunk = Coord{1} << 15;

Layer cropped(const Layer& layer, const Rect& from, const Rect& to) {
  if (layer.type() == LayerType::features) {
    const auto owned = std::make_shared<std::pair<Layer, std::vector<const lw_feature*>>>(layer, 0);
    for (const Feature& feature : layer.features()) {
      if (to.contains(feature.anchor)) owned->second.push_back(&feature);
    }
    return {layer.name(), owned->second, owned};
  }
  const Coord size = std::ssize(layer.bytes()) / from.area();
  const auto cells = std::make_shared<std::byte[]>(static_cast<std::size_t>(to.area() * size + LW_ROW_SLACK));
  for (Coord y = 0; y < to.height; ++y) {
    std::copy_n(&layer.bytes()[((to.y - from.y + y) * from.width + to.x - from.x) * size], to.width * size,
                &cells[y * to.width * size]);
  }
  return {layer.name(), layer.type(), to, cells};
}

/// Tiled adds a map's place in its world to the coordinates inside it, so those must start at (0, 0).
World moved_to_origin(const World& world) {
  const Rect area(0, 0, world.area().width, world.area().height);
  std::vector<Layer> layers;
  for (const Layer& layer : world.layers()) {
    if (layer.type() == LayerType::features) {
      const auto store = std::make_shared<FeatureStore>();
      add_moved(layer, world.area().origin(), *store);
      layers.emplace_back(layer.name(), store->items(), store);
    } else {
      layers.emplace_back(layer.name(), layer.type(), area,
                          std::shared_ptr<const void>(std::make_shared<Layer>(layer), layer.bytes().data()));
    }
  }
  return {std::make_shared<const Legend>(world.legend()), world.seed(), area, std::move(layers)};
}

std::uint64_t tileset_hash(const std::filesystem::path& path) {
  if (path.empty()) return 0;
  const std::shared_ptr<const Tileset> tileset = load_art(path).members[0].tileset;
  std::uint64_t hash = mix(0, tileset->xml);
  for (const Tileset::Image& image : tileset->images) hash = mix(hash, *image.bytes);
  return hash;
}

}  // namespace

Chunks::Chunks(const Pipeline& pipeline, const BakeOptions& options, Seed chosen)
    : seed(chosen),
      region(options.region.value_or(pipeline.area())),
      side(options.chunk),
      format(format_of("chunk." + options.format)),
      exporting(options.exporting) {
  exporting.scale = std::max(exporting.scale, 1);
  if (side < 1 || side > kLongestChunk)
    throw Error(Status::bad_input, fmt::format("the side of a chunk must be from 1 to {}", kLongestChunk));
  pipeline.check_region(region);
  if (format == "tscn") check_godot_area(region);
  lattice = region.squares(side);
  if (limits::too_many_cells(lattice.width, lattice.height)) {
    throw Error(Status::bad_input,
                fmt::format("{}x{} chunks are past the limit of 2^30; ask for larger chunks or a smaller region",
                            lattice.width, lattice.height));
  }
}

Point Chunks::index(std::uint64_t item) const {
  return lattice.origin() + Point{static_cast<Coord>(item) % lattice.width, static_cast<Coord>(item) / lattice.width};
}

std::string Chunks::file(std::uint64_t item) const {
  return fmt::format("chunk_{}_{}.{}", index(item).x, index(item).y, format);
}

std::string Chunks::terms() const {
  return fmt::format("bake {} {},{},{},{} {} {} {} {} {} {} {} {}", seed.value(), region.x, region.y, region.width,
                     region.height, side, format, exporting.layer, exporting.scale, exporting.low, exporting.high,
                     exporting.encoding, tileset_hash(exporting.tileset));
}

ChunkRecord::ChunkRecord(std::string_view record) {
  Unpacker from{record};
  verdict = Verdict::unpack(from);
  if (verdict.fate != Fate::ok) return;
  bytes = from.number();
  hash = from.text();
  pixels = from.text();
}

World BakeJob::generate(const Rect& rect, Observer& observer) {
  Request request{.seed = chunks_.seed, .region = rect, .threads = 1, .observer = &observer};
  if (!chunks_.exporting.layer.empty()) (request.keep = pipeline_.kept()).push_back(chunks_.exporting.layer);
  if (!pipeline_.needs_whole_map()) return pipeline_.generate(request).world;

  if (failure_) std::rethrow_exception(failure_);
  try {
    request.region = chunks_.region;
    if (!whole_) whole_ = pipeline_.generate(request).world;
  } catch (const GenerationError&) {
    failure_ = std::current_exception();
    throw;
  }
  std::vector<Layer> layers;
  for (const Layer& layer : whole_->layers()) layers.push_back(cropped(layer, whole_->area(), rect));
  return {std::make_shared<const Legend>(whole_->legend()), chunks_.seed, rect, std::move(layers)};
}

void BakeJob::perform(std::uint64_t item, Observer& observer, Packer& record) {
  const World world = generate(chunks_.rect(item), observer);
  const std::filesystem::path file = folder_ / chunks_.file(item);
  save(chunks_.tiled() ? moved_to_origin(world) : world, file, chunks_.exporting);
  record.number(std::filesystem::file_size(file)).text(world.hash());
  record.text(Miniature(chunks_.region, Chunks::kOverviewSide).sample(world, chunks_.exporting));
}

}  // namespace landweave::batch
