#include "framework/pipeline/reader.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "framework/pipeline/yaml_hints.hpp"
#include "framework/world/utf8.hpp"

namespace landweave {
namespace {

bool is_name_character(char c) {
  return (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '-' || (c & 0x80) != 0;
}

/// Arithmetic needs a sign that it is meant, or the range `3-5` would quietly be -2.
bool looks_computed(std::string_view text) {
  return text.find_first_of("$(/*") != std::string_view::npos || text.find("map_") != std::string_view::npos;
}

double constant_of(const expression::Program& program) { return program.code().back().constant; }

}  // namespace

std::nullopt_t Reader::error(Place place, const std::string& message) const {
  sources_.error(place, message);
  return std::nullopt;
}

const Node& Reader::resolve(const Node& node) const {
  const auto found = node.text.starts_with('$') ? knobs_.find(std::string_view(node.text).substr(1)) : knobs_.end();
  if (found == knobs_.end()) return node;
  found->second.spend(sources_, node.place);
  return found->second;
}

Node Reader::substituted(const Node& node) const {
  if (const Node& value = resolve(node); &value != &node) {
    Node copy = value;
    copy.key = node.key;
    copy.key_place = node.key_place;
    return copy;
  }
  Node copy{node.kind, node.style, node.place, {}, {}, node.key, node.key_place};
  for (const Node& item : node.items) copy.items.push_back(substituted(item));
  for (std::size_t i = 0; i < node.text.size(); ++i) {
    std::size_t end = i + 1;
    while (node.text[i] == '$' && end < node.text.size() && is_name_character(node.text[end]) && node.text[end] != '-')
      ++end;
    const auto value = end > i + 1 ? knob(std::string_view(node.text).substr(i + 1, end - i - 1)) : std::nullopt;
    copy.text += value ? "(" + *value + ")" : node.text.substr(i, end - i);
    i = end - 1;
  }
  return copy;
}

const Node* Reader::scalar(const Node& node, std::string_view what, std::string_view wanted) const {
  const Node& value = resolve(node);
  if (value.is_scalar()) return &value;
  if (!value.is_null()) {
    error(value.place, fmt::format("{} needs {}, not a {}", what, wanted, value.is_list() ? "list" : "mapping"));
    return nullptr;
  }
  const std::string_view line = sources_.line(value.place);
  const std::size_t hash = line.find('#');
  const bool meant = hash != std::string_view::npos && (!line.substr(hash).starts_with("# "));
  error(value.place,
        fmt::format("{} has no value; {}", what, meant ? kCommentHint : fmt::format("it needs {}", wanted)));
  return nullptr;
}

std::optional<std::string> Reader::text(const Node& node, std::string_view what) const {
  const Node* value = scalar(node, what, "text");
  if (value == nullptr) return std::nullopt;
  const std::string& text = value->text;
  if (value->style == 0 && text.size() > 1 && text[0] == '$' &&
      std::all_of(text.begin() + 1, text.end(), is_name_character)) {
    return error(value->place, fmt::format("there is no knob \"{}\" under params:{}", text.substr(1),
                                           suggest(text.substr(1), knob_names())));
  }
  return text;
}

std::optional<std::string> Reader::name(const Node& node, std::string_view what, std::string_view also) const {
  auto value = text(node, what);
  const auto allowed = [&](char c) { return is_name_character(c) || also.find(c) != std::string_view::npos; };
  if (!value || (!value->empty() && value->size() <= 200 && std::all_of(value->begin(), value->end(), allowed)))
    return value;
  return error(node.place,
               fmt::format("{} needs a short name of letters, digits, _ and -, not \"{}\"", what, shortened(*value)));
}

std::optional<bool> Reader::flag(const Node& node, std::string_view what) const {
  const Node* value = scalar(node, what, "true or false");
  if (value == nullptr) return std::nullopt;
  if (const auto flag = expression::parse_bool(value->text)) return flag;
  if (!looks_computed(value->text))
    return error(value->place, fmt::format("{} needs true or false, not \"{}\"", what, shortened(value->text)));
  const auto computed = program(*value, what, expression::Wanted::condition, *this);
  return computed ? std::optional(constant_of(*computed) != 0) : std::nullopt;
}

std::optional<double> Reader::number(const Node& node, std::string_view what, Bounds bounds) const {
  const Node* value = scalar(node, what, "a number");
  if (value == nullptr) return std::nullopt;
  std::optional<double> number = expression::parse_number(value->text);
  if (!number && !looks_computed(value->text)) {
    const bool comma = value->text.find(',') != std::string::npos;
    return error(value->place,
                 fmt::format("{} needs a number, not \"{}\"{}", what, shortened(value->text),
                             comma ? "; write decimals with a point, as in 0.05, and thousands without a mark" : ""));
  }
  if (!number) {
    const auto computed = program(*value, what, expression::Wanted::number, *this);
    if (!computed) return std::nullopt;
    number = constant_of(*computed);
  }
  if (*number >= bounds.min && *number <= bounds.max) return number;
  constexpr double kNoBound = 0x1p31 - 1;
  const bool low = *number < bounds.min;
  const std::string allowed = bounds.min > -kNoBound && bounds.max < kNoBound
                                  ? fmt::format("from {} to {}", bounds.min, bounds.max)
                              : low ? fmt::format("at least {}", bounds.min)
                                    : fmt::format("at most the limit of {}", bounds.max);
  return error(value->place, fmt::format("{} must be {}, not {}", what, allowed, *number));
}

std::optional<std::int64_t> Reader::integer(const Node& node, std::string_view what, Bounds bounds) const {
  const auto value = number(node, what, {std::max(bounds.min, -0x1p53), std::min(bounds.max, 0x1p53)});
  if (!value) return std::nullopt;
  if (*value != std::floor(*value) && !looks_computed(resolve(node).text)) {
    return error(resolve(node).place, fmt::format("{} needs a whole number, not {}", what, *value));
  }
  return static_cast<std::int64_t>(std::floor(*value));
}

std::optional<std::size_t> Reader::choice(const Node& node, std::string_view what, const Names& choices) const {
  const auto value = text(node, what);
  if (!value) return std::nullopt;
  const auto plain = [](const std::string& word) {
    std::string lower = lower_case(word);
    std::replace_if(
        lower.begin(), lower.end(), [](char c) { return c == '-' || c == ' '; }, '_');
    return lower;
  };
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (plain(choices[i]) == plain(*value)) return i;
  }
  return error(resolve(node).place,
               fmt::format("{} cannot be \"{}\"{}", what, shortened(*value), suggest(*value, choices)));
}

std::optional<Tile> Reader::tile(const Node& node, std::string_view what) const {
  const auto value = text(node, what);
  if (!value) return std::nullopt;
  Names names;
  for (const TileKind& kind : tiles()) {
    if (kind.name == *value) return static_cast<Tile>(names.size());
    names.push_back(kind.name);
  }
  return error(resolve(node).place,
               fmt::format("there is no tile \"{}\" under tiles:{}", shortened(*value), suggest(*value, names)));
}

std::optional<expression::Program> Reader::program(const Node& node, std::string_view what, expression::Wanted wanted,
                                                   const expression::Vocabulary& vocabulary) const {
  const Node* value = scalar(node, what, "an expression");
  if (value == nullptr) return std::nullopt;
  try {
    expression::Program parsed = expression::parse(value->text, wanted, vocabulary);
    sources_.spend(0, parsed.code().size() * sizeof(expression::Instruction), value->place);
    return parsed;
  } catch (const expression::SyntaxError& failure) {
    return error(value->place_at(failure.offset), failure.what());
  }
}

bool Reader::mapping(const Node& node, std::string_view what, std::string_view example) const {
  if (node.is_mapping() || node.is_null()) return true;
  error(node.place, fmt::format("{} needs a mapping, as in {}", what, example));
  return false;
}

void Reader::known_keys(const Node& node, const Names& keys, std::string_view owner, std::string_view noun) const {
  const std::set<std::string_view> known(keys.begin(), keys.end());
  for (const Node& item : node.items) {
    if (!node.is_mapping() || known.contains(item.key)) continue;
    error(item.key_place,
          fmt::format("{} has no {} \"{}\"{}", owner, noun, shortened(item.key), suggest(item.key, keys)));
  }
}

std::optional<Reader::Variable> Reader::variable(std::string_view name) const {
  if (graph_.map.empty() || (name != "map_width" && name != "map_height")) return std::nullopt;
  return Variable{.constant = static_cast<double>(name == "map_width" ? graph_.map.width : graph_.map.height)};
}

std::string Reader::unknown_variable(std::string_view name) const {
  if (name == "map_width" || name == "map_height") return fmt::format("{} has no value in an infinite world", name);
  return fmt::format("\"{}\" has no value here, where only numbers, $knobs, map_width and map_height do", name);
}

std::optional<std::string> Reader::knob(std::string_view name) const {
  const auto found = knobs_.find(name);
  if (found == knobs_.end() || !found->second.is_scalar()) return std::nullopt;
  sources_.spend(0, found->second.text.size(), found->second.place);
  return found->second.text;
}

Names Reader::knob_names() const {
  Names names;
  for (const auto& [name, value] : knobs_) names.push_back(name);
  return names;
}

}  // namespace landweave
