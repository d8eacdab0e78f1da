#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "landweave/error.hpp"

/// Numbers and text as compact bytes, for messages and journals.
namespace landweave::batch {

struct Packer {
  std::string bytes;

  Packer& number(std::uint64_t value) {
    for (; value >= 128; value >>= 7) bytes += static_cast<char>(value | 128);
    bytes += static_cast<char>(value);
    return *this;
  }
  Packer& integer(std::int64_t value) {
    return number(static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63));
  }
  Packer& text(std::string_view value) {
    number(value.size()).bytes += value;
    return *this;
  }
};

/// Reads what a `Packer` wrote, in the same order. Throws `Error` at the end of the bytes.
struct Unpacker {
  std::string_view rest;

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const auto byte = static_cast<std::uint8_t>(take(1)[0]);
      value |= std::uint64_t{byte & 127U} << shift;
      if (byte < 128) break;
    }
    return value;
  }
  std::int64_t integer() {
    const std::uint64_t folded = number();
    return static_cast<std::int64_t>(folded >> 1 ^ (0 - (folded & 1)));
  }
  std::string_view text() { return take(number()); }

  std::string_view take(std::size_t count) {
    if (count > rest.size()) throw Error(Status::fault, "a record of results is cut short");
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(count);
    return taken;
  }
};

}  // namespace landweave::batch
