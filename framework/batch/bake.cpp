#include "framework/batch/bake_folder.hpp"
#include "framework/batch/coordinator.hpp"
#include "framework/formats/format.hpp"
#include "framework/platform/launcher.hpp"

namespace landweave::batch {
namespace fs = std::filesystem;
namespace {

Seed seed_to_bake(const Pipeline& pipeline, const BakeOptions& options, const BatchOptions& batch) {
  if (const std::optional<Seed> given = options.seed ? options.seed : pipeline.seed()) return *given;
  if (batch.shard.count > 1 || platform::launched_ranks() > 1)
    throw Error(Status::bad_input,
                "shards and ranks must all bake the same world, and the file has no seed; give --seed");
  const std::vector<Heading> claims = BakeFolder::claims_on(batch.parts.empty() ? options.folder : batch.parts[0]);
  return claims.empty() ? Seed::fresh() : claims[0].seed;
}

void check_parts(const BatchOptions& batch, const std::string& identity) {
  for (const fs::path& part : batch.parts) {
    const std::vector<Heading> claims = BakeFolder::claims_on(part);
    if (claims.empty() ||
        !std::all_of(claims.begin(), claims.end(), [&](const Heading& claim) { return claim.identity == identity; })) {
      throw Error(Status::bad_input, fmt::format("\"{}\" is not the folder of a shard of this bake, with the same "
                                                 "pipeline, seed, settings and build of the plugins",
                                                 part.string()));
    }
  }
}

BatchResult describe_bake(const Pipeline& pipeline, const Chunks& chunks, const fs::path& folder,
                          const Failures& failures, const std::vector<Unit>& gaps, const Effort& effort) {
  BatchResult result{0, chunks.count(), failures.count(), {}, {}};
  for (const Unit& gap : gaps) result.count -= gap.count;
  for (const FailureGroup& group : failures.groups())
    result.status = std::max(
        result.status, static_cast<int>(group.first.fate == Fate::failed ? Status::no_valid_world : Status::fault));
  result.text =
      fmt::format("{}, seed {} ({}): {} of {} in {}; {} made now, in {:.2f} s\n{}{}", pipeline.legend().pipeline,
                  chunks.seed.value(), chunks.seed.code(), result.count - result.failed,
                  counted(chunks.count(), "chunk"), folder.string(), effort.items, effort.seconds,
                  gaps.empty() ? "" : "the other shards have the rest\n", failures.text());
  result.json = fmt::format(
      R"({{"pipeline": {}, "seed": "{}", "chunks": {}, "written": {}, "failed": {}, "complete": {}, "failures": {}{}}})",
      json_string(pipeline.legend().pipeline), chunks.seed.value(), chunks.count(), result.count - result.failed,
      result.failed, gaps.empty() && result.failed == 0, failures.json(), effort.json());
  return result;
}

BatchResult lead_bake(const Pipeline& pipeline, const Chunks& chunks, BakeJob& job, const std::string& identity,
                      const fs::path& path, const BatchOptions& batch, Ranks& ranks) {
  const Limits limits(batch);
  const Heading heading{identity, slice_of(chunks.count(), batch), chunks.seed.value()};
  check_parts(batch, identity);
  std::error_code error;
  if (fs::create_directories(path, error); error)
    throw platform::file_error("write", path, error.value() == EEXIST ? ENOTDIR : error.value());
  const BakeFolder folder(path, chunks, identity);

  std::optional<Journal> journal;
  {
    const platform::LockedFile turn(path);
    folder.claim(batch.overwrite);
    if (!folder.complete()) {
      for (const fs::path& part : batch.parts) folder.take_from(part);
      if (!batch.merge) {
        journal.emplace(folder.journal_for(heading.slice), heading, [&](std::uint64_t item, std::string_view bytes) {
          const ChunkRecord record(bytes);
          return folder.bears_out(item, record) && limits.would_repeat(record.verdict);
        });
        folder.withdraw_manifest();
      }
    }
  }
  // The unfinished files of killed workers may be what fills the disk. Those of another shard are still wanted.
  const auto tidy = [&] {
    if (journal && batch.shard.count == 1) platform::AtomicFile::remove_leftovers(path);
  };
  tidy();
  Effort effort;
  try {
    effort = coordinate(job, journal ? heading.slice : Unit{}, journal ? journal->missing() : Unit{}, batch, ranks,
                        [&](std::string_view framed) { journal->append(framed); });
  } catch (const Error& stop) {
    ranks.part();
    tidy();
    if (journal && stop.status() == Status::bad_input) folder.drop_if_empty(journal->path());
    throw;
  }

  const platform::LockedFile turn(path);
  Failures failures(pipeline, batch, "chunk");
  const std::vector<Unit> gaps =
      folder.complete() ? std::vector<Unit>() : folder.publish(pipeline.legend().pipeline, failures);
  if (!gaps.empty() && batch.shard.count == 1) {
    throw Error(
        batch.merge ? Status::bad_input : Status::fault,
        fmt::format("{} to {} are missing{}", chunks.file(gaps[0].first), chunks.file(gaps[0].end() - 1),
                    batch.merge ? "; add their shard's folder, or let it finish" : ", although they were written"));
  }
  return describe_bake(pipeline, chunks, path, failures, gaps, effort);
}

}  // namespace
}  // namespace landweave::batch

namespace landweave {

BatchResult bake(const Host& host, const Pipeline& pipeline, const BakeOptions& options, const BatchOptions& batch) {
  const batch::Chunks chunks(pipeline, options, batch::seed_to_bake(pipeline, options, batch));
  const std::string identity = batch::identity_of(host, pipeline, chunks.terms());
  batch::BakeJob job(pipeline, chunks, options.folder);
  batch::Ranks ranks(identity);
  if (!ranks.leads()) return ranks.serve(job, batch), BatchResult{};
  try {
    return batch::lead_bake(pipeline, chunks, job, identity, options.folder, batch, ranks);
  } catch (const Error& error) {
    throw batch::resumable(error);
  }
}

}  // namespace landweave
