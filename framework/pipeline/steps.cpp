#include "framework/pipeline/steps.hpp"

#include <fmt/format.h>

#include <charconv>
#include <set>

#include "framework/pipeline/prepare.hpp"
#include "framework/pipeline/sections.hpp"
#include "framework/world/limits.hpp"
#include "landweave/random.hpp"

namespace landweave {
namespace {

const Node* use_of(const Node& step) { return step.is_scalar() ? &step : step.find("use"); }

std::span<const Node> list_at(const Node& mapping, std::string_view key) {
  const Node* list = mapping.find(key);
  return list != nullptr ? list->elements() : std::span<const Node>();
}

bool names_a_file(const Node* use) {
  return use != nullptr && (lower_case(use->text).ends_with(".yaml") || lower_case(use->text).ends_with(".yml"));
}

std::optional<Node> open_part(const Reader& reader, const Node& use) {
  auto part = open_yaml(reader.sources(), reader.sources().resolve(use.text, use.place), use.place);
  return part && check_version(reader, *part, false) ? apply_extends(reader, std::move(*part)) : std::nullopt;
}

void collect_legends(const Reader& reader, const Node& holder, Legend& legend, std::set<std::filesystem::path>& seen) {
  for (const char* key : {"passes", "one_of"}) {
    for (const Node& step : list_at(holder, key)) {
      collect_legends(reader, step, legend, seen);
      const Node* use = use_of(step);
      if (!names_a_file(use) || !seen.insert(reader.sources().resolve(use->text, use->place).lexically_normal()).second)
        continue;
      if (const auto part = open_part(reader, *use)) {
        read_legend(reader, *part, legend);
        collect_legends(reader, *part, legend, seen);
      }
    }
  }
}

/// Sets a value deep inside `with`, by keys and list indices.
void set_at(const Reader& reader, Node& node, std::span<const std::string> path, const Node& value) {
  std::size_t index = 0;
  const std::string& key = path.front();
  Node* item = node.find(key);
  if (node.is_list()) {
    if (std::from_chars(key.data(), key.data() + key.size(), index).ptr != key.data() + key.size() ||
        index >= node.items.size()) {
      reader.error(value.place,
                   fmt::format("this list has {} items, counted from 0, and no \"{}\"", node.items.size(), key));
      return;
    }
    item = &node.items[index];
  } else if (item == nullptr) {
    item = &node.put({.place = value.place, .key = key, .key_place = value.place});
  }
  if (path.size() > 1) return set_at(reader, *item, path.subspan(1), value);
  *item = {value.kind, value.style, value.place, value.text, value.items, item->key, item->key_place};
}

class StepReader {
 public:
  StepReader(std::vector<Override>& overrides, const lw_host& services, Graph& graph)
      : overrides_(overrides), services_(services), graph_(graph) {}

  void read(const Reader& reader, const Node& root) {
    Scope top{reader};
    read_list(top, list_at(root, "passes"), false);
    for (const auto& [scope, part] : parts_) read_list(*scope, list_at(*part, "guarantees"), true);
    read_list(top, list_at(root, "guarantees"), true);
  }

 private:
  int pass_count() const { return static_cast<int>(graph_.passes.size()); }

  void read_list(Scope& scope, std::span<const Node> steps, bool guarantees) {
    for (const Node& step : steps) read_step(scope, step, guarantees, false);
  }

  void read_step(Scope& scope, const Node& step, bool guarantee, bool weighted) {
    const Reader& reader = scope.reader;
    if (++steps_ > limits::kPasses)
      reader.sources().abandon(step.place, fmt::format("this is past the limit of {} passes", limits::kPasses));
    if (!well_formed(reader, step, weighted)) {
      graph_.incomplete = true;
      return;
    }
    const Node* given_id = step.find("id");
    const std::string id =
        scope.prefix + (given_id != nullptr ? reader.name(*given_id, "id").value_or("") : step_id(step));
    const auto [first, fresh] = places_.emplace(id, step.place);
    if (!fresh) {
      reader.error(given_id != nullptr ? given_id->place : step.place,
                   fmt::format("the id \"{}\" is taken by the pass on line {}; give this one its own, as in id: {}2",
                               id, line_of(first->second), step_id(step)));
    }
    const Node with = with_overrides(reader, step, id);
    const int start = pass_count();
    const Node* enabled = step.find("if");
    if (enabled == nullptr || reader.flag(*enabled, "if").value_or(true)) {
      const Node* use = use_of(step);
      use == nullptr || names_a_file(use) ? read_group(scope, step, id, with, guarantee)
                                          : read_pass(scope, step, id, with, guarantee);
    } else {
      for (Override& change : overrides_) change.used |= change.id.starts_with(id + "/");
    }
    graph_.ids.emplace(id, std::pair(start, pass_count()));
  }

