#include <fmt/format.h>

#include <list>

#include "framework/pipeline/sections.hpp"
#include "framework/world/limits.hpp"

namespace landweave {
namespace {

/// Lays `over` on `base`: mappings merge this many levels down, and anything else replaces.
void overlay(Node& base, const Node& over, int levels) {
  if (levels == 0 || !over.is_mapping() || !base.is_mapping()) {
    if (levels == 0 || !over.is_null()) base = over;
    return;
  }
  const auto positions = base.positions();
  for (const Node& item : over.items) {
    const auto old = positions.find(item.key);
    old != positions.end() ? overlay(base.items[old->second], item, levels - 1) : base.items.push_back(item);
  }
}

/// A bare value for a knob sets its default, and keeps its bounds.
void overlay_knobs(Node& base, Node over) {
  const auto positions = base.positions();
  for (Node& knob : over.items) {
    const auto old = positions.find(knob.key);
    if (old == positions.end() || !base.items[old->second].is_mapping() || knob.is_mapping()) continue;
    Node value = knob;
    value.key = "default";
    knob.items.clear();
    knob.put(std::move(value));
  }
  overlay(base, over, 2);
}

/// The edits that one file makes to another's list of passes or guarantees.
class ListEditor {
 public:
  ListEditor(const Reader& reader, const Node* base) : reader_(reader) {
    for (const Node& step : base != nullptr ? base->elements() : std::span<const Node>()) {
      at_[step_id(step)] = steps_.insert(steps_.end(), step);
    }
  }

  std::vector<Node> apply(std::span<const Node> edits) {
    for (const Node& edit : edits) read(edit);
    for (const std::string& id : waiting_order_) {
      if (const Node* neighbour = neighbour_of(id)) beside_[neighbour->text].push_back(id);
    }
    for (const std::string& id : waiting_order_) place(id, {});
    for (const Node* removal : removals_) {
      if (const auto found = find(*removal)) steps_.erase(*found), at_.erase(removal->text);
    }
    return {std::make_move_iterator(steps_.begin()), std::make_move_iterator(steps_.end())};
  }

 private:
  using Position = std::list<Node>::iterator;

  std::optional<Position> find(const Node& id) const {
    if (const auto found = at_.find(id.text); found != at_.end()) return found->second;
    Names ids;
    for (const auto& [known, position] : at_) ids.push_back(known);
    return reader_.error(id.place, fmt::format("the extended pipeline has no pass \"{}\" in this list{}", id.text,
                                               suggest(id.text, ids)));
  }

  void read(const Node& edit) {
    if (const Node* removed = edit.find("remove")) {
      reader_.known_keys(edit, {"remove"}, "a removal");
      for (const Node& id : removed->elements()) removals_.push_back(&id);
      return;
    }
    const std::string id = step_id(edit);
    const Node* use = edit.find("use");
    const bool placed = edit.find("before") != nullptr || edit.find("after") != nullptr;
    const bool names_only = edit.find("id") != nullptr && use == nullptr && edit.find("one_of") == nullptr &&
                            edit.find("passes") == nullptr;
    const auto old = at_.find(id);
    Position position;
    if (names_only) {
      const auto found = find(*edit.find("id"));
      if (!found) return;
      overlay(*(position = *found), edit, 2);
    } else if (old != at_.end() && (!placed || edit.find("id") != nullptr)) {
      const Node* old_use = (position = old->second)->find("use");
      overlay(*position, edit, use != nullptr && old_use != nullptr && use->text == old_use->text ? 2 : 0);
    } else {
      position = steps_.insert(steps_.end(), edit);
      if (!at_.emplace(id, position).second) {
        reader_.error(edit.place,
                      fmt::format("the extended pipeline has a pass \"{}\" already; give this one its own id", id));
        return;
      }
    }
    if (placed) waiting_order_.push_back(id);
  }

  /// Null once the pass is in its place.
  const Node* neighbour_of(const std::string& id) const {
    const Node* before = at_.at(id)->find("before");
    return before != nullptr ? before : at_.at(id)->find("after");
  }

