#pragma once

#include <string_view>

namespace landweave {

/// The whole text or, if a part at its start is already past the limit for depth or for nodes, that part.
///
/// yaml-cpp holds every token inside brackets, at some hundred bytes each, until it knows whether they form a key. So
/// a few megabytes of brackets or commas would fill the memory before it reported the first node.
std::string_view worth_parsing(std::string_view yaml);

}  // namespace landweave
