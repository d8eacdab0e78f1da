#pragma once

#include <array>
#include <optional>
#include <string>

#include "framework/batch/packing.hpp"
#include "landweave/batch.hpp"

namespace landweave::batch {

/// Consecutive items of a job. Workers, shards and ranks all deal in these.
struct Unit {
  std::uint64_t first = 0, count = 0;

  std::uint64_t end() const { return first + count; }
  friend bool operator==(const Unit&, const Unit&) = default;
};

/// The items of one shard. Throws `Error` for a shard that does not exist.
Unit slice_of(std::uint64_t items, const BatchOptions& options);

/// Items numbered from 0: seeds, chunks or pictures. Each gives one record, which depends on nothing but its number,
/// so it cannot matter how they were dealt out.
class Job {
 public:
  virtual ~Job() = default;
  /// Runs in a worker process. A `GenerationError` costs this item, and any other `Error` ends the job.
  virtual void perform(std::uint64_t item, Observer& observer, Packer& record) = 0;
};

enum class Fate { ok, failed, error, crashed, timeout, memory };

inline constexpr std::array<std::string_view, 6> kFateNames{"ok", "failed", "error", "crashed", "timeout", "memory"};

inline std::string_view name_of(Fate fate) { return kFateNames.at(static_cast<std::size_t>(fate)); }

/// How each record begins. What the job packed follows if the fate is `ok`.
struct Verdict {
  Fate fate = Fate::ok;
  Failure failure{};

  void pack(Packer& to) const;
  static Verdict unpack(Unpacker& from);
};

/// What one item may cost.
struct Limits {
  explicit Limits(const BatchOptions& options);

  Verdict out_of_time(const std::string& pass) const;
  Verdict out_of_memory(const std::string& pass) const;
  /// False for an item that was stopped under other limits, and so deserves another run.
  bool would_repeat(const Verdict& verdict) const;

  int workers;
  double seconds;
  std::size_t mebibytes;
};

/// A fault in a pass, which is empty if none was running.
Verdict fault_in(Fate fate, const std::string& pass, std::string message);

/// Sixteen hex digits that differ if the results could: they cover the pipeline, its legend, the bytes of the plugins
/// that it uses, and the job's own `terms`.
std::string identity_of(const Host& host, const Pipeline& pipeline, const std::string& terms);

}  // namespace landweave::batch
