#pragma once

#include <exception>
#include <filesystem>

#include "framework/batch/job.hpp"

namespace landweave::batch {

/// A bake's items: the squares of a lattice through (0, 0), in reading order, each clipped to the region.
struct Chunks {
  static constexpr Coord kOverviewSide = 1024;

  /// Throws `Error` for a bake that cannot be made.
  Chunks(const Pipeline& pipeline, const BakeOptions& options, Seed chosen);

  std::uint64_t count() const { return static_cast<std::uint64_t>(lattice.area()); }
  Point index(std::uint64_t item) const;
  Rect rect(std::uint64_t item) const { return Rect::square(index(item), side).clipped(region); }
  std::string file(std::uint64_t item) const;
  /// Whether the files are Tiled maps, which a `.world` file puts in their places.
  bool tiled() const { return format == "tmx" || format == "tmj"; }
  /// All that decides the files, apart from the pipeline.
  std::string terms() const;

  Seed seed;
  Rect region;
  Coord side;
  Rect lattice;
  std::string format;
  ExportOptions exporting;
};

/// What a journal holds of a chunk. The views point into the record.
struct ChunkRecord {
  explicit ChunkRecord(std::string_view record);

  Verdict verdict;
  std::uint64_t bytes = 0;  ///< The size of its file.
  std::string_view hash, pixels;
};

class BakeJob : public Job {
 public:
  BakeJob(const Pipeline& pipeline, const Chunks& chunks, std::filesystem::path folder)
      : pipeline_(pipeline), chunks_(chunks), folder_(std::move(folder)) {}
  void perform(std::uint64_t item, Observer& observer, Packer& record) override;

 private:
  World generate(const Rect& rect, Observer& observer);

  const Pipeline& pipeline_;
  const Chunks& chunks_;
  std::filesystem::path folder_;
  // Where any chunk would cost the whole map, a worker makes the region once, or fails once.
  std::optional<World> whole_;
  std::exception_ptr failure_;
};

}  // namespace landweave::batch
