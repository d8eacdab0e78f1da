#include "framework/pipeline/parameters.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <bit>

#include "framework/pipeline/maps.hpp"
#include "landweave/random.hpp"

namespace landweave {
namespace {

void forget_places(Node& node) {
  node.place = node.key_place = 0;
  for (Node& item : node.items) forget_places(item);
}

class ParameterReader {
 public:
  ParameterReader(const Scope& scope, Defaults& defaults, Graph& graph, Parameters& result)
      : scope_(scope), reader_(scope.reader), defaults_(defaults), graph_(graph), result_(result) {}

  void record(std::span<const lw_param> fields, const Node& node, std::string_view owner, const char* noun,
              lw_value& value) {
    Names names;
    for (const lw_param& field : fields) names.emplace_back(field.name);
    const auto shorthand = std::find_if(fields.begin(), fields.end(),
                                        [](const lw_param& field) { return (field.flags & LW_SHORTHAND) != 0; });
    const bool short_form =
        shorthand != fields.end() && !node.is_null() && (!node.is_mapping() || is_file(node, names));
    if (!short_form && !reader_.mapping(node, owner, fmt::format("{{{}: ...}}", names.empty() ? "name" : names[0])))
      return;
    const std::size_t errors_before = reader_.sources().error_count();
    if (!short_form) reader_.known_keys(node, names, owner, noun);
    const bool misspelt = reader_.sources().error_count() > errors_before;

    std::vector<lw_value> items;
    for (const lw_param& field : fields) {
      const Node* given = short_form ? (&field == &*shorthand ? &node : nullptr) : node.find(field.name);
      if (given != nullptr) {
        items.push_back(read(field, *given, field.name));
      } else if (field.fallback != nullptr) {
        items.push_back(fallback(field, owner, value.place));
      } else {
        if ((field.flags & LW_OPTIONAL) == 0 && !misspelt) {
          reader_.error(value.place, fmt::format("{} needs the {} \"{}\": {}", owner, noun, field.name, field.doc));
        }
        items.emplace_back();
      }
      items.back().key = field.name;
    }
    set_items(value, std::move(items));
  }

 private:
  static bool is_file(const Node& node, const Names& fields) {
    return node.items.size() == 1 && node.find("file") != nullptr &&
           std::find(fields.begin(), fields.end(), "file") == fields.end();
  }

  void set_items(lw_value& value, std::vector<lw_value> items) {
    value.count = static_cast<std::uint32_t>(items.size());
    if (!items.empty()) value.as.items = graph_.hold(std::move(items)).data();
  }

  lw_value fallback(const lw_param& field, std::string_view owner, Place place) {
    auto parsed = defaults_.find(field.fallback);
    if (parsed == defaults_.end()) {
      const auto source =
          reader_.sources().add_setting(fmt::format("the default of {}.{}", owner, field.name), field.fallback);
      Node node = (source ? parse_yaml(reader_.sources(), *source) : std::nullopt).value_or(Node{});
      if (field.type == LW_TEXT && node.is_null()) node.kind = Node::Kind::scalar;
      forget_places(node);
      parsed = defaults_.emplace(field.fallback, std::move(node)).first;
    }
    // A default can be wrong for this pipeline, as when it names a tile that the palette lacks.
    const Sources::Excuse excuse(
        reader_.sources(), place,
        fmt::format("set \"{}\" for {}, since its default, {}, does not suit: ", field.name, owner, field.fallback));
    return read(field, parsed->second, field.name);
  }

  lw_value read(const lw_param& param, const Node& written, std::string_view what) {
    const Node& node = reader_.resolve(written);
    lw_value value{param.type, 0, nullptr, node.place, {}};
    const Bounds bounds{param.min, param.max};
    switch (param.type) {
      case LW_BOOL: value.as.integer = reader_.flag(node, what).value_or(false) ? 1 : 0; break;
      case LW_INTEGER: value.as.integer = reader_.integer(node, what, bounds).value_or(0); break;
      case LW_NUMBER: value.as.number = reader_.number(node, what, bounds).value_or(0); break;
      case LW_CHOICE:
        value.as.integer = static_cast<std::int64_t>(reader_.choice(node, what, choices_of(param)).value_or(0));
        break;
      case LW_TILE: value.as.integer = reader_.tile(node, what).value_or(0); break;
      case LW_MAP: value.as.map = read_map(reader_, node, param, graph_); break;
      case LW_EXPRESSION: value.as.expression = expression(param, node, what); break;
      case LW_TEXT: {
        const std::string& text = graph_.hold(reader_.text(node, what).value_or(""));
        value.as.text = text.c_str();
        value.count = static_cast<std::uint32_t>(text.size());
        break;
      }
      default: container(param, node, what, value);
    }
    return value;
  }

  const lw_expression* expression(const lw_param& param, const Node& node, std::string_view what) {
    const auto wanted = (param.flags & LW_CONDITION) != 0 ? expression::Wanted::condition : expression::Wanted::number;
    auto program = (param.flags & LW_OVER_METRICS) != 0
                       ? reader_.program(node, what, wanted, MetricVocabulary(scope_, graph_))
                       : reader_.program(node, what, wanted, LayerVocabulary(scope_, graph_));
    return program ? result_.expressions.emplace_back(&graph_.hold(lw_expression{std::move(*program)})) : nullptr;
  }

