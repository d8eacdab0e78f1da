#include "framework/batch/job.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <set>

#include "framework/platform/child.hpp"
#include "framework/platform/files.hpp"
#include "framework/platform/launcher.hpp"
#include "landweave/random.hpp"

namespace landweave::batch {
namespace {

constexpr int kMostWorkers = 1000;
constexpr std::uint64_t kMostShards = 1'000'000;

}  // namespace

Unit slice_of(std::uint64_t items, const BatchOptions& options) {
  const auto [index, count] = options.shard;
  if (index < 1 || index > count || count > kMostShards) {
    throw Error(Status::bad_input, fmt::format("there is no shard {}/{}; in I/N, I runs from 1 to N, and N up to {}",
                                               index, count, kMostShards));
  }
  if (options.merge && count > 1) throw Error(Status::bad_input, "--merge joins all the shards; leave out --shard");
  if (!options.merge && !options.parts.empty())
    throw Error(Status::bad_input,
                fmt::format("\"{}\" was not expected; to join shards, add --merge", options.parts[0].string()));
  const std::uint64_t first = items * (index - 1) / count;
  return {first, items * index / count - first};
}

void Verdict::pack(Packer& to) const {
  to.number(static_cast<std::uint64_t>(fate));
  if (fate == Fate::ok) return;
  to.text(failure.pass).text(failure.blamed).text(failure.held_after).text(failure.message);
  to.integer(failure.guarantee ? 1 : 0).integer(failure.attempt).integer(failure.attempts);
}

Verdict Verdict::unpack(Unpacker& from) {
  Verdict verdict{static_cast<Fate>(from.number())};
  if (verdict.fate == Fate::ok) return verdict;
  Failure& failure = verdict.failure;
  for (std::string* text : {&failure.pass, &failure.blamed, &failure.held_after, &failure.message}) *text = from.text();
  failure.guarantee = from.integer() != 0;
  for (int* number : {&failure.attempt, &failure.attempts}) *number = static_cast<int>(from.integer());
  return verdict;
}

Verdict fault_in(Fate fate, const std::string& pass, std::string message) {
  return {fate,
          {.pass = pass,
           .message = std::move(message),
           .cells = {},
           .held_after = {},
           .blamed = pass,
           .blamed_at = {},
           .attempt = 0,
           .attempts = 0}};
}

Limits::Limits(const BatchOptions& options)
    : workers(options.jobs > 0                 ? options.jobs
              : platform::launched_ranks() > 1 ? 1
                                               : platform::usable_cores()),
      seconds(options.timeout),
      mebibytes(options.memory > 0
                    ? static_cast<std::size_t>(options.memory)
                    : (platform::usable_memory() >> 20) * 3 / 4 / std::min(workers, platform::usable_cores())) {
  if (options.jobs < 0 || options.jobs > kMostWorkers)
    throw Error(Status::bad_input, fmt::format("the number of jobs must be from 1 to {}", kMostWorkers));
  if (!(seconds >= 0) || options.memory < 0)
    throw Error(Status::bad_input, "the limits on time and memory cannot be negative");
}

Verdict Limits::out_of_time(const std::string& pass) const {
  return fault_in(Fate::timeout, pass, fmt::format("not done after {:g} s; --timeout sets the limit", seconds));
}

Verdict Limits::out_of_memory(const std::string& pass) const {
  return fault_in(Fate::memory, pass, fmt::format("over {} MiB; --memory sets the limit", mebibytes));
}

bool Limits::would_repeat(const Verdict& verdict) const {
  if (verdict.fate != Fate::timeout && verdict.fate != Fate::memory) return true;
  return verdict.failure.message ==
         (verdict.fate == Fate::timeout ? out_of_time({}) : out_of_memory({})).failure.message;
}

std::string identity_of(const Host& host, const Pipeline& pipeline, const std::string& terms) {
  const Rect area = pipeline.area();
  std::uint64_t hash = mix(mix(mix(pipeline.fingerprint(), version()), terms), Point{area.width, area.height});
  for (const TileKind& tile : pipeline.legend().tiles)
    hash = mix(hash, fmt::format("{} {} {} {}", tile.name, tile.color, tile.glyph, tile.walkable));
  for (const Marker& marker : pipeline.legend().markers)
    hash =
        mix(hash, fmt::format("{} {} {} {}", marker.kind, marker.color, marker.glyph, static_cast<int>(marker.shape)));
  // A library's bytes, unlike its date, are the same on every machine that it was copied to.
  std::set<std::filesystem::path> seen;
  for (const PassGraph::Pass& pass : pipeline.graph().passes) {
    const std::filesystem::path& library = host.pass(pass.use).library;
    if (!seen.insert(library).second || !std::filesystem::is_regular_file(library)) continue;
    const std::string bytes = platform::read_file(library, SIZE_MAX);
    hash = mix(hash, XXH3_64bits(bytes.data(), bytes.size()));
  }
  return to_hex(hash);
}

}  // namespace landweave::batch
