#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "landweave/geometry.hpp"

namespace landweave {

/// The values are the command line's exit statuses.
enum class Status { no_valid_world = 1, bad_input = 2, fault = 3, cancelled = 130 };

/// All that the library throws, apart from `std::bad_alloc`. `what()` is ready to show to a user.
class Error : public std::runtime_error {
 public:
  Error(Status status, const std::string& message) : std::runtime_error(message), status_(status) {}
  Status status() const { return status_; }

 private:
  Status status_;
};

/// One mistake in a file. Lines and columns count from 1; line 0 means that it is not in a file.
struct Diagnostic {
  std::string file;
  std::uint32_t line = 0, column = 0;
  std::string message;
  std::string source_line;

  /// `FILE:LINE:COLUMN: message`, then the line with a marker under it.
  std::string text() const;
};

/// Every mistake that was found in a pipeline.
class PipelineError : public Error {
 public:
  explicit PipelineError(std::vector<Diagnostic> diagnostics);
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::vector<Diagnostic> diagnostics_;
};

/// Why a seed gave no world.
struct Failure {
  std::string pass;  ///< The guarantee or pass that failed.
  bool guarantee = false;
  std::string message;
  std::vector<Point> cells;  ///< The first few offending cells.
  std::string held_after;    ///< Empty if the guarantee never held.
  std::string blamed;        ///< The pass that broke the guarantee or, if it never held, the last that could mend it.
  std::string blamed_at;     ///< `FILE:LINE`
  int attempt = 1;           ///< The attempt that this describes.
  int attempts = 1;          ///< How many were made.
};

class GenerationError : public Error {
 public:
  GenerationError(Status status, const std::string& message, Failure failure)
      : Error(status, message), failure_(std::move(failure)) {}
  const Failure& failure() const { return failure_; }

 private:
  Failure failure_;
};

}  // namespace landweave
