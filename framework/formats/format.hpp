#pragma once

#include <fmt/format.h>

#include <deque>
#include <ostream>

#include "framework/platform/files.hpp"
#include "landweave/export.hpp"

namespace landweave {

/// Where an exporter writes: one file, and any that belong beside it.
class Destination {
 public:
  Destination(std::ostream& stream, std::filesystem::path path, std::deque<platform::AtomicFile>* files)
      : stream_(stream), path_(std::move(path)), files_(files) {}

  std::ostream& stream() const { return stream_; }
  /// Empty when writing to a stream.
  const std::filesystem::path& path() const { return path_; }
  /// Another file in the same folder, which appears together with the first. Throws `Error` for a stream.
  std::ostream& beside(const std::string& name) const;

 private:
  std::ostream& stream_;
  std::filesystem::path path_;
  std::deque<platform::AtomicFile>* files_;
};

/// Text that goes to a stream in large pieces, so that no export holds a whole file in memory.
class TextWriter {
 public:
  explicit TextWriter(std::ostream& stream) : stream_(stream) {}
  TextWriter(const TextWriter&) = delete;
  ~TextWriter() { flush(); }

  template <class... Arguments>
  void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(fmt::appender(buffer_), format, std::forward<Arguments>(arguments)...);
    flush_if_full();
  }
  void put(std::string_view text) {
    if (text.size() >= 1 << 14) {
      flush();
      stream_.write(text.data(), static_cast<std::streamsize>(text.size()));
      return;
    }
    buffer_.append(text);
    flush_if_full();
  }
  /// Numbers with commas between. A float is written in the fewest digits that read back the same.
  template <class Number>
  void numbers(std::span<const Number> values);

 private:
  void flush_if_full() {
    if (buffer_.size() >= 1 << 16) flush();
  }
  void flush() {
    stream_.write(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
    buffer_.clear();
  }

  std::ostream& stream_;
  fmt::memory_buffer buffer_;
};

/// Calls `visit` with the grid of a tiles, field or ids layer.
template <class Visit>
void with_grid(const Layer& layer, Visit&& visit) {
  layer.type() == LayerType::tiles   ? visit(layer.tiles())
  : layer.type() == LayerType::field ? visit(layer.field())
                                     : visit(layer.ids());
}

/// The layer that `options` names, or the one that stands for the world: `terrain`, the last grid, or the last layer.
const Layer& main_layer(const World& world, const ExportOptions& options);

/// The names of `MarkerShape`'s values, in order.
inline constexpr std::array<std::string_view, 7> kMarkerShapes{"dot",  "square", "diamond", "triangle",
                                                               "ring", "cross",  "none"};

/// Text with U+FFFD in place of any bytes that are not UTF-8.
std::string valid_utf8(std::string_view text);
/// Text as the value of an XML attribute, without its quotes.
std::string xml_text(std::string_view text);
/// Text as a JSON string, with its quotes.
std::string json_string(std::string_view text);
/// A property as JSON. A feature's id is its sixteen hex digits.
std::string json_value(const Value& value);
/// Text as a CSV cell that no spreadsheet takes for a formula.
std::string csv_cell(std::string_view text);

/// Throws `Error` for cells that a Godot scene cannot hold.
void check_godot_area(const Rect& area);

// One for each row of the table in formats.cpp.
void write_png(const World& world, const ExportOptions& options, const Destination& to);
void write_json(const World& world, const ExportOptions& options, const Destination& to);
void write_csv(const World& world, const ExportOptions& options, const Destination& to);
void write_text(const World& world, const ExportOptions& options, const Destination& to);
void write_tmx(const World& world, const ExportOptions& options, const Destination& to);
void write_tmj(const World& world, const ExportOptions& options, const Destination& to);
void write_godot(const World& world, const ExportOptions& options, const Destination& to);

}  // namespace landweave