  static bool well_formed(const Reader& reader, const Node& step, bool weighted) {
    if (step.is_scalar()) return true;
    if (!step.is_mapping()) return reader.error(step.place, "a pass is a mapping, as in \"- use: noise\""), false;
    Names keys{"use", "id", "with", "in", "out", "where", "if", "salt", "retry_from", "one_of", "passes"};
    if (weighted) keys.emplace_back("weight");
    const std::size_t errors_before = reader.sources().error_count();
    for (const Node& item : step.items) {
      if (std::find(keys.begin(), keys.end(), item.key) != keys.end()) continue;
      const bool edit = item.key == "before" || item.key == "after" || item.key == "remove";
      reader.error(item.key_place, fmt::format("a pass has no key \"{}\"{}", item.key,
                                               edit ? " unless the file extends: another"
                                               : nearest(item.key, keys).empty()
                                                   ? "; its name goes after use:, and its parameters under with:"
                                                   : suggest(item.key, keys)));
    }
    const auto bodies = std::count_if(step.items.begin(), step.items.end(), [](const Node& item) {
      return item.key == "use" || item.key == "one_of" || item.key == "passes";
    });
    if (bodies != 1 && reader.sources().error_count() == errors_before) {
      reader.error(step.place, "a pass needs \"use: NAME\"; or, for a group, just one of use, passes and one_of");
    }
    return bodies == 1;
  }

  Node with_overrides(const Reader& reader, const Node& step, const std::string& id) {
    const Node* given = step.find("with");
    Node with = given != nullptr ? reader.resolve(*given) : Node{.place = step.place};
    if (!reader.mapping(with, "with", "{name: value}")) with = {.place = step.place};
    for (Override& change : overrides_) {
      if (change.id != id) continue;
      change.used = true;
      set_at(reader, with, change.path, change.value);
    }
    return with;
  }

  /// The step's `where:` together with those of the groups around it.
  const lw_expression* read_where(const Scope& scope, const Node& step) {
    const Node* node = step.find("where");
    auto program = node != nullptr ? scope.reader.program(*node, "where", expression::Wanted::condition,
                                                          LayerVocabulary(scope, graph_))
                                   : std::nullopt;
    if (!program) return scope.where;
    if (scope.where != nullptr) {
      const int own = static_cast<int>(program->code().size()) - 1;
      program->finish(program->add({expression::Op::min, {own, program->append(scope.where->program)}}));
    }
    return &graph_.hold(lw_expression{std::move(*program)});
  }

  std::vector<int> read_retry(const Scope& scope, const Node& step, const std::string& own_id) const {
    std::vector<int> passes;
    const Node* node = step.find("retry_from");
    const auto id = node != nullptr ? scope.reader.name(*node, "retry_from", "/") : std::nullopt;
    if (!id) return passes;
    if (scope.prefix + *id == own_id) return {pass_count()};
    const auto found = graph_.ids.find(scope.full_id(graph_, *id));
    if (found == graph_.ids.end()) return scope.reader.error(node->place, graph_.unknown_id(*id)), passes;
    for (int pass = found->second.first; pass < found->second.second; ++pass) passes.push_back(pass);
    return passes;
  }

  void read_pass(Scope& scope, const Node& step, const std::string& id, const Node& with, bool guarantee) {
    const Reader& reader = scope.reader;
    const Node& use = *use_of(step);
    const auto name = reader.text(use, "use");
    const PassInfo* info = name ? graph_.catalogue->find(lower_case(*name)) : nullptr;
    if (info == nullptr && name) info = graph_.catalogue->find(*name);
    if (info == nullptr) {
      if (name) reader.error(use.place, graph_.catalogue->unknown(*name));
      graph_.incomplete = true;
      return;
    }
    if ((info->declaration->guarantee != 0) != guarantee) {
      reader.error(use.place, fmt::format("{} is {}a guarantee; list it under {}:", *name, guarantee ? "not " : "",
                                          guarantee ? "passes" : "guarantees"));
    }
    if (const Node* where = guarantee ? step.find("where") : nullptr)
      reader.error(where->key_place, "where: limits what a pass changes, and a guarantee changes nothing");
    Pass pass;
    pass.id = id;
    pass.with = with;
    pass.file = reader.sources()[source_of(step.place)].path.string();
    pass.line = line_of(step.place);
    pass.salt = mix(0, salt_of(scope, step, info->declaration->name));
    pass.options = scope.options;
    pass.retry_from = read_retry(scope, step, id);
    add_pass(scope, {*info, step, with, guarantee ? nullptr : read_where(scope, step), services_}, std::move(pass),
             defaults_, graph_);
  }

