#include "landweave/error.hpp"

#include <fmt/format.h>

#include "framework/world/utf8.hpp"

namespace landweave {
namespace {

/// Keeps a file's control characters from acting on the terminal that shows the error.
std::string printable(std::string text) {
  for (char& c : text) {
    if (c != '\n' && (static_cast<unsigned char>(c) < ' ' || c == 0x7f)) c = ' ';
  }
  return text;
}

std::string joined(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += (text.empty() ? "" : "\n") + diagnostic.text();
  return text;
}

}  // namespace

std::string Diagnostic::text() const {
  if (line == 0) return printable(fmt::format("{}: {}", file, message));
  constexpr std::size_t kShown = 140;
  const std::u32string whole = code_points(source_line);
  const std::size_t at = std::min<std::size_t>(std::max(column, 1U) - 1, whole.size());
  const std::size_t skipped = at > kShown - 20 ? at - kShown / 2 : 0;
  const std::size_t word = std::min(whole.find_first_of(U" \t,:)]}", at + 1), whole.size()) - at;
  const std::string marker =
      std::string(at - skipped, ' ') + "^" + std::string(std::clamp<std::size_t>(word, 1, 20) - 1, '~');
  return printable(fmt::format("{}:{}:{}: {}\n{:5} | {}\n      | {}", file, line, column, message, line,
                               to_utf8(whole.substr(skipped, kShown)), marker));
}

PipelineError::PipelineError(std::vector<Diagnostic> diagnostics)
    : Error(Status::bad_input, joined(diagnostics)), diagnostics_(std::move(diagnostics)) {}

}  // namespace landweave
