#include <nlohmann/json.hpp>

#include "framework/expression/parser.hpp"
#include "framework/pipeline/node.hpp"
#include "framework/views/declarations.hpp"
#include "landweave/reference.hpp"

namespace landweave {
namespace {

using Json = nlohmann::json;

/// All of the schema that does not come from the passes.
constexpr const char* kFrame = R"json({
"$schema": "http://json-schema.org/draft-07/schema#",
"title": "Landweave pipeline",
"type": "object",
"additionalProperties": false,
"properties": {
  "landweave": {"const": 1, "description": "The version of the file's format."},
  "name": {"$ref": "#/definitions/scalar"},
  "extends": {"type": "string", "description": "A preset or a file that this one changes."},
  "from": {"type": "string", "description": "A world saved as .json, whose tiles and layers this pipeline starts with."},
  "seed": {"type": ["integer", "string"], "description": "A number, a share code or any words."},
  "size": {"$ref": "#/definitions/extent", "description": "[WIDTH, HEIGHT], WIDTHxHEIGHT or infinite."},
  "min_size": {"$ref": "#/definitions/extent", "description": "A finite map that is narrower or lower is refused."},
  "window": {"$ref": "#/definitions/extent", "description": "The piece that an infinite world shows by default."},
  "edge": {"type": "string", "description": "What lies past a finite map: clamp, or a tile's name."},
  "params": {"type": "object", "description": "Knobs, used as $name.", "additionalProperties": {
    "if": {"type": "object"},
    "then": {"additionalProperties": false, "properties": {
      "default": {}, "min": {"type": "number"}, "max": {"type": "number"}, "choices": {"type": "array"}, "doc": {"type": "string"}}}}},
  "tiles": {"type": "object", "maxProperties": 255, "description": "The palette. The first tile fills a new layer.",
    "additionalProperties": {"type": ["object", "null"], "additionalProperties": false, "properties": {
      "color": {"type": "string"}, "glyph": {"$ref": "#/definitions/scalar"}, "walkable": {"type": ["boolean", "string"]}}}},
  "markers": {"type": "object", "description": "How pictures show each kind of feature.",
    "additionalProperties": {"type": ["object", "null"], "additionalProperties": false, "properties": {
      "color": {"type": "string"}, "glyph": {"$ref": "#/definitions/scalar"},
      "shape": {"enum": ["dot", "square", "diamond", "triangle", "ring", "cross", "none"]}}}},
  "passes": {"$ref": "#/definitions/steps"},
  "guarantees": {"$ref": "#/definitions/steps"},
  "retries": {"type": ["integer", "string"], "minimum": 0, "description": "Further attempts after a failure."},
  "keep": {"type": ["array", "string"], "items": {"type": "string"}, "description": "The layers of the result."}},
"definitions": {
  "scalar": {"type": ["string", "number", "boolean"]},
  "computed": {"type": "string", "pattern": "[$(/*]|map_|^[-+]?[0-9.]+([eE][-+]?[0-9]+)?$", "description": "A knob, or arithmetic on knobs."},
  "file": {"type": "object", "required": ["file"], "additionalProperties": false, "properties": {"file": {"type": "string"}}},
  "map": {"type": "object", "oneOf": [{"required": ["file"]}, {"required": ["builtin"]}], "additionalProperties": false, "properties": {
    "file": {"type": "string"}, "builtin": {"type": "string"}, "layer": {"$ref": "#/definitions/scalar"}, "tiles": {"type": ["object", "string"]}}},
  "extent": {"type": ["array", "string", "integer"], "minItems": 2, "maxItems": 2},
  "layers": {"type": ["string", "object"], "description": "A layer's name, or a mapping of port: layer."},
  "steps": {"type": ["array", "null"], "items": {"$ref": "#/definitions/step"}},
  "step": {"type": ["object", "string"], "additionalProperties": false, "properties": {
    "id": {"type": "string"},
    "use": {"anyOf": [{"enum": []}, {"type": "string", "pattern": "\\.ya?ml$|^\\$"}]},
    "with": {"type": ["object", "string", "null"]},
    "in": {"$ref": "#/definitions/layers"},
    "out": {"$ref": "#/definitions/layers"},
    "where": {"$ref": "#/definitions/scalar", "description": "Other cells stay as they were."},
    "if": {"$ref": "#/definitions/scalar", "description": "A condition on knobs that switches the pass on."},
    "salt": {"$ref": "#/definitions/scalar", "description": "Stands in for the id in the pass's randomness."},
    "retry_from": {"type": "string", "description": "On failure, reseed only this pass and those that read from it."},
    "passes": {"$ref": "#/definitions/steps"},
    "one_of": {"$ref": "#/definitions/steps"},
    "weight": {"type": ["number", "string"], "minimum": 0},
    "before": {"type": "string"},
    "after": {"type": "string"},
    "remove": {"type": ["string", "array"]}}}}})json";

