#pragma once

#include <charconv>
#include <cmath>
#include <string>

#include "landweave/feature.hpp"

namespace landweave::kernels {

/// A property that the user wrote in a parameter. Numbers and truth values keep their types.
inline Value typed_property(const std::string& text) {
  const auto reads_as = [&](auto& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size();
  };
  if (std::int64_t integer = 0; reads_as(integer)) return integer;
  if (double number = 0; reads_as(number) && std::isfinite(number)) return number;
  if (text == "true" || text == "false") return text == "true";
  return text;
}

}  // namespace landweave::kernels
