#include "framework/views/graphviz.hpp"

#include <fmt/format.h>

#include "framework/platform/process.hpp"
#include "landweave/error.hpp"

namespace landweave {

std::string entities(std::string_view text, const char* opener) {
  std::string escaped;
  for (const char c : text) {
    const bool control = static_cast<unsigned char>(c) < ' ';
    const bool special = std::string_view("&<>\"'#`\\|[]").find(c) != std::string_view::npos;
    escaped += control ? " " : special ? fmt::format("{}{};", opener, static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

std::string run_graphviz(const std::string& dot, std::string_view format) {
  try {
    return platform::run_filter({"dot", fmt::format("-T{}", format)}, dot);
  } catch (const Error& error) {
    throw Error(Status::fault, fmt::format("{}; this picture needs Graphviz", error.what()));
  }
}

}  // namespace landweave
