#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace landweave {

/// The 64 bits that decide a world.
class Seed {
 public:
  constexpr Seed(std::uint64_t value = 0) : value_(value) {}

  /// Reads a whole number, a share code or any other words. Throws `Error` for a mistyped code.
  static Seed parse(std::string_view text);
  static Seed fresh();

  constexpr std::uint64_t value() const { return value_; }
  /// `LW-` and groups of letters and digits, the last of which checks the rest.
  std::string code() const;

  /// An unrelated seed for a part of the game, such as floor 3. A name that is a number means that number.
  Seed child(std::string_view name) const;
  Seed child(std::uint64_t number) const;

  friend constexpr bool operator==(Seed, Seed) = default;

 private:
  std::uint64_t value_;
};

}  // namespace landweave
