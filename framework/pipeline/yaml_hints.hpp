#pragma once

#include <string>
#include <utility>

#include "framework/pipeline/sources.hpp"

/// Finds the slip of the hand behind a YAML parser's complaint, which often comes lines later and in its own terms.
namespace landweave {

inline constexpr const char* kTabHint = "this line is indented with a tab; YAML allows only spaces";
inline constexpr const char* kQuoteHint = "this quote is never closed";
inline constexpr const char* kCommentHint =
    "# starts a comment in YAML; put quotes around the value, as in \"#2b6cb0\"";

bool indented_with_tab(std::string_view line);
/// The offset of the quote that closes the one at `open`, or npos.
std::size_t closing_quote(std::string_view text, std::size_t open);

std::pair<Place, std::string> explain_syntax_error(const Sources& sources, Place place, const std::string& complaint);

}  // namespace landweave
