#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "landweave/error.hpp"
#include "landweave/world.hpp"

namespace landweave {

/// Changes to a pipeline's file, made as it loads.
struct Settings {
  /// The size of a finite map, or of the piece that an infinite one gives by default.
  std::optional<Point> size{};
  /// `KNOB=VALUE` or `ID.PARAMETER=VALUE`, with the value in YAML.
  std::vector<std::string> set{};
  /// Reads the file as if it had `size: infinite`.
  bool infinite = false;
  /// Refuses a value in `set` that names a file which the pipeline has not read: for values from a page or a player.
  bool untrusted = false;
};

/// Hears of a run as it goes, on the threads that do the work.
class Observer {
 public:
  virtual ~Observer() = default;
  /// This thread now calls into the pass; null when that call has returned. The text lives as long as the pipeline.
  virtual void running(const char* /*pass*/) {}
  /// The share of the current attempt that is done, from 0 to 1.
  virtual void progress(double /*share*/) {}
};

/// The results of single passes, kept between runs, so that after an edit only what it affects runs again. Entries are
/// keyed on content, so any pipelines and threads may share one cache.
class Cache {
 public:
  struct Entries;
  explicit Cache(std::size_t most_bytes);
  std::size_t bytes() const;
  Entries& entries() const { return *entries_; }

 private:
  std::shared_ptr<Entries> entries_;
};

struct Request {
  /// By default the file's seed or, if it has none, a fresh one.
  std::optional<Seed> seed{};
  /// By default the whole of a finite map, or the window of an infinite one.
  std::optional<Rect> region{};
  /// Stops after this pass, and skips the guarantees.
  std::string until{};
  /// Makes only this attempt, counted from 1; 0 tries until the guarantees hold.
  int attempt = 0;
  /// Layers to return in place of the file's `keep:`; `layer@id` gives one as that pass left it.
  std::vector<std::string> keep{};

  // Nothing below can change a world.
  int threads = 0;  ///< 0: one for each core.
  int tile = 0;     ///< The side of an execution tile; 0: the engine's choice.
  std::stop_token stop{};
  Observer* observer = nullptr;
  const Cache* cache = nullptr;
};

struct Report {
  struct PassTime {
    std::string id;
    double ms = 0;     ///< Summed over tiles, threads and attempts.
    bool ran = false;  ///< False if it came from a cache, or is an alternative that the seed did not choose.
  };
  struct Measure {
    std::string name;  ///< `ID.METRIC`
    std::int64_t value = 0;
  };

  int attempts = 1;
  double ms = 0;
  std::vector<PassTime> passes;
  std::vector<Measure> metrics;

  /// Throws `Error` if there is none of this name.
  std::int64_t metric(std::string_view name) const;
};

struct Result {
  World world;
  Report report;
};

enum class Reach { local = LW_LOCAL, planned = LW_PLANNED, global = LW_GLOBAL };

const char* name_of(Reach reach);

/// The passes of a pipeline in the file's order, guarantees last, and the layers that flow between them.
struct PassGraph {
  struct Pass {
    std::string id, use;  ///< The id of a pass within a group is `GROUP/ID`.
    Reach reach = Reach::local;
    bool guarantee = false;
    int halo = 0;
    int depth = 0;  ///< The longest chain of passes before it; passes of one depth are independent.
    std::string file;
    std::uint32_t line = 0;
    std::vector<std::string> reads, writes, metrics;
    /// Each value under `with:` as it was written or set, by the path that `Settings::set` takes, such as
    /// `rules.0.when`.
    std::vector<std::pair<std::string, std::string>> with{};
  };
  struct Edge {
    std::size_t from = 0, to = 0;
    std::string layer;
  };

  std::string name;
  std::vector<Pass> passes;
  std::vector<Edge> edges;
};

struct Knob {
  std::string name, doc;
  std::string value;  ///< As set, or the default.
  std::optional<double> min, max;
  std::vector<std::string> choices;
};

/// A checked pipeline. It is immutable and cheap to copy, and any number of threads may generate from it at once.
class Pipeline {
 public:
  struct Loaded;
  explicit Pipeline(std::shared_ptr<const Loaded> loaded);

  /// Throws `GenerationError` if there is no valid world or a pass faults, and `Error` for a bad request.
  Result generate(const Request& request = {}) const;
  /// Throws `Error` for a region that is empty, or not inside the world.
  void check_region(const Rect& region) const;
  /// The same file with further settings, such as other values for its knobs.
  Pipeline with(const Settings& settings) const;

  const Legend& legend() const;
  std::optional<Seed> seed() const;
  bool infinite() const;
  /// What a request without a region gets.
  Rect area() const;
  const std::vector<Knob>& knobs() const;
  /// The layers that a request without `keep` gets.
  const std::vector<std::string>& kept() const;
  /// Every name that a report's metrics can have, in their order.
  std::vector<std::string> metrics() const;
  /// Whether a region costs as much as the whole map, because of a global pass or a guarantee with retries.
  bool needs_whole_map() const;
  PassGraph graph() const;
  /// Equal for pipelines that must give the same worlds: it covers the passes, their revisions and all their inputs.
  std::uint64_t fingerprint() const;
  /// The files that it was read from.
  std::vector<std::filesystem::path> files() const;
  /// Why it could not have `size: infinite`, one sentence for each pass in the way; empty if it could.
  std::vector<std::string> finite_because() const;

 private:
  std::shared_ptr<const Loaded> loaded_;
};

}  // namespace landweave
