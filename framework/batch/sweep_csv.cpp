#include "framework/batch/sweep_csv.hpp"

#include <charconv>

#include "framework/expression/parser.hpp"
#include "framework/formats/format.hpp"
#include "framework/world/suggest.hpp"

namespace landweave::batch {
namespace {

Names split_csv(std::string_view line, char separator) {
  Names cells(1);
  bool quoted = false;
  for (const char c : line) {
    if (c == '"') {
      quoted = !quoted;
    } else if (c == separator && !quoted) {
      cells.emplace_back();
    } else if (c != '\r') {
      cells.back() += c;
    }
  }
  for (std::string& cell : cells) cell = std::string(trimmed(cell));
  return cells;
}

bool read_digits(std::string_view text, int base, std::uint64_t& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc() && end == text.data() + text.size();
}

}  // namespace

SweepCsv::SweepCsv(const std::filesystem::path& path) : path_(path), file_(path) {
  if (!file_ || std::filesystem::is_directory(path)) throw platform::file_error("read", path, file_ ? EISDIR : errno);
  if (read_cells()) names_ = cells_;
  for (const auto& [name, place] :
       {std::pair{"seed", &seed_column_}, {"status", &status_column_}, {"hash", &hash_column_}}) {
    if (!column(name))
      refuse(fmt::format("there is no column \"{}\"; a sweep's CSV is UTF-8, and begins with seed,status,attempts,hash",
                         name));
    *place = *column(name);
  }
  advance();
}

void SweepCsv::refuse(const std::string& problem) const {
  throw Error(Status::bad_input,
              fmt::format("{}:{}:1: {}", path_.string(), std::max<std::uint64_t>(line_, 1), problem));
}

void SweepCsv::refuse_cell(std::size_t column, std::string_view wanted) const {
  refuse(fmt::format("{} needs {}, not {}", names_[column], wanted, json_string(cells_[column].substr(0, 40))));
}

std::optional<std::size_t> SweepCsv::column(const std::string& name) const {
  const std::string written = split_csv(csv_cell(name), ',')[0];
  auto found = std::ranges::find(names_, written);
  if (found == names_.end()) found = std::ranges::find(names_, lower_case(written), lower_case);
  return found != names_.end() ? std::optional<std::size_t>(found - names_.begin()) : std::nullopt;
}

bool SweepCsv::read_cells() {
  for (std::string line; std::getline(file_, line);) {
    if (line_++ == 0 && line.starts_with("\ufeff")) line.erase(0, 3);
    if (line.find_first_not_of(" ,;\t\r\"") == std::string::npos) continue;
    if (trimmed(line).find('\r') < trimmed(line).size() - 1)
      refuse("lines must end with LF or CRLF, not with CR alone");
    if (separator_ == 0) separator_ = (line + ',')[(line + ',').find_first_of(",;\t")];
    cells_ = split_csv(line, separator_);
    return true;
  }
  return false;
}

void SweepCsv::advance() {
  if (!read_cells()) return seed_.reset();
  if (cells_.size() != names_.size())
    refuse(fmt::format("this row has {} cells, and the first has {}", cells_.size(), names_.size()));
  std::uint64_t seed = 0;
  if (!read_digits(cells_[seed_column_], 10, seed)) refuse_cell(seed_column_, "a whole number");
  if (seed_ && seed <= *seed_) refuse("the rows must be in the order of their seeds, each once");
  seed_ = seed;

  const auto status = std::ranges::find(kFateNames, lower_case(cells_[status_column_]));
  if (status == kFateNames.end()) refuse_cell(status_column_, fmt::format("one of {}", fmt::join(kFateNames, ", ")));
  fate_ = static_cast<Fate>(status - kFateNames.begin());
  if (fate_ == Fate::ok && (cells_[hash_column_].size() != 16 || !read_digits(cells_[hash_column_], 16, hash_)))
    refuse_cell(hash_column_, "sixteen hex digits, which a spreadsheet keeps only in a column of text");
}

std::optional<double> SweepCsv::number(std::size_t column) const {
  std::string text = cells_[column];
  if (text.empty()) return std::nullopt;
  // A comma in a share is a decimal mark. Other metrics are whole, so there either mark might group thousands.
  const bool share = lower_case(names_[column]).starts_with("share.");
  if (share) std::ranges::replace(text, ',', '.');
  const std::optional<double> value = expression::parse_number(text);
  if (!value || !(share || text.find('.') == std::string::npos || text.ends_with(".0")))
    refuse_cell(column, share ? "a number" : "a whole number, without separators");
  return value;
}

}  // namespace landweave::batch
