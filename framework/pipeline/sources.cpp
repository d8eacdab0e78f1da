#include "framework/pipeline/sources.hpp"

#include <fmt/format.h>

#include "framework/platform/files.hpp"
#include "framework/world/limits.hpp"
#include "framework/world/utf8.hpp"

namespace landweave {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kMostErrors = 100;
constexpr std::size_t kMostSources = 0xffff;
/// Of a message, and of a line that is shown with one.
constexpr std::size_t kLongestShown = 16384;

/// Gives every line the ending \n, and turns the no-break spaces that web pages indent with into plain ones.
std::string normalised(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r') {
      if (text.substr(i + 1, 1) != "\n") plain += '\n';
    } else if (text.substr(i, 2) == "\u00a0") {
      plain += ' ';
      ++i;
    } else {
      plain += text[i];
    }
  }
  return plain;
}

}  // namespace

fs::path Sources::resolve(const std::string& written, Place place) const {
  std::string portable = written;
  std::replace(portable.begin(), portable.end(), '\\', '/');
  const bool in_file = source_of(place) != 0 && !(*this)[source_of(place)].setting;
  return (in_file ? (*this)[source_of(place)].path.parent_path() : fs::path()) / portable;
}

std::shared_ptr<const std::string> Sources::read_data(const fs::path& path, Place named_at, std::size_t limit) {
  if (!files_.contains(path)) {
    if (untrusted_settings_ && source_of(named_at) != 0 && (*this)[source_of(named_at)].setting)
      throw Error(Status::bad_input, "a file cannot be named here; name it in the pipeline");
    // A pipe or a terminal could keep the reader waiting, so only the user's own command line may name one.
    std::error_code ignored;
    if (named_at != 0 && fs::is_other(path, ignored))
      throw Error(Status::bad_input, "\"" + path.string() + "\" is not a file");
    const fs::path real = fs::canonical(path, ignored);
    std::shared_ptr<const std::string>& bytes = by_real_path_[real.empty() ? path : real];
    if (!bytes || bytes->size() > limit) bytes = std::make_shared<const std::string>(platform::read_file(path, limit));
    files_.emplace(path, bytes);
  }
  return files_[path];
}

std::shared_ptr<const std::string> Sources::read(const fs::path& path, Place named_at) {
  std::shared_ptr<const std::string> bytes;
  try {
    bytes = read_data(path, named_at, limits::kFileBytes);
  } catch (const Error& failure) {
    if (named_at == 0) throw Error(Status::bad_input, failure.what());
    error(named_at, failure.what());
    return nullptr;
  }
  spend(0, bytes->size(), named_at);
  return bytes;
}

std::optional<std::size_t> Sources::open(const fs::path& path, Place named_at) {
  std::string chain = path.string();
  std::size_t depth = 0;
  for (Place from = named_at; source_of(from) != 0; from = (*this)[source_of(from)].named_at) {
    const fs::path& includer = (*this)[source_of(from)].path;
    chain.insert(0, includer.string() + " -> ");
    std::error_code ignored;
    if (fs::equivalent(includer, path, ignored))
      return error(named_at, "these files include each other in a cycle: " + chain), std::nullopt;
    if (++depth > limits::kDepth)
      abandon(named_at, fmt::format("files include each other past the limit of {} deep", limits::kDepth));
  }
  const auto bytes = read(path, named_at);
  return bytes ? add({path, {}, {}, named_at, false}, *bytes) : std::nullopt;
}

std::optional<std::size_t> Sources::add_setting(const std::string& label, const std::string& text) {
  return add({label, {}, {}, 0, true}, text);
}

std::optional<std::size_t> Sources::add(Source source, const std::string& bytes) {
  if (sources_.size() == kMostSources)
    abandon(source.named_at, fmt::format("past the limit of {} included files", kMostSources));
  const platform::DecodedText decoded = platform::decode_text(bytes);
  const std::size_t nul = decoded.text.find('\0');
  source.text = normalised(std::string_view(decoded.text).substr(0, nul));
  source.line_starts.push_back(0);
  for (std::size_t at = 0; (at = source.text.find('\n', at) + 1) != 0;) source.line_starts.push_back(at);
  const Source& added = sources_.emplace_back(std::move(source));
  if (decoded.complete && nul == std::string::npos) return sources_.size();
  error(place_at(sources_.size(), added.text.size()), "this is not UTF-8 text; save the file with the encoding UTF-8");
  return std::nullopt;
}

