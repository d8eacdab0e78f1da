#pragma once

#include <vector>

#include "framework/batch/job.hpp"

namespace landweave::batch {

/// The items that failed in the same way, with the same pass to blame.
struct FailureGroup {
  Verdict first;
  std::uint64_t count = 0;
  std::vector<std::uint64_t> items;  ///< The first few.
  std::vector<std::string> labels;   ///< Theirs, as users know them.
  std::string replay;                ///< For the first.

  /// As in `guarantee "connected" failed, broken by "smoothing" (coast.yaml:21)`.
  std::string title() const;
  /// The labels after the first.
  std::string others() const;
};

class Failures {
 public:
  /// How to name and replay an item.
  struct Place {
    std::string label;
    Seed seed;
    std::optional<Rect> region{};
  };

  /// `noun` is "seed" or "chunk".
  Failures(const Pipeline& pipeline, const BatchOptions& options, std::string noun);

  void add(std::uint64_t item, const Verdict& verdict, const Place& place);
  std::uint64_t count() const { return count_; }
  /// The largest first.
  std::vector<FailureGroup> groups() const;
  std::string text() const;
  std::string json() const;

 private:
  PassGraph graph_;
  const BatchOptions& options_;
  std::string noun_;
  std::vector<FailureGroup> groups_;
  std::uint64_t count_ = 0;
};

/// As in "1 seed" and "2 seeds".
std::string counted(std::uint64_t count, std::string_view noun);
/// A JSON list of strings.
std::string json_strings(const std::vector<std::string>& texts);

}  // namespace landweave::batch
