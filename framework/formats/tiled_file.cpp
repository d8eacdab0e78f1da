#include "framework/formats/tiled_file.hpp"

#include <fmt/format.h>

#include <charconv>

#include "framework/formats/json_tree.hpp"
#include "framework/platform/files.hpp"
#include "framework/world/limits.hpp"
#include "framework/world/suggest.hpp"
#include "landweave/error.hpp"

namespace landweave {
namespace fs = std::filesystem;

TiledFile::TiledFile(fs::path path, const ReadFile& read) : path_(std::move(path)), read_(read), bytes_(read(path_)) {
  const std::size_t start = bytes_->find_first_of("<{");
  json_ = start != std::string::npos && (*bytes_)[start] == '{';
  if (json_) {
    tiled_json_to_xml(*bytes_, path_, document_);
  } else if (const pugi::xml_parse_result parsed = document_.load_buffer(bytes_->data(), bytes_->size()); !parsed) {
    const auto offset = static_cast<std::size_t>(parsed.offset);
    throw Error(Status::bad_input, fmt::format("{}: {}", position_in(path_, *bytes_, offset),
                                               start == std::string::npos     ? "this is not a Tiled file"
                                               : offset + 1 >= bytes_->size() ? "the file is cut short"
                                                                              : "the XML is damaged or cut short: " +
                                                                                    lower_case(parsed.description())));
  }
  if (!json_) require_utf8();
}

/// pugixml passes on any bytes, and any number in a character reference.
void TiledFile::require_utf8() const {
  const pugi::xml_node garbled = document_.find_node([](pugi::xml_node node) {
    const auto sound = [](const auto& part) {
      return platform::is_utf8(part.name()) && platform::is_utf8(part.value());
    };
    return !sound(node) || !std::all_of(node.attributes_begin(), node.attributes_end(), sound);
  });
  if (garbled) refuse(garbled, "this is not UTF-8 text; save the file with the encoding UTF-8");
}

void TiledFile::spend(pugi::xml_node at, std::size_t bytes) const {
  if ((spent_ += bytes) <= limits::kExpandedBytes) return;
  refuse(at, fmt::format(
                 "this map is past the limit of {} MiB, with its objects, and its tilesets and templates at each use",
                 limits::kExpandedBytes >> 20));
}

void TiledFile::refuse(pugi::xml_node at, const std::string& why) const {
  const bool placed = !json_ && at.offset_debug() > 0;
  throw Error(Status::bad_input,
              (placed ? position_in(path_, *bytes_, static_cast<std::size_t>(at.offset_debug()) - 1) : path_.string()) +
                  ": " + why);
}

Coord TiledFile::integer(pugi::xml_node node, const char* name, Coord least, Coord most,
                         std::optional<Coord> fallback) const {
  const pugi::xml_attribute attribute = node.attribute(name);
  if (!attribute && fallback) return *fallback;
  if (!attribute) refuse(node, fmt::format("the {} has no \"{}\"", node.name(), name));
  const double value = decimal_from(attribute.value()).value_or(0.5);
  if (value != std::floor(value) || value < static_cast<double>(least) || value > static_cast<double>(most)) {
    refuse(node, fmt::format("the {}'s \"{}\" needs a whole number from {} to {}, not \"{:.40}\"", node.name(), name,
                             least, most, attribute.value()));
  }
  return static_cast<Coord>(value);
}

double TiledFile::number(pugi::xml_node node, const char* name, double fallback) const {
  const pugi::xml_attribute attribute = node.attribute(name);
  const std::optional<double> value = attribute ? decimal_from(attribute.value()) : fallback;
  if (!value)
    refuse(node, fmt::format("the {}'s \"{}\" needs a number, not \"{:.40}\"", node.name(), name, attribute.value()));
  return *value;
}

std::pair<fs::path, std::shared_ptr<const std::string>> TiledFile::linked(pugi::xml_node node, const char* name) const {
  std::string written = node.attribute(name).value();
  if (written.empty()) refuse(node, fmt::format("the {} names no file; save it as a file of its own", node.name()));
  std::replace(written.begin(), written.end(), '\\', '/');
  const fs::path path = path_.parent_path() / written;
  try {
    return {path, read_(path)};
  } catch (const Error& error) {
    refuse(node,
           fmt::format("the {} is missing: {}", name == std::string_view("source") ? node.name() : name, error.what()));
  }
}

std::unique_ptr<TiledFile> TiledFile::open(pugi::xml_node node, const char* name, std::string_view element) const {
  auto file = std::make_unique<TiledFile>(linked(node, name).first, read_);
  spend(node, file->size());
  if (file->root().name() != element)
    refuse(node, fmt::format("\"{}\" is not a Tiled {}", file->path().string(), element));
  return file;
}

std::string class_of(pugi::xml_node node) {
  const std::string type = node.attribute("type").value();
  return type.empty() ? node.attribute("class").value() : type;
}

std::optional<double> decimal_from(std::string_view text) {
  text = trimmed(text);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() && std::isfinite(value) ? std::optional(value)
                                                                                          : std::nullopt;
}

}  // namespace landweave
