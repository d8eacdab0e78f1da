#include "framework/pipeline/yaml_hints.hpp"

#include <optional>

#include "framework/world/suggest.hpp"

namespace landweave {
namespace {

/// An unclosed quote, or a comment that cuts off a bracket.
std::optional<std::pair<std::size_t, const char*>> slip_in(std::string_view line) {
  int brackets = 0;
  char previous = ':';
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    const bool starts_value = std::string_view(":-,[{").find(previous) != std::string_view::npos;
    if (c == '#' && (i == 0 || line[i - 1] == ' ')) {
      if (brackets > 0 && starts_value && line.find_first_of("]}", i) != std::string_view::npos)
        return {{i, kCommentHint}};
      break;
    }
    if ((c == '"' || c == '\'') && starts_value) {
      const std::size_t close = closing_quote(line, i);
      if (close == std::string_view::npos) return {{i, kQuoteHint}};
      i = close;
    }
    brackets += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
    if (c != ' ') previous = c;
  }
  return std::nullopt;
}

}  // namespace

bool indented_with_tab(std::string_view line) {
  const std::size_t content = line.find_first_not_of(" \t");
  return content != std::string_view::npos && line[content] != '#' &&
         line.substr(0, content).find('\t') != std::string_view::npos;
}

std::size_t closing_quote(std::string_view text, std::size_t open) {
  for (std::size_t i = open + 1; i < text.size(); ++i) {
    const bool escapes = text[open] == '"' ? text[i] == '\\' : text.substr(i, 2) == "''";
    if (escapes) {
      ++i;
    } else if (text[i] == text[open]) {
      return i;
    }
  }
  return std::string_view::npos;
}

std::pair<Place, std::string> explain_syntax_error(const Sources& sources, Place place, const std::string& complaint) {
  if (indented_with_tab(sources.line(place))) return {make_place(source_of(place), line_of(place), 1), kTabHint};
  if (sources.line(place).starts_with("```"))
    return {place, "this line is Markdown's fence around the YAML; remove it"};
  // The rows of a drawn map may hold any character.
  std::size_t block_indent = std::string_view::npos;
  for (std::size_t number = 1; number <= line_of(place); ++number) {
    const Place start = make_place(source_of(place), number, 1);
    const std::string_view line = sources.line(start);
    const std::size_t indent = line.find_first_not_of(" -");
    if (indent > block_indent) continue;
    block_indent = trimmed(line).ends_with('|') ? indent : std::string_view::npos;
    if (const auto slip = slip_in(line)) return {start + slip->first, slip->second};
  }
  if (complaint.find("flow") != std::string::npos) {
    return {place,
            "a bracket before this is never closed; if the value holds [ ] { } ? or a comma, put quotes around it"};
  }
  if (complaint.find("anchor") != std::string::npos || complaint.find("alias") != std::string::npos) {
    return {place, "this alias has no anchor; if * or & is meant as text, put quotes around it"};
  }
  return {place, "this is not valid YAML (" + complaint +
                     "); check that it lines up with its neighbours, that each colon has a space after it, and that "
                     "special characters are in quotes"};
}

}  // namespace landweave
