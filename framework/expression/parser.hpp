#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "framework/expression/program.hpp"
#include "framework/world/suggest.hpp"
#include "landweave/world.hpp"

namespace landweave::expression {

/// The names that an expression may use. By default there are none.
class Vocabulary {
 public:
  struct Variable {
    Op load = Op::constant;  ///< `constant`, `x`, `y`, `field`, `tiles`, `ids` or `metric`.
    int input = 0;
    double constant = 0;
  };

  virtual ~Vocabulary() = default;
  virtual std::optional<Variable> variable(std::string_view /*name*/) const { return std::nullopt; }
  /// The whole message about a name that `variable` does not know.
  virtual std::string unknown_variable(std::string_view name) const = 0;
  /// The knob's value, as written.
  virtual std::optional<std::string> knob(std::string_view /*name*/) const { return std::nullopt; }
  virtual Names knob_names() const { return {}; }
  virtual std::span<const TileKind> tiles() const { return {}; }
};

struct SyntaxError : std::runtime_error {
  SyntaxError(std::size_t at, const std::string& message) : std::runtime_error(message), offset(at) {}
  std::size_t offset;
};

enum class Wanted { number, condition };

/// A condition may stand for a number, as 1 or 0. Throws `SyntaxError`.
Program parse(std::string_view text, Wanted wanted, const Vocabulary& vocabulary);

/// The whole text as a finite decimal number, whatever the locale.
std::optional<double> parse_number(std::string_view text);
/// true, yes or on, and their opposites, in any case.
std::optional<bool> parse_bool(std::string_view text);

}  // namespace landweave::expression