Json json_of(const Node& node) {
  if (node.is_null()) return nullptr;
  if (node.is_scalar()) {
    const Json literal = Json::parse(node.text, nullptr, false);
    return node.style == 0 && (literal.is_number() || literal.is_boolean()) ? literal : Json(node.text);
  }
  Json items = node.is_list() ? Json::array() : Json::object();
  for (const Node& item : node.items) (node.is_list() ? items.emplace_back() : items[item.key]) = json_of(item);
  return items;
}

Json definition(const char* name) { return {{"$ref", std::string("#/definitions/") + name}}; }

Json schema_of(const lw_param& param);

Json record_schema(std::span<const lw_param> fields) {
  Json record{{"type", {"object", "null"}}, {"additionalProperties", false}, {"properties", Json::object()}};
  for (const lw_param& field : fields) {
    Json& property = record["properties"][field.name] = schema_of(field);
    property["description"] = field.doc;
    if (field.fallback != nullptr) property["default"] = Json::parse(default_json(field));
  }
  return record;
}

Json schema_of(const lw_param& param) {
  Json forms = Json::array();
  switch (param.type) {
    case LW_BOOL: forms.push_back({{"type", "boolean"}}); break;
    case LW_CHOICE: forms.push_back({{"enum", choices_of(param)}}); break;
    case LW_INTEGER:
    case LW_NUMBER:
      forms.push_back({{"type", param.type == LW_INTEGER ? "integer" : "number"}});
      if (is_bound(param.min)) forms[0]["minimum"] = param.min;
      if (is_bound(param.max)) forms[0]["maximum"] = param.max;
      break;
    case LW_MAP: return {{"anyOf", {{{"type", {"string", "array"}}}, definition("map")}}};
    case LW_LIST:
      forms = {
          {{"type", "array"}, {"items", schema_of(*param.children)}}, schema_of(*param.children), definition("file")};
      break;
    case LW_TABLE:
      forms = {{{"type", "object"}, {"additionalProperties", schema_of(*param.children)}}, definition("file")};
      break;
    case LW_RECORD:
      forms = {record_schema(children_of(param)), definition("file")};
      for (const lw_param& field : children_of(param)) {
        if ((field.flags & LW_SHORTHAND) != 0) forms.push_back(schema_of(field));
      }
      break;
    default: return {{"type", {"string", "number", "boolean"}}};
  }
  forms.push_back(definition("computed"));
  return {{"anyOf", forms}};
}

}  // namespace

std::string default_json(const lw_param& param) {
  Sources sources({});
  const auto source = sources.add_setting(param.name, param.fallback);
  return json_of((source ? parse_yaml(sources, *source) : std::nullopt).value_or(Node{})).dump();
}

std::string pipeline_schema(std::span<const PassInfo> passes) {
  Json schema = Json::parse(kFrame);
  Json& step = schema["definitions"]["step"];
  for (const PassInfo& info : passes) {
    const lw_pass& pass = *info.declaration;
    step["properties"]["use"]["anyOf"][0]["enum"].push_back(pass.name);
    Json& rule = step["allOf"].emplace_back();
    rule["if"] = {{"type", "object"}, {"required", {"use"}}, {"properties", {{"use", {{"const", pass.name}}}}}};
    rule["then"] = {{"description", pass.summary}, {"properties", {{"with", record_schema(params_of(pass))}}}};
  }
  // One line for each pass keeps the file short and its diffs readable.
  std::string rules;
  for (const Json& rule : step["allOf"]) rules += (rules.empty() ? "[\n" : ",\n") + rule.dump();
  step["allOf"] = "@rules";
  std::string text = schema.dump(1);
  return text.replace(text.find("\"@rules\""), 8, rules.empty() ? "[true]" : rules + "]") + "\n";
}

}  // namespace landweave
