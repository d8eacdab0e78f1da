#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace landweave::testing {

/// One of the library's parsers, as a user's bytes reach it.
struct FuzzedReader {
  std::string_view name;
  /// Reads the bytes, and uses the result. It may throw `Error` for bad input, and anything else is a fault.
  void (*read)(const std::string& bytes);
  /// Sound inputs, for a fuzzer to start from.
  std::vector<std::string> (*samples)();
};

const std::vector<FuzzedReader>& fuzzed_readers();
/// Throws `std::invalid_argument` if there is none of this name.
const FuzzedReader& fuzzed_reader(std::string_view name);

/// The message with which the reader refuses the bytes, or an empty one if it accepts them. A fault is thrown.
std::string refusal(const FuzzedReader& reader, const std::string& bytes);

}  // namespace landweave::testing
