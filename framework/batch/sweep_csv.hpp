#pragma once

#include <fstream>
#include <optional>

#include "framework/batch/job.hpp"

namespace landweave::batch {

/// Reads a sweep's CSV row by row, as it was written or as a spreadsheet saved it again. A cell that is not what its
/// column needs throws `Error`, with the line, since a guess would show as a changed world.
class SweepCsv {
 public:
  explicit SweepCsv(const std::filesystem::path& path);

  /// Moves to the next row. Seeds must rise.
  void advance();
  /// None after the last row.
  std::optional<std::uint64_t> seed() const { return seed_; }
  Fate fate() const { return fate_; }
  std::uint64_t hash() const { return hash_; }
  /// None for an empty cell.
  std::optional<double> number(std::size_t column) const;

  /// The headings, in any order.
  const std::vector<std::string>& names() const { return names_; }
  std::optional<std::size_t> column(const std::string& name) const;
  const std::filesystem::path& path() const { return path_; }

 private:
  bool read_cells();
  [[noreturn]] void refuse(const std::string& problem) const;
  [[noreturn]] void refuse_cell(std::size_t column, std::string_view wanted) const;

  std::filesystem::path path_;
  std::ifstream file_;
  char separator_ = 0;
  std::vector<std::string> names_, cells_;
  std::size_t seed_column_ = 0, status_column_ = 0, hash_column_ = 0;
  std::uint64_t line_ = 0, hash_ = 0;
  std::optional<std::uint64_t> seed_;
  Fate fate_ = Fate::ok;
};

}  // namespace landweave::batch
