#include "framework/formats/json_tree.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstdlib>
#include <deque>
#include <optional>

#include "framework/platform/files.hpp"
#include "framework/world/limits.hpp"
#include "landweave/error.hpp"

namespace landweave {
namespace {

/// Feeds nlohmann's parser from a position that others may move on.
struct JsonCursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  const char** at;
  char operator*() const { return **at; }
  JsonCursor& operator++() { return ++*at, *this; }
  bool operator==(const JsonCursor& other) const { return *at == *other.at; }
};

/// None for a number so large that it may be an id.
std::optional<double> small_float(std::string_view digits) {
  float single = 0;
  const bool fits = std::from_chars(digits.data(), digits.data() + digits.size(), single).ec == std::errc();
  return fits && std::abs(single) < 1 << 24 ? std::optional<double>(single) : std::nullopt;
}

/// Reads a number and the comma after it, many times faster than the parser. It leaves anything else, or anything
/// unusual, as it is. `text` ends in a character that is no part of a number.
std::optional<double> take_cell(const char*& text) {
  const char* at = text;
  while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t') ++at;
  const char* start = at;
  std::uint64_t whole = 0;
  const auto digits = [&] {
    const char* first = at;
    for (; *at >= '0' && *at <= '9'; ++at) whole = whole * 10 + static_cast<std::uint64_t>(*at - '0');
    return at - first;
  };
  const bool negative = *at == '-';
  at += negative ? 1 : 0;
  const std::ptrdiff_t length = digits();
  if (length == 0 || length > 15 || (length > 1 && at[-length] == '0')) return std::nullopt;
  if (*at == ',') return text = at + 1, negative ? -static_cast<double>(whole) : static_cast<double>(whole);
  if (*at == '.' && (++at, digits() == 0)) return std::nullopt;
  if ((*at == 'e' || *at == 'E') && (at += at[1] == '+' || at[1] == '-' ? 2 : 1, digits() == 0)) return std::nullopt;
  const std::optional<double> value = *at == ',' ? small_float({start, at}) : std::nullopt;
  if (value) text = at + 1;
  return value;
}

/// Listens to nlohmann's parser.
class TreeBuilder {
 public:
  TreeBuilder(std::string_view text, const std::filesystem::path& path) : text_(text), path_(path) {}

  JsonTree parse() && {
    const char* end = text_.data() + text_.size();
    JsonTree::sax_parse(JsonCursor{&next_}, JsonCursor{&end}, this);
    return std::move(root_);
  }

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
    take_cells();
    return true;
  }
  bool end_object() {
    // Appending skips the search for the key, which would make a large object quadratic.
    auto& object = open_.back().value->get_ref<JsonTree::object_t&>();
    const auto first = members_.begin() + open_.back().first_member;
    object.reserve(static_cast<std::size_t>(members_.end() - first));
    for (auto member = first; member != members_.end(); ++member)
      object.emplace_back(std::move(member->first), std::move(member->second));
    members_.erase(first, members_.end());
    return open_.pop_back(), true;
  }
  bool end_array() {
    if (std::exchange(grid_, nullptr) == nullptr) open_.pop_back();
    return true;
  }

  bool parse_error(std::size_t offset, const std::string&, const std::exception& error) {
    offset += skipped_;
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
    std::ptrdiff_t first_member;
  };

  [[noreturn]] void refuse(const std::string& why) const {
    throw Error(Status::bad_input, path_.string() + ": " + why);
  }

  JsonTree& place(JsonTree value) {
    if (grid_ != nullptr) refuse("\"data\" must be one flat list of numbers");
    if (open_.empty()) return root_ = std::move(value);
    JsonTree& parent = *open_.back().value;
    if (parent.is_array()) return parent.emplace_back(std::move(value));
    return members_.emplace_back(key_, std::move(value)).second;
  }
  bool add(JsonTree value) { return place(std::move(value)), true; }
  bool add_cell(double value) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(&value);
    grid_->insert(grid_->end(), bytes, bytes + sizeof(value));
    return true;
  }
  /// Leaves the parser at least the last cell, so that it still refuses a comma with nothing after it.
  void take_cells() {
    if (next_ >= last_bracket_) return;
    const char* end = std::find(next_, last_bracket_, ']');
    grid_->reserve(static_cast<std::size_t>(std::count(next_, end, ',') + 1) * sizeof(double));
    const char* at = next_;
    for (std::optional<double> cell = take_cell(at); cell;) {
      const char* comma = at;
      const double taken = *cell;
      if (!(cell = take_cell(at))) break;
      add_cell(taken);
      skipped_ += static_cast<std::size_t>(comma - std::exchange(next_, comma));
    }
  }
  bool open(JsonTree value) {
    if (open_.size() > 2 * limits::kDepth)
      refuse(fmt::format("this is nested past the limit of {} deep", 2 * limits::kDepth));
    // A world's layer may itself be called "properties".
    const bool in_properties = open_.size() > 2 && (open_.back().in_properties || key_ == "properties");
    JsonTree& placed = place(std::move(value));
    open_.push_back({&placed, in_properties, std::ssize(members_)});
    key_.clear();
    return true;
  }

  JsonTree root_;
  std::string_view text_;
  const char* next_ = text_.data();
  const char* last_bracket_ = text_.data() + text_.rfind(']') + 1;
  std::size_t skipped_ = 0;  ///< The bytes that the parser never saw.
  const std::filesystem::path& path_;
  std::vector<Open> open_;
  /// Of the open objects. An object that grew in place would copy all that it holds, since its keys are const.
  std::deque<std::pair<std::string, JsonTree>> members_;
  std::string key_;
  JsonTree::binary_t* grid_ = nullptr;
};

}  // namespace

JsonTree parse_json(std::string_view bytes, const std::filesystem::path& path) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))
    return parse_json(platform::decode_text(std::string(bytes)).text, path);
  return TreeBuilder(bytes, path).parse();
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
