#pragma once

#include <charconv>
#include <cmath>
#include <locale>
#include <sstream>
#include <string>

#include "landweave/feature.hpp"

namespace landweave::kernels {

/// A property that the user wrote in a parameter. Numbers and truth values keep their types.
inline Value typed_property(const std::string& text) {
  std::int64_t integer = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), integer);
  if (error == std::errc() && end == text.data() + text.size()) return integer;
  // libc++ has no `from_chars` for a double. The conditions leave only what its streams and libstdc++'s read alike.
  if (text.find_first_not_of("0123456789.eE+-") == std::string::npos && !text.starts_with('+')) {
    std::istringstream digits(text);
    digits.imbue(std::locale::classic());
    const bool zero = text.find_first_of("123456789") >= text.find_first_of("eE");
    if (double number = 0; digits >> number && digits.eof() && (zero || std::isnormal(number))) return number;
  }
  if (text == "true" || text == "false") return text == "true";
  return text;
}

}  // namespace landweave::kernels
