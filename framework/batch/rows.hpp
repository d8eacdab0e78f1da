#pragma once

#include <filesystem>
#include <limits>
#include <vector>

#include "framework/batch/job.hpp"
#include "framework/expression/program.hpp"

/// A sweep's results: one row for each seed, with a value for each column.
namespace landweave::batch {

/// The value of a metric that a seed did not report.
inline constexpr std::int64_t kAbsent = std::numeric_limits<std::int64_t>::min();

struct Column {
  /// Shares are counted in millionths, so that every value is whole and every sum exact.
  static constexpr std::int64_t kShareScale = 1'000'000;

  std::string name;
  bool share = false;

  double scale() const { return share ? kShareScale : 1; }
  double real(std::int64_t value) const { return static_cast<double>(value) / scale(); }
  void print(std::int64_t value, std::string& to) const;
  std::string text(std::int64_t value) const;
  /// For people: a share has three decimals.
  std::string brief(std::int64_t value) const;
};

/// The passes' metrics, then `share.TILE` for each tile.
std::vector<Column> columns_of(const Pipeline& pipeline);
/// Throws `Error`, with the nearest name, if there is none.
std::size_t column_named(const std::vector<Column>& columns, const std::string& name);

struct Row {
  std::uint64_t item = 0, seed = 0, hash = 0;
  Verdict verdict;
  std::int64_t attempts = 0;
  std::vector<std::int64_t> values;

  bool valid() const { return verdict.fate == Fate::ok; }
};

class SweepJob : public Job {
 public:
  SweepJob(const Pipeline& pipeline, std::uint64_t first_seed);
  void perform(std::uint64_t item, Observer& observer, Packer& record) override;

 private:
  const Pipeline& pipeline_;
  std::uint64_t first_seed_;
  std::vector<std::string> metrics_;
};

/// The rows of a whole journal. They are read anew for each use, so that memory does not grow with their number.
struct Rows {
  std::filesystem::path journal;
  std::uint64_t first_seed = 0;
  std::vector<Column> columns;

  void each(const std::function<void(const Row&)>& visit) const;
};

/// `--where`. Without a condition, every row matches; with one, only valid rows that have the metrics it names.
class RowFilter {
 public:
  /// Throws `Error` for a mistake in the condition.
  RowFilter(const std::string& condition, const std::vector<Column>& columns);

  bool active() const { return !program_.code().empty(); }
  bool matches(const Row& row);

 private:
  expression::Program program_;
  std::vector<std::byte> scratch_;
  std::vector<std::int64_t> inputs_;
};

}  // namespace landweave::batch
