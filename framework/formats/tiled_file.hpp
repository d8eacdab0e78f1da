#pragma once

#include <pugixml.hpp>

#include "framework/formats/map_import.hpp"

namespace landweave {

/// A Tiled map, tileset or object template as XML elements, whichever of Tiled's two syntaxes it was saved in. Whatever
/// is wrong with it throws `Error`, with the file and, for XML, the line.
class TiledFile {
 public:
  TiledFile(std::filesystem::path path, const ReadFile& read);

  const std::filesystem::path& path() const { return path_; }
  pugi::xml_node root() const { return document_.document_element(); }

  [[noreturn]] void refuse(pugi::xml_node at, const std::string& why) const;
  /// Without a fallback, the attribute is required.
  Coord integer(pugi::xml_node node, const char* name, Coord least, Coord most,
                std::optional<Coord> fallback = {}) const;
  double number(pugi::xml_node node, const char* name, double fallback = 0) const;
  /// The path in an attribute, which is relative to this file, and that file's bytes.
  std::pair<std::filesystem::path, std::shared_ptr<const std::string>> linked(pugi::xml_node node,
                                                                              const char* name) const;
  /// The Tiled file that an attribute names, whose root must be `element`.
  std::unique_ptr<TiledFile> open(pugi::xml_node node, const char* name, std::string_view element) const;
  /// Counts what the file takes from elsewhere, again at each use, so that a small file cannot expand without bound.
  void spend(pugi::xml_node at, std::size_t bytes) const;
  std::size_t size() const { return bytes_->size(); }

 private:
  void require_utf8() const;

  std::filesystem::path path_;
  const ReadFile& read_;
  std::shared_ptr<const std::string> bytes_;
  pugi::xml_document document_;
  bool json_ = false;
  mutable std::size_t spent_ = 0;
};

/// What Tiled calls `class` in version 1.9, and `type` before and after.
std::string class_of(pugi::xml_node node);
/// None unless the whole text is a finite number.
std::optional<double> decimal_from(std::string_view text);

/// Converts a file in Tiled's JSON syntax.
void tiled_json_to_xml(std::string_view json, const std::filesystem::path& path, pugi::xml_document& document);
/// Converts a `<tileset>` the other way.
std::string tileset_as_json(pugi::xml_node tileset);

}  // namespace landweave
