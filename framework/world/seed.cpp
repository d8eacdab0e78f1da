#include "landweave/seed.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <random>

#include "framework/world/suggest.hpp"
#include "landweave/error.hpp"
#include "landweave/random.hpp"

namespace landweave {
namespace {

constexpr std::string_view kAlphabet = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
constexpr std::size_t kShortDigits = 7;
constexpr std::size_t kLongDigits = 13;

/// A checksum in the field of 32 elements: it changes with any one character, and with any swap of two.
unsigned fold(unsigned check, unsigned digit) { return ((check << 1) ^ ((check & 16) != 0 ? 37 : 0)) ^ digit; }
constexpr unsigned kCheckStart = 1;

std::optional<std::uint64_t> whole_number(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return negative ? -value : value;
}

/// The characters after "LW", if the text is meant as a share code. Chat programs turn hyphens into other dashes.
std::optional<std::string> code_digits(std::string_view text) {
  std::string code = lower_case(text);
  for (const std::string_view dash : {"\u2010", "\u2011", "\u2013", "\u2014", " "}) {
    for (std::size_t at = 0; (at = code.find(dash, at)) != std::string::npos;) code.replace(at, dash.size(), "-");
  }
  if (!code.starts_with("lw-")) return std::nullopt;
  std::erase(code, '-');
  return code.substr(2);
}

std::uint64_t decode(const std::string& digits, std::string_view text) {
  const auto refuse = [&](const std::string& why) {
    return Error(Status::bad_input, fmt::format("the share code \"{}\" has a typo: {}", text, why));
  };
  const std::string alphabet = lower_case(kAlphabet);
  if (digits.find_first_not_of(alphabet) != std::string::npos) {
    throw refuse("codes hold only letters and digits, and never I, O, 0 or 1");
  }
  if (digits.size() != kShortDigits + 1 && digits.size() != kLongDigits + 1) {
    throw refuse(fmt::format("it has {} characters after \"LW-\", where a code has {} or {}", digits.size(),
                             kShortDigits + 1, kLongDigits + 1));
  }
  std::uint64_t value = 0;
  for (const char c : digits.substr(0, digits.size() - 1)) value = value << 5 | alphabet.find(c);
  if (code_digits(Seed(value).code()) != digits) throw refuse("its last character does not match the others");
  return value;
}

}  // namespace

Seed Seed::parse(std::string_view text) {
  text = trimmed(text);
  if (text.empty()) throw Error(Status::bad_input, "the seed is empty; give a number, a share code or some words");
  if (const auto number = whole_number(text)) return *number;
  if (const auto digits = code_digits(text)) return decode(*digits, text);
  return mix(0, text);
}

Seed Seed::fresh() {
  std::random_device device;
  // As many bits as a short code holds.
  return (std::uint64_t{device()} << 32 | device()) >> (64 - 5 * kShortDigits);
}

std::string Seed::code() const {
  const bool is_short = value_ >> (5 * kShortDigits) == 0;
  const std::size_t digits = is_short ? kShortDigits : kLongDigits;
  std::string code = "LW";
  unsigned check = kCheckStart;
  for (std::size_t i = 0; i <= digits; ++i) {
    if (i % (is_short ? 4 : 5) == 0) code += '-';
    const unsigned digit = i < digits ? (value_ >> (5 * (digits - 1 - i))) & 31 : fold(check, 0);
    check = fold(check, digit);
    code += kAlphabet[digit];
  }
  return code;
}

Seed Seed::child(std::string_view name) const {
  const auto number = whole_number(trimmed(name));
  return number ? child(*number) : mix(mix(value_, "child"), trimmed(name));
}

Seed Seed::child(std::uint64_t number) const { return mix(mix(value_, "child"), number); }

}  // namespace landweave
