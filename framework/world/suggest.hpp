#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace landweave {

using Names = std::vector<std::string>;

/// The name most like a mistyped one; empty if none is close.
std::string nearest(std::string_view typed, const Names& names);
/// The end of a message about an unknown name: `; did you mean "x"?`, or the names to choose from.
std::string suggest(std::string_view typed, const Names& names);

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);

}  // namespace landweave
