#include <fmt/format.h>

#include "framework/pipeline/sections.hpp"

namespace landweave {
namespace {

Knob describe_knob(const Reader& reader, const Node& entry) {
  Knob knob{entry.key, {}, {}, {}, {}, {}};
  if (!entry.is_mapping()) return knob;
  reader.known_keys(entry, {"default", "min", "max", "choices", "doc"}, "a knob");
  if (const Node* doc = entry.find("doc")) knob.doc = reader.text(*doc, "doc").value_or("");
  if (const Node* min = entry.find("min")) knob.min = reader.number(*min, "min");
  if (const Node* max = entry.find("max")) knob.max = reader.number(*max, "max", {knob.min.value_or(Bounds().min)});
  if (const Node* choices = entry.find("choices")) {
    for (const Node& choice : choices->elements()) knob.choices.push_back(reader.text(choice, "a choice").value_or(""));
  }
  return knob;
}

/// Checks a value against the knob's bounds and the type of its default, and reduces it to its plainest spelling.
bool settle(const Reader& reader, const Knob& knob, const Node& fallback, Node& value) {
  if (!knob.choices.empty()) {
    const auto index = reader.choice(value, knob.name, knob.choices);
    if (index) value.text = knob.choices[*index];
    return index.has_value();
  }
  if (knob.min || knob.max || (fallback.style == 0 && expression::parse_number(fallback.text))) {
    const auto number =
        reader.number(value, knob.name, {knob.min.value_or(Bounds().min), knob.max.value_or(Bounds().max)});
    if (number && !expression::parse_number(value.text)) value.text = fmt::format("({})", *number);
    return number.has_value();
  }
  if (fallback.style == 0 && expression::parse_bool(fallback.text)) {
    const auto flag = reader.flag(value, knob.name);
    if (flag) value.text = *flag ? "true" : "false";
    return flag.has_value();
  }
  return !value.is_null() || reader.text(value, knob.name).has_value();
}

}  // namespace

std::vector<Knob> read_knobs(Reader& reader, const Node* params, const Node& given, std::string_view owner) {
  std::vector<Knob> knobs;
  const bool present =
      params != nullptr && reader.mapping(*params, "params", "{sea_level: {default: 0, min: -1, max: 1}}");
  const auto given_at = given.positions();
  for (const Node& entry : present ? std::span(params->items) : std::span<const Node>()) {
    if (!reader.name(key_of(entry), "a knob")) continue;
    Knob knob = describe_knob(reader, entry);
    const Node* fallback = entry.is_mapping() ? entry.find("default") : &entry;
    if (fallback == nullptr) {
      reader.error(entry.key_place, fmt::format("the knob \"{}\" needs a default", entry.key));
      continue;
    }
    // A default may use the knobs above it.
    Node value = reader.substituted(*fallback);
    settle(reader, knob, *fallback, value);
    if (const auto set = given_at.find(entry.key); set != given_at.end()) {
      if (Node wanted = given.items[set->second]; settle(reader, knob, *fallback, wanted)) value = std::move(wanted);
    }
    knob.value = as_yaml(value);
    reader.knobs()[entry.key] = std::move(value);
    knobs.push_back(std::move(knob));
  }
  reader.known_keys(given, reader.knob_names(), owner, "knob");
  return knobs;
}

}  // namespace landweave
