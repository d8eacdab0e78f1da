#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "landweave/export.hpp"
#include "landweave/host.hpp"

/// Many seeds or many chunks, made in worker processes. These calls fork, so no other thread may be generating from the
/// same pipeline meanwhile. Under `mpiexec`, every rank makes the same call, once.
namespace landweave {

/// One of `count` equal, consecutive slices of the work, counted from 1.
struct Shard {
  std::uint64_t index = 1, count = 1;
};

struct BatchProgress {
  std::uint64_t done = 0, total = 0;
  std::uint64_t resumed = 0;  ///< The part of `done` that an earlier run did.
  double seconds = 0;
};

struct BatchOptions {
  Shard shard{};
  /// Joins the results of shards, which `parts` names, and generates nothing.
  bool merge = false;
  std::vector<std::filesystem::path> parts{};
  /// Replaces the results of another pipeline, seed or build, which are otherwise refused.
  bool overwrite = false;

  int jobs = 0;         ///< Worker processes; 0: one for each core or, under `mpiexec`, one for each rank.
  double timeout = 60;  ///< Seconds for one seed or chunk; 0: no limit.
  int memory = 0;       ///< MiB for each worker; 0: an equal part of three quarters of the machine's.

  /// Called many times a second. False stops the work with `Status::cancelled`, ready to be resumed.
  std::function<bool(const BatchProgress&)> progress{};
  /// The command that shows a failure. Its `attempt` is 0 if that is not known, as after a crash.
  std::function<std::string(Seed, const Failure&, const std::optional<Rect>&)> replay{};
};

/// Under `mpiexec`, only that of rank 0 holds anything.
struct BatchResult {
  int status = 0;  ///< The command line's exit status.
  std::uint64_t count = 0, failed = 0;
  std::string text, json;  ///< The same summary, for people and for programs.
};

struct SweepOptions {
  std::uint64_t first = 0, last = 0;  ///< Both ends are included.
  /// A condition on `seed`, `attempts` and the metrics. The files then hold only the rows that match.
  std::string where{};
  /// Files that end in `.csv`, `.json` or `.html`. Without any, the sweep cannot resume.
  std::vector<std::filesystem::path> outputs{};
  /// An earlier sweep's CSV. Any changed seed gives status 1.
  std::filesystem::path compare{};
  /// Lets seeds change, as long as no metric's mean moves by more than this percentage.
  std::optional<double> tolerance{};
  /// The two metrics of the density plot; by default those that spread the most.
  std::vector<std::string> plot{};
};

struct BakeOptions {
  std::filesystem::path folder;
  Coord chunk = 0;
  /// By default the file's seed, or that of the results in the folder, or a fresh one.
  std::optional<Seed> seed{};
  /// By default the pipeline's area.
  std::optional<Rect> region{};
  std::string format = "json";
  /// Unlike in `save`, a scale of 0 means 1, so that all chunks match.
  ExportOptions exporting{};
};

/// Seeds that fail are part of the result. Throws `Error` if the sweep as a whole cannot go on.
BatchResult sweep(const Host& host, const Pipeline& pipeline, const SweepOptions& options,
                  const BatchOptions& batch = {});
BatchResult bake(const Host& host, const Pipeline& pipeline, const BakeOptions& options,
                 const BatchOptions& batch = {});

/// For programs that own their process: shows progress on standard error, as a bar on a terminal and as plain lines
/// elsewhere, and turns Ctrl-C and SIGTERM into a request to stop. It fits `BatchOptions::progress`.
class ProgressDisplay {
 public:
  /// `items` is the word for what is counted, such as "seeds".
  explicit ProgressDisplay(std::string items);
  ProgressDisplay(const ProgressDisplay&) = delete;
  ~ProgressDisplay();

  bool operator()(const BatchProgress& progress);

 private:
  std::string items_;
  bool terminal_, drawn_ = false, greeted_ = false;
  double shown_at_ = 0;
};

}  // namespace landweave
