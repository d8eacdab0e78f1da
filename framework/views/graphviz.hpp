#pragma once

#include <string>
#include <string_view>

namespace landweave {

/// Text in which no character means anything to Graphviz's HTML labels (`&#`) or to Mermaid (`#`).
std::string entities(std::string_view text, const char* opener);

/// What `dot -TFORMAT` makes of a graph. Throws `Error` if Graphviz is missing.
std::string run_graphviz(const std::string& dot, std::string_view format);

}  // namespace landweave
