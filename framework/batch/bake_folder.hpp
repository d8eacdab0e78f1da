#pragma once

#include "framework/batch/chunks.hpp"
#include "framework/batch/failures.hpp"
#include "framework/batch/journal.hpp"

namespace landweave::batch {

/// The folder of a bake, which any number of its shards may share. Each has a journal in `progress/`, and whichever
/// finishes last writes the final files and removes the journals.
class BakeFolder {
 public:
  /// The identities and seeds that a folder's manifest and journals state.
  static std::vector<Heading> claims_on(const std::filesystem::path& folder);

  BakeFolder(std::filesystem::path path, const Chunks& chunks, std::string identity)
      : path_(std::move(path)), chunks_(chunks), identity_(std::move(identity)) {}

  /// Refuses other results, or removes them.
  void claim(bool overwrite) const;
  /// Whether every file of the whole bake is there.
  bool complete() const;
  /// Removes a manifest that says `complete`, for a bake that has to be made again.
  void withdraw_manifest() const;
  std::filesystem::path journal_for(const Unit& slice) const;
  /// Removes a journal without records, so that a mistaken command does not claim the folder.
  void drop_if_empty(const std::filesystem::path& journal) const;
  /// Whether the chunk failed, or its file is as the record says.
  bool bears_out(std::uint64_t item, const ChunkRecord& record) const;
  /// Copies in the files and journals of a shard's folder.
  void take_from(const std::filesystem::path& other) const;

  /// Writes the manifest of what the journals hold, and returns the chunks that none has reached.
  std::vector<Unit> publish(const std::string& pipeline, Failures& failures) const;

 private:
  void write_tiled_world() const;

  std::filesystem::path path_;
  const Chunks& chunks_;
  std::string identity_;
};

}  // namespace landweave::batch