  /// Moves a pass beside its neighbour, once that one is in its own place. All the passes that name one neighbour move
  /// together, so that they keep their order in the file.
  void place(const std::string& id, Names path) {
    if (neighbour_of(id) == nullptr) return;
    const Node neighbour = *neighbour_of(id);
    const bool cycle = std::find(path.begin(), path.end(), id) != path.end();
    path.push_back(id);
    if (cycle)
      reader_.sources().abandon(neighbour.place, fmt::format("these passes are placed by each other in a cycle: {}",
                                                             fmt::join(path, " -> ")));
    if (path.size() > limits::kDepth)
      reader_.sources().abandon(
          neighbour.place, fmt::format("placements depend on later ones past the limit of {} deep", limits::kDepth));
    const std::optional<Position> found = find(neighbour);
    if (found) place(neighbour.text, path);
    std::optional<Position> last = found;
    for (const std::string& each : beside_[neighbour.text]) {
      const auto position = at_.at(each);
      const bool before = position->find("before") != nullptr;
      const Node* after = position->find("after");
      if (before && after != nullptr) reader_.error(after->key_place, "give either before or after, not both");
      if (found && before) {
        steps_.splice(*found, steps_, position);
      } else if (found && after != nullptr) {
        steps_.splice(std::next(*last), steps_, position);
        last = position;
      }
      position->erase("before");
      position->erase("after");
    }
  }

  const Reader& reader_;
  std::list<Node> steps_;
  std::map<std::string, Position> at_;
  std::map<std::string, Names> beside_;  ///< The passes that name each neighbour.
  Names waiting_order_;
  std::vector<const Node*> removals_;
};

}  // namespace

std::string step_id(const Node& step) {
  if (const Node* id = step.find("id")) return id->text;
  const Node* use = step.is_scalar() ? &step : step.find("use");
  if (use != nullptr) return std::filesystem::path(use->text).stem().string();
  return step.find("one_of") != nullptr ? "one_of" : "group";
}

bool check_version(const Reader& reader, const Node& root, bool required) {
  if (!root.is_mapping()) {
    reader.error(
        root.place,
        "a pipeline is a mapping that starts with \"landweave: 1\"; `landweave new PRESET` writes one to edit");
    return false;
  }
  const Node* version = root.find("landweave");
  if (version == nullptr && required)
    reader.error(root.place, "the format's version is missing; add the line \"landweave: 1\"");
  if (version == nullptr || expression::parse_number(version->text) == 1) return true;
  reader.error(version->place,
               fmt::format("this file is in format version \"{}\", and this Landweave reads version 1", version->text));
  return false;
}

std::optional<Node> apply_extends(const Reader& reader, Node root) {
  const Node* extends = root.find("extends");
  if (extends == nullptr) return root;
  const auto name = reader.text(*extends, "extends");
  if (!name) return std::nullopt;
  std::filesystem::path path = reader.sources().resolve(*name, extends->place);
  try {
    if (!path.has_extension()) path = preset_file(*name);
  } catch (const Error& error) {
    return reader.error(extends->place, error.what());
  }
  std::optional<Node> base = open_yaml(reader.sources(), path, extends->place);
  if (!base || !check_version(reader, *base, false) || !(base = apply_extends(reader, std::move(*base))))
    return std::nullopt;

  // A flood of unknown keys ends here, before each is looked for in the base.
  reader.known_keys(root, pipeline_keys(), "a pipeline");
  base->erase("name");
  root.erase("extends");
  for (Node& section : root.items) {
    Node* old = base->find(section.key);
    if (section.key == "passes" || section.key == "guarantees") {
      std::vector<Node> steps = ListEditor(reader, old).apply(section.elements());
      base->put({Node::Kind::list, 0, section.place, {}, std::move(steps), section.key, section.key_place});
    } else if (old != nullptr && section.key == "params") {
      overlay_knobs(*old, std::move(section));
    } else if (old != nullptr && (section.key == "tiles" || section.key == "markers")) {
      overlay(*old, section, 2);
    } else {
      base->put(std::move(section));
    }
  }
  base->place = root.place;
  return base;
}

}  // namespace landweave
