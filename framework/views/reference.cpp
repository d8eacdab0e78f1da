#include "landweave/reference.hpp"

#include <fmt/format.h>

#include <map>

#include "framework/formats/format.hpp"
#include "framework/views/declarations.hpp"

namespace landweave {
namespace {

using Cells = std::vector<std::string>;

const char* access_of(const lw_port& port) {
  if (port.type == LW_FEATURES && port.access == LW_WRITES) return "adds";
  return std::array{"reads", "writes", "modifies", "filters", "plans"}.at(port.access);
}

const char* type_word(const lw_param& param) {
  if ((param.flags & LW_CONDITION) != 0) return "condition";
  return std::array{"", "bool", "integer", "number", "text",  "list",       "record",
                    "", "",     "choice",  "tile",   "table", "expression", "map"}
      .at(param.type);
}

std::string type_phrase(const lw_param& param) {
  if (param.type == LW_CHOICE) return fmt::format("one of {}", fmt::join(choices_of(param), ", "));
  if (param.type == LW_LIST)
    return fmt::format("list of {}{}", param.min == param.max ? fmt::format("{} ", param.min) : "",
                       type_phrase(*param.children));
  if (param.type == LW_TABLE)
    return fmt::format("{}: {}", (param.flags & LW_TILE_KEYS) != 0 ? "tile" : "name", type_phrase(*param.children));
  if (param.type != LW_INTEGER && param.type != LW_NUMBER) return type_word(param);
  if (is_bound(param.min) && is_bound(param.max))
    return fmt::format("{} from {} to {}", type_word(param), param.min, param.max);
  return is_bound(param.min) ? fmt::format("{} from {}", type_word(param), param.min) : type_word(param);
}

void add_param_rows(std::span<const lw_param> params, const std::string& prefix, std::vector<Cells>& rows) {
  for (const lw_param& param : params) {
    const bool optional = (param.flags & LW_OPTIONAL) != 0;
    rows.push_back({prefix + param.name, type_phrase(param),
                    param.fallback != nullptr ? param.fallback
                    : optional                ? "optional"
                                              : "required",
                    param.doc});
    const lw_param* inner = &param;
    while (inner->type == LW_LIST || inner->type == LW_TABLE) inner = inner->children;
    add_param_rows(children_of(*inner), prefix + param.name + ".", rows);
  }
}

struct Section {
  Cells heading;
  std::vector<Cells> rows{};
};

std::vector<Section> sections_of(const lw_pass& pass) {
  std::vector<Section> sections{{{"Port", "Use", "Default layer", "Meaning"}},
                                {{"Parameter", "Type", "Default", "Meaning"}},
                                {{"Metric", "Meaning"}}};
  for (const lw_port& port : ports_of(pass)) {
    sections[0].rows.push_back({port.name,
                                fmt::format("{} {}", access_of(port), name_of(static_cast<LayerType>(port.type))),
                                *port.layer != '\0' ? port.layer : "none", port.doc});
  }
  add_param_rows(params_of(pass), "", sections[1].rows);
  for (const lw_metric& metric : std::span(pass.metrics, pass.metric_count))
    sections[2].rows.push_back({metric.name, metric.doc});
  std::erase_if(sections, [](const Section& section) { return section.rows.empty(); });
  return sections;
}

std::string kind_of(const PassInfo& info) {
  const lw_pass& pass = *info.declaration;
  return fmt::format("{} {} in the plugin {}, revision {}", name_of(static_cast<Reach>(pass.reach)),
                     pass.guarantee != 0 ? "guarantee" : "pass", info.plugin, pass.revision);
}

std::map<std::string, std::vector<const PassInfo*>> by_plugin(std::span<const PassInfo> passes) {
  std::map<std::string, std::vector<const PassInfo*>> groups;
  for (const PassInfo& pass : passes) groups[pass.plugin].push_back(&pass);
  return groups;
}

std::string markdown_row(Cells cells, bool code) {
  for (std::string& cell : cells) {
    std::string escaped;
    for (const char c : cell) escaped += c == '\n' ? " " : c == '|' ? "\\|" : std::string(1, c);
    cell = code && &cell == cells.data() ? "`" + escaped + "`" : escaped;
  }
  return fmt::format("| {} |\n", fmt::join(cells, " | "));
}

std::string param_json(const lw_param& param) {
  std::string text = fmt::format(R"({{"name": {}, "type": "{}", "doc": {}, "required": {})", json_string(param.name),
                                 type_word(param), json_string(param.doc), is_required(param));
  if (param.fallback != nullptr) text += fmt::format(R"(, "default": {})", default_json(param));
  if (is_bound(param.min)) text += fmt::format(R"(, "min": {})", param.min);
  if (is_bound(param.max)) text += fmt::format(R"(, "max": {})", param.max);
  Names parts;
  for (const std::string& choice : choices_of(param)) parts.push_back(json_string(choice));
  for (const lw_param& child : children_of(param)) parts.push_back(param_json(child));
  if (param.type == LW_LIST || param.type == LW_TABLE) return fmt::format(R"({}, "item": {}}})", text, parts.back());
  return parts.empty() ? text + "}"
                       : fmt::format(R"({}, "{}": [{}]}})", text, param.type == LW_CHOICE ? "choices" : "fields",
                                     fmt::join(parts, ", "));
}

}  // namespace

std::string list_passes(std::span<const PassInfo> passes) {
  std::string text;
  for (const auto& [plugin, members] : by_plugin(passes)) {
    text += fmt::format("{}{}\n", text.empty() ? "" : "\n", plugin);
    for (const PassInfo* pass : members)
      text += fmt::format("  {:<14} {}\n", pass->declaration->name, pass->declaration->summary);
  }
  return text;
}

std::string describe_pass(const PassInfo& pass) {
  std::string text = fmt::format("{}: {}\nA {}.\n", pass.declaration->name, pass.declaration->summary, kind_of(pass));
  for (const Section& section : sections_of(*pass.declaration)) {
    text += fmt::format("\n{}s\n", section.heading[0]);
    for (const Cells& row : section.rows) {
      const std::string detail =
          row.size() == 2 ? ""
                          : fmt::format(" ({}; {}{})", row[1],
                                        row[2] == "required" || row[2] == "optional" ? "" : "default ", row[2]);
      text += fmt::format("  {}{}\n      {}\n", row[0], detail, row.back());
    }
  }
  return text;
}

std::string passes_markdown(std::span<const PassInfo> passes) {
  std::string text =
      "# Pass reference\n\nGenerated by `landweave passes --markdown` from the passes' declarations.\n\n| Plugin | "
      "Passes |\n| --- | --- |\n";
  std::string body;
  for (const auto& [plugin, members] : by_plugin(passes)) {
    Names links;
    for (const PassInfo* pass : members) {
      links.push_back(fmt::format("[{0}](#{0})", pass->declaration->name));
      body += fmt::format("\n## {}\n\n{} A {}.\n", pass->declaration->name, pass->declaration->summary, kind_of(*pass));
      for (const Section& section : sections_of(*pass->declaration)) {
        body += "\n" + markdown_row(section.heading, false) + markdown_row(Cells(section.heading.size(), "---"), false);
        for (const Cells& row : section.rows) body += markdown_row(row, true);
      }
    }
    text += fmt::format("| {} | {} |\n", plugin, fmt::join(links, ", "));
  }
  return text + body;
}

std::string passes_json(std::span<const PassInfo> passes) {
  Names entries;
  for (const PassInfo& info : passes) {
    const lw_pass& pass = *info.declaration;
    Names ports;
    Names params;
    Names metrics;
    for (const lw_port& port : ports_of(pass)) {
      ports.push_back(fmt::format(R"({{"name": {}, "type": "{}", "access": "{}", "layer": {}, "doc": {}}})",
                                  json_string(port.name), name_of(static_cast<LayerType>(port.type)), access_of(port),
                                  json_string(port.layer), json_string(port.doc)));
    }
    for (const lw_param& param : params_of(pass)) params.push_back(param_json(param));
    for (const lw_metric& metric : std::span(pass.metrics, pass.metric_count)) {
      metrics.push_back(fmt::format(R"({{"name": {}, "doc": {}}})", json_string(metric.name), json_string(metric.doc)));
    }
    entries.push_back(fmt::format(
        R"({{"name": {}, "summary": {}, "plugin": {}, "revision": {}, "reach": "{}", "guarantee": {}, "ports": [{}], "params": [{}], "metrics": [{}]}})",
        json_string(pass.name), json_string(pass.summary), json_string(info.plugin), pass.revision,
        name_of(static_cast<Reach>(pass.reach)), pass.guarantee != 0, fmt::join(ports, ", "), fmt::join(params, ", "),
        fmt::join(metrics, ", ")));
  }
  return fmt::format("[{}]\n", fmt::join(entries, ",\n "));
}

}  // namespace landweave
