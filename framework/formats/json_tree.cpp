#include "framework/formats/json_tree.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "framework/platform/files.hpp"
#include "framework/world/limits.hpp"
#include "landweave/error.hpp"

namespace landweave {
namespace {

/// Listens to nlohmann's parser.
class TreeBuilder {
 public:
  TreeBuilder(JsonTree& root, std::string_view text, const std::filesystem::path& path)
      : root_(root), text_(text), path_(path) {}

  bool null() { return add(nullptr); }
  bool boolean(bool value) { return add(value); }
  bool string(std::string& value) { return add(std::move(value)); }
  bool binary(JsonTree::binary_t&) { return false; }
  bool number_unsigned(std::uint64_t value) {
    return grid_ != nullptr ? add_cell(static_cast<double>(value)) : add(value);
  }
  // The parser calls this only after a minus sign, which a field's zero must keep.
  bool number_integer(std::int64_t value) {
    return grid_ != nullptr ? add_cell(value == 0 ? -0.0 : static_cast<double>(value)) : add(value);
  }
  bool number_float(double value, const std::string& digits) {
    if (grid_ == nullptr) return add(value);
    // Rounding twice, to a double and then to a float, can miss the float that was written.
    // The parser has put the locale's decimal point in the digits, which `strtof` expects too.
    return add_cell(std::abs(value) < 1 << 24 ? std::strtof(digits.c_str(), nullptr) : value);
  }

  bool key(std::string& name) { return key_ = std::move(name), true; }
  bool start_object(std::size_t) { return open(JsonTree::object()); }
  bool start_array(std::size_t) {
    if (key_ != "data" || open_.empty() || !open_.back().value->is_object() || open_.back().in_properties)
      return open(JsonTree::array());
    grid_ = &place(JsonTree::binary({})).get_binary();
    return true;
  }
  bool end_object() { return open_.pop_back(), true; }
  bool end_array() { return std::exchange(grid_, nullptr) != nullptr || end_object(); }

  bool parse_error(std::size_t offset, const std::string&, const std::exception& error) {
    const std::string_view what = error.what();
    const std::string_view reason =
        what.substr(std::min(what.find(" - "), what.find("] ") == what.npos ? 0 : what.size()));
    throw Error(Status::bad_input,
                fmt::format("{}: {}", position_in(path_, text_, std::max<std::size_t>(offset, 1) - 1),
                            offset > text_.size()
                                ? "the file is cut short"
                                : fmt::format("this is not JSON{}", reason.substr(0, reason.find("; last")))));
  }

 private:
  struct Open {
    JsonTree* value;
    bool in_properties;
  };

  [[noreturn]] void refuse(const std::string& why) const {
    throw Error(Status::bad_input, path_.string() + ": " + why);
  }

  JsonTree& place(JsonTree value) {
    if (grid_ != nullptr) refuse("\"data\" must be one flat list of numbers");
    if (open_.empty()) return root_ = std::move(value);
    JsonTree& parent = *open_.back().value;
    if (parent.is_array()) return parent.emplace_back(std::move(value));
    // Appending skips the search for the key, which would make a large object quadratic.
    return parent.get_ref<JsonTree::object_t&>().emplace_back(key_, std::move(value)).second;
  }
  bool add(JsonTree value) { return place(std::move(value)), true; }
  bool add_cell(double value) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(&value);
    grid_->insert(grid_->end(), bytes, bytes + sizeof(value));
    return true;
  }
  bool open(JsonTree value) {
    if (open_.size() > 2 * limits::kDepth)
      refuse(fmt::format("this is nested past the limit of {} deep", 2 * limits::kDepth));
    // A world's layer may itself be called "properties".
    const bool in_properties = open_.size() > 2 && (open_.back().in_properties || key_ == "properties");
    open_.push_back({&place(std::move(value)), in_properties});
    key_.clear();
    return true;
  }

  JsonTree& root_;
  std::string_view text_;
  const std::filesystem::path& path_;
  std::vector<Open> open_;
  std::string key_;
  JsonTree::binary_t* grid_ = nullptr;
};

}  // namespace

JsonTree parse_json(std::string_view bytes, const std::filesystem::path& path) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))
    return parse_json(platform::decode_text(std::string(bytes)).text, path);
  JsonTree root;
  TreeBuilder builder(root, bytes, path);
  JsonTree::sax_parse(bytes, &builder);
  return root;
}

std::span<const double> grid_numbers(const JsonTree& data) {
  if (!data.is_binary()) return {};
  return {reinterpret_cast<const double*>(data.get_binary().data()), data.get_binary().size() / sizeof(double)};
}

std::string position_in(const std::filesystem::path& path, std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return fmt::format("{}:{}:{}", path.string(), std::count(before.begin(), before.end(), '\n') + 1,
                     before.size() - (before.rfind('\n') + 1) + 1);
}

}  // namespace landweave