std::shared_ptr<const ParsedText>& Sources::parsed(const std::string& text) {
  std::shared_ptr<const ParsedText>& kept = parsed_[text];
  if (!kept && earlier_ != nullptr) {
    if (const auto found = earlier_->find(text); found != earlier_->end()) kept = found->second;
  }
  return kept;
}

std::string_view Sources::line(Place place) const {
  if (source_of(place) == 0 || source_of(place) > sources_.size()) return {};
  const Source& source = (*this)[source_of(place)];
  if (line_of(place) == 0 || line_of(place) > source.line_starts.size()) return {};
  const bool last = line_of(place) == source.line_starts.size();
  const std::size_t end = last ? source.text.size() : source.line_starts[line_of(place)] - 1;
  return std::string_view(source.text).substr(0, end).substr(source.line_starts[line_of(place) - 1]);
}

Place Sources::place_at(std::size_t source, std::size_t offset) const {
  const std::vector<std::size_t>& starts = (*this)[source].line_starts;
  const auto next = std::upper_bound(starts.begin(), starts.end(), offset);
  const std::string_view before = std::string_view((*this)[source].text).substr(next[-1], offset - next[-1]);
  return make_place(source, static_cast<std::size_t>(next - starts.begin()), character_count(before) + 1);
}

std::string Sources::describe(Place place) const {
  return fmt::format("{}:{}", (*this)[source_of(place)].path.string(), line_of(place));
}

void Sources::error(Place place, const std::string& message) {
  if (source_of(place) == 0 && excuse_ != nullptr) return error(excuse_->place_, excuse_->preface_ + message);
  if (message.size() > kLongestShown) return error(place, shortened(message, kLongestShown / 2));
  ++error_count_;
  if (source_of(place) == 0 || source_of(place) > sources_.size()) place = make_place(1, 1, 1);
  if (std::find(errors_.begin(), errors_.end(), std::pair(place, message)) != errors_.end()) return;
  errors_.emplace_back(place, message);
  if (errors_.size() == kMostErrors) throw_errors();
}

void Sources::abandon(Place place, const std::string& message) {
  error(place, message);
  throw_errors();
  throw Error(Status::bad_input, message);
}

Diagnostic Sources::diagnose(Place place, std::string message) const {
  const Source& source = (*this)[source_of(place)];
  if (source.setting) return {source.path.string(), 0, 0, std::move(message), {}};
  for (Place from = source.named_at; source_of(from) != 0; from = (*this)[source_of(from)].named_at) {
    message += fmt::format("\n  included from {}:{}", describe(from), column_of(from));
  }
  return {source.path.string(), line_of(place), column_of(place), std::move(message),
          std::string(line(place).size() <= kLongestShown ? line(place) : "")};
}

void Sources::throw_errors() {
  if (errors_.empty()) return;
  std::stable_sort(errors_.begin(), errors_.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<Diagnostic> diagnostics;
  diagnostics.reserve(errors_.size());
  for (const auto& [place, message] : errors_) diagnostics.push_back(diagnose(place, message));
  throw PipelineError(std::move(diagnostics));
}

void Sources::spend(std::size_t nodes, std::size_t bytes, Place place) {
  if ((nodes_ += nodes) > limits::kNodes) {
    abandon(place, "the pipeline is past the limit of a million nodes, once aliases, knobs and files are expanded");
  }
  if ((bytes_ += bytes) > limits::kExpandedBytes) {
    abandon(place, fmt::format("the pipeline is past the limit of {} MiB, once aliases, knobs and files are expanded",
                               limits::kExpandedBytes >> 20));
  }
}

}  // namespace landweave
