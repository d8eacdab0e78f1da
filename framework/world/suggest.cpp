#include "framework/world/suggest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace landweave {
namespace {

/// Insertions, deletions, substitutions and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string nearest(std::string_view typed, const Names& names) {
  constexpr std::size_t kLongestName = 64;
  if (typed.size() > kLongestName) return {};
  const std::string wanted = lower_case(typed);
  std::string best;
  std::size_t best_distance = std::max<std::size_t>(1, (typed.size() + 1) / 3) + 1;
  for (const std::string& name : names) {
    if (name.size() > kLongestName) continue;
    const std::string known = lower_case(name);
    const bool part = std::min(wanted.size(), known.size()) > 3 && wanted.find(' ') == std::string::npos &&
                      (known.find(wanted) != std::string::npos || wanted.find(known) != std::string::npos);
    const std::size_t distance = std::min(edit_distance(wanted, known), part ? 1 : kLongestName);
    if (distance < best_distance) {
      best = name;
      best_distance = distance;
    }
  }
  return best;
}

std::string suggest(std::string_view typed, const Names& names) {
  constexpr std::size_t kMostListed = 40;
  if (const std::string name = nearest(typed, names); !name.empty()) return fmt::format("; did you mean \"{}\"?", name);
  if (names.empty()) return "; there are none";
  const auto end = names.begin() + static_cast<std::ptrdiff_t>(std::min(names.size(), kMostListed));
  return fmt::format("; choose from: {}{}", fmt::join(names.begin(), end, ", "), end == names.end() ? "" : ", ...");
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

}  // namespace landweave
