#pragma once

#include <filesystem>
#include <fstream>
#include <functional>

#include "framework/batch/job.hpp"
#include "framework/platform/locked_file.hpp"

/// A journal is one line of heading, then a record for each item in order, each with its length and a checksum. So it
/// is valid up to wherever its writer was stopped, and its bytes do not depend on who made which record.
namespace landweave::batch {

struct Heading {
  std::string identity;
  Unit slice;
  std::uint64_t seed = 0;
};

/// Appends a record as a journal holds it.
void frame(std::uint64_t item, std::string_view record, std::string& to);
/// Takes the first record off bytes that `frame` made.
std::string_view unframe(std::string_view& framed);

class JournalReader {
 public:
  explicit JournalReader(const std::filesystem::path& path);

  /// None if the file is missing or is not a journal.
  const std::optional<Heading>& heading() const { return heading_; }
  /// The next record, which lives until the next call; none at the end, or where the file is torn.
  std::optional<std::string_view> next();
  std::uint64_t item() const { return item_; }  ///< That of the next record.
  std::uint64_t offset() const { return offset_; }

 private:
  std::ifstream file_;
  std::optional<Heading> heading_;
  std::string record_;
  std::uint64_t item_ = 0, offset_ = 0;
};

using RecordTest = std::function<bool(std::uint64_t item, std::string_view record)>;

class Journal {
 public:
  /// Keeps the records that are there, under the same heading, up to the first that is not `sound`. It drops all else,
  /// so the caller first refuses what should stay. An empty path gives a temporary journal.
  Journal(const std::filesystem::path& path, const Heading& heading, const RecordTest& sound);

  const std::filesystem::path& path() const { return file_.path(); }
  /// The items that it lacked when it was opened.
  Unit missing() const { return missing_; }
  void append(std::string_view framed) const { file_.append(framed); }

 private:
  platform::LockedFile file_;
  Unit missing_;
};

/// Offers the records of several journals in order, each item until `take` accepts it, and returns the gaps.
std::vector<Unit> read_together(std::vector<std::filesystem::path> journals, std::uint64_t items,
                                const RecordTest& take);

/// The refusal to touch results that are not ours.
Error foreign_results(const std::filesystem::path& path);
/// The first bytes of a file, where results state their identity; empty if there is no such file.
std::string head_of(const std::filesystem::path& path);

}  // namespace landweave::batch