  void container(const lw_param& param, const Node& node, std::string_view what, lw_value& value) {
    if (const Node* file = is_file(node, {}) ? node.find("file") : nullptr) {
      const std::filesystem::path path = reader_.sources().resolve(reader_.resolve(*file).text, file->place);
      if (const std::string type = lower_case(path.extension().string());
          type == ".yaml" || type == ".yml" || type == ".json") {
        if (const auto content = open_yaml(reader_.sources(), path, file->place))
          container(param, *content, what, value);
        return;
      }
    }
    if (param.type == LW_RECORD) return record(children_of(param), node, what, "key", value);
    const bool table = param.type == LW_TABLE;
    if (table && !reader_.mapping(node, what, "{name: value, ...}")) return;

    const std::string item_name = fmt::format("an item of {}", what);
    std::vector<lw_value> items;
    for (const Node& item : table ? std::span(node.items) : node.elements()) {
      if ((param.flags & LW_TILE_KEYS) != 0) reader_.tile(key_of(item), what);
      items.push_back(read(*param.children, item, table ? item.key : item_name));
      if (!table) continue;
      items.back().key = graph_.hold(item.key).c_str();
      if (items.back().type == LW_RECORD || items.back().type == LW_LIST) items.back().place = item.key_place;
    }
    const auto count = static_cast<double>(items.size());
    if (count < param.min || count > param.max) {
      const double bound = count < param.min ? param.min : param.max;
      reader_.error(node.place, fmt::format("{} needs {} {} {}, and has {}", what,
                                            param.min == param.max ? "exactly"
                                            : count < param.min    ? "at least"
                                                                   : "at most",
                                            bound, bound == 1 ? "entry" : "entries", count));
    }
    set_items(value, std::move(items));
  }

  const Scope& scope_;
  const Reader& reader_;
  Defaults& defaults_;
  Graph& graph_;
  Parameters& result_;
};

std::uint64_t fingerprint(std::uint64_t hash, const expression::Program& program, const std::vector<int>& inputs,
                          const Graph& graph) {
  using expression::Op;
  for (const expression::Instruction& step : program.code()) {
    hash = mix(mix(hash, static_cast<std::uint64_t>(step.op)), std::bit_cast<std::uint64_t>(step.constant));
    for (int k = 0; k < operand_count(step.op); ++k) hash = mix(hash, static_cast<std::uint64_t>(step.operands[k]));
    if (step.op == Op::metric) hash = mix(hash, graph.metrics[step.input].name);
    if (expression::loads_layer(step.op))
      hash =
          mix(hash, static_cast<std::uint64_t>(std::find(inputs.begin(), inputs.end(), step.input) - inputs.begin()));
    if (step.op == Op::tile_in)
      hash = mix(hash,
                 std::string_view(reinterpret_cast<const char*>(step.tiles.bits().data()), step.tiles.bits().size()));
  }
  return hash;
}

std::uint64_t fingerprint(std::uint64_t hash, const lw_map& map) {
  hash = mix(hash, map.width);
  const std::size_t cells = std::size_t{map.width} * map.height;
  hash = mix(mix(hash, XXH3_64bits(map.symbols, cells * sizeof(*map.symbols))), XXH3_64bits(map.tiles, cells));
  for (const lw_feature& object : std::span(map.objects, map.object_count)) {
    const lw_feature* one = &object;
    hash = mix(hash, Layer("", {&one, 1}, nullptr).hash());
  }
  return hash;
}

}  // namespace

Parameters read_parameters(const Scope& scope, const lw_pass& pass, const Node& with, Place place, Defaults& defaults,
                           Graph& graph) {
  Parameters result{{LW_RECORD, 0, nullptr, place, {}}, {}};
  ParameterReader(scope, defaults, graph, result).record(params_of(pass), with, pass.name, "parameter", result.record);
  return result;
}

std::uint64_t fingerprint(std::uint64_t hash, const lw_value& value, const std::vector<int>& inputs,
                          const Graph& graph) {
  hash = mix(mix(hash, std::uint64_t{value.type} << 32 | value.count), value.key != nullptr ? value.key : "");
  switch (value.type) {
    case LW_TEXT: return mix(hash, std::string_view(value.as.text, value.count));
    case LW_EXPRESSION: return fingerprint(hash, value.as.expression->program, inputs, graph);
    case LW_MAP: return fingerprint(hash, *value.as.map);
    case LW_NUMBER: return mix(hash, std::bit_cast<std::uint64_t>(value.as.number));
    case LW_LIST:
    case LW_RECORD:
    case LW_TABLE:
      for (const lw_value& item : std::span(value.as.items, value.count)) hash = fingerprint(hash, item, inputs, graph);
      return hash;
    default: return mix(hash, static_cast<std::uint64_t>(value.as.integer));
  }
}

}  // namespace landweave
