#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "landweave/abi.h"
#include "landweave/error.hpp"

namespace landweave {

/// The index of a source, a line and a column, each counted from 1.
using Place = lw_place;

constexpr Place make_place(std::size_t source, std::size_t line, std::size_t column) {
  constexpr std::size_t kMost = 0xffffff;
  return Place{source} << 48 | Place{std::min(line, kMost)} << 24 | std::min(column, kMost);
}
constexpr std::size_t source_of(Place place) { return place >> 48; }
constexpr std::uint32_t line_of(Place place) { return (place >> 24) & 0xffffff; }
constexpr std::uint32_t column_of(Place place) { return place & 0xffffff; }

/// The bytes of every file that a pipeline has read, so that it can be bound again without the disk.
using FileSnapshot = std::map<std::filesystem::path, std::shared_ptr<const std::string>>;

struct ParsedText;
/// The trees of the short, sound texts that a pipeline has read. Parsing is most of the work of binding it again.
using ParsedTexts = std::map<std::string, std::shared_ptr<const ParsedText>>;

/// The texts that a pipeline is read from, and the mistakes found in them.
class Sources {
 public:
  struct Source {
    std::filesystem::path path;
    std::string text;  ///< Valid UTF-8, with lines that end in \n.
    std::vector<std::size_t> line_starts;
    Place named_at = 0;    ///< Where another file asked for it.
    bool setting = false;  ///< A value from the command line, whose `path` is only a label.
  };

  /// While it lives, errors that have no place of their own go to `place`, after `preface`.
  class Excuse {
   public:
    Excuse(Sources& sources, Place place, std::string preface)
        : sources_(sources), outer_(sources.excuse_), place_(place), preface_(std::move(preface)) {
      if (place != 0) sources.excuse_ = this;
    }
    Excuse(const Excuse&) = delete;
    ~Excuse() { sources_.excuse_ = outer_; }

   private:
    friend Sources;
    Sources& sources_;
    const Excuse* outer_;
    Place place_;
    std::string preface_;
  };

  /// `earlier` must outlive this.
  explicit Sources(FileSnapshot files, bool untrusted_settings = false, const ParsedTexts* earlier = nullptr)
      : files_(std::move(files)), untrusted_settings_(untrusted_settings), earlier_(earlier) {}

  /// A path as written at `place`, which is relative to the file that holds it.
  std::filesystem::path resolve(const std::string& written, Place place) const;
  /// Null, with an error at `named_at`, if the file cannot be read.
  std::shared_ptr<const std::string> read(const std::filesystem::path& path, Place named_at);
  /// For a file of data that is not YAML, and has a limit of its own. Throws `Error` if it cannot be read.
  std::shared_ptr<const std::string> read_data(const std::filesystem::path& path, Place named_at, std::size_t limit);
  /// Adds a text file, and returns its index; none, with an error, if it is unreadable or includes itself.
  std::optional<std::size_t> open(const std::filesystem::path& path, Place named_at);
  std::optional<std::size_t> add_setting(const std::string& label, const std::string& text);

  const Source& operator[](std::size_t index) const { return sources_[index - 1]; }
  std::string_view line(Place place) const;
  /// The place of a byte in a source's text.
  Place place_at(std::size_t source, std::size_t offset) const;
  /// `FILE:LINE`
  std::string describe(Place place) const;
  const FileSnapshot& files() const { return files_; }
  /// Where the tree of this text is kept; null until it has been parsed, here or earlier.
  std::shared_ptr<const ParsedText>& parsed(const std::string& text);
  ParsedTexts& parsed() { return parsed_; }

  /// Throws `PipelineError` once there are more mistakes than anyone would read.
  void error(Place place, const std::string& message);
  /// Reports, and throws at once: for a limit, past which no more work may be done.
  [[noreturn]] void abandon(Place place, const std::string& message);
  std::size_t error_count() const { return error_count_; }
  void throw_errors();

  /// Counts YAML nodes and their text against the limits for the whole pipeline.
  void spend(std::size_t nodes, std::size_t bytes, Place place);
  std::size_t nodes_spent() const { return nodes_; }
  std::size_t bytes_spent() const { return bytes_; }

 private:
  std::optional<std::size_t> add(Source source, const std::string& bytes);
  Diagnostic diagnose(Place place, std::string message) const;

  FileSnapshot files_;
  FileSnapshot by_real_path_;  ///< So that a file is held once, however its path is spelt.
  bool untrusted_settings_;
  const ParsedTexts* earlier_;
  ParsedTexts parsed_;
  std::deque<Source> sources_;
  std::vector<std::pair<Place, std::string>> errors_;
  const Excuse* excuse_ = nullptr;
  std::size_t error_count_ = 0, nodes_ = 0, bytes_ = 0;
};

}  // namespace landweave