  /// What stands for a step in its randomness: its id, unless it or a group around it has a `salt:`.
  static std::string salt_of(const Scope& scope, const Node& step, const std::string& unnamed) {
    const Node* salt = step.find("salt") != nullptr ? step.find("salt") : step.find("id");
    return scope.salt + (salt != nullptr ? scope.reader.text(*salt, salt->key).value_or("") : unnamed);
  }

  static void read_renames(const Node* side, Scope& scope, std::map<std::string, std::string>& renames) {
    if (side == nullptr) return;
    for (const Node& item : side->is_mapping() ? std::span(side->items) : std::span(side, 1)) {
      const auto layer = scope.outer->reader.name(item, side->key, side->key == "in" ? "@/" : "");
      if (layer) renames[side->is_mapping() ? item.key : "terrain"] = *layer;
    }
  }

  void read_group(Scope& outer, const Node& step, const std::string& id, const Node& with, bool guarantee) {
    const Node* use = use_of(step);
    const Node* part = nullptr;
    const Reader* reader = &outer.reader;
    if (use != nullptr) {
      auto opened = open_part(outer.reader, *use);
      graph_.incomplete |= !opened;
      if (!opened) return;
      part = &files_.emplace_back(std::move(*opened));
      // A whole pipeline may serve as a part; its map is then the outer one.
      outer.reader.known_keys(*part, pipeline_keys(), "a file of passes");
      reader = &readers_.emplace_back(outer.reader.sources(), graph_);
      read_knobs(readers_.back(), part->find("params"), outer.reader.substituted(with), use->text);
    } else {
      outer.reader.known_keys(with, {}, "a group", "parameter");
    }
    if (const Node* retry = step.find("retry_from"))
      reader->error(retry->key_place, "retry_from belongs on a single pass or guarantee, not on a group");

    Scope& scope = scopes_.emplace_back(Scope{*reader, &outer, id + "/", salt_of(outer, step, step_id(step)) + "/"});
    scope.options = outer.options;
    scope.where = read_where(outer, step);
    read_renames(step.find("in"), scope, scope.reads);
    read_renames(step.find("out"), scope, scope.writes);
    for (const auto& [inner, layer] : scope.reads) scope.writes.emplace(inner, layer.substr(0, layer.find('@')));
    scope.reads.insert(scope.writes.begin(), scope.writes.end());

    if (const Node* options = step.find("one_of")) return read_options(scope, *options, id, guarantee);
    read_list(scope, list_at(part != nullptr ? *part : step, part != nullptr && guarantee ? "guarantees" : "passes"),
              guarantee);
    if (part != nullptr && !guarantee) parts_.emplace_back(&scope, part);
  }

  void read_options(Scope& group, const Node& options, const std::string& id, bool guarantee) {
    const int choice = static_cast<int>(graph_.choices.size());
    graph_.choices.push_back({id, mix(0, group.salt), {}});
    double total = 0;
    for (const Node& option : options.elements()) {
      const Node* weight = option.find("weight");
      std::vector<double>& weights = graph_.choices[choice].weights;
      total +=
          weights.emplace_back(weight != nullptr ? group.reader.number(*weight, "weight", {0, 1e12}).value_or(1) : 1);
      Scope& scope = scopes_.emplace_back(
          Scope{group.reader, &group, group.prefix, group.salt, {}, {}, group.options, group.where});
      scope.options.push_back({choice, weights.size() - 1});
      read_step(scope, option, guarantee, true);
    }
    if (total == 0) group.reader.error(options.place, "one_of needs at least one alternative with a weight above 0");
  }

  std::vector<Override>& overrides_;
  const lw_host& services_;
  Graph& graph_;
  Defaults defaults_;
  std::map<std::string, Place> places_;
  std::size_t steps_ = 0;
  // A part's guarantees are read after all the passes, so its file, knobs and scope must last.
  std::deque<Node> files_;
  std::deque<Reader> readers_;
  std::deque<Scope> scopes_;
  std::vector<std::pair<Scope*, const Node*>> parts_;
};

}  // namespace

void read_part_legends(const Reader& reader, const Node& root, Legend& legend) {
  std::set<std::filesystem::path> seen;
  collect_legends(reader, root, legend, seen);
}

void read_steps(const Reader& reader, const Node& root, std::vector<Override>& overrides, const lw_host& services,
                Graph& graph) {
  StepReader(overrides, services, graph).read(reader, root);
}

}  // namespace landweave
