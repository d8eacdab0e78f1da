#pragma once

#include <algorithm>
#include <boost/regex/pending/unicode_iterator.hpp>
#include <string>
#include <string_view>

namespace landweave {

/// The characters of valid UTF-8, less the selectors that only ask for an emoji's coloured or plain form.
inline std::u32string code_points(std::string_view text) {
  using Decoder = boost::u8_to_u32_iterator<const char*, char32_t>;
  std::u32string points(Decoder(text.data()), Decoder(text.data() + text.size()));
  std::erase_if(points, [](char32_t c) { return c == 0xfe0e || c == 0xfe0f; });
  return points;
}

inline std::size_t character_count(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; }));
}

/// For a message: the text or, if it is longer, its first bytes up to the end of a character, and three dots.
inline std::string shortened(std::string_view text, std::size_t bytes = 60) {
  std::size_t end = std::min(text.size(), bytes);
  while (end < text.size() && (text[end] & 0xc0) == 0x80) ++end;
  return std::string(text.substr(0, end)) + (end < text.size() ? "..." : "");
}

inline std::string to_utf8(std::u32string_view points) {
  using Encoder = boost::u32_to_u8_iterator<const char32_t*, char>;
  return {Encoder(points.data()), Encoder(points.data() + points.size())};
}

}  // namespace landweave
