#include "framework/batch/rows.hpp"

#include <fmt/format.h>

#include <charconv>

#include "framework/batch/journal.hpp"
#include "framework/expression/parser.hpp"
#include "framework/formats/format.hpp"

namespace landweave::batch {
namespace {

using expression::Op;

/// Counting one tile at a time vectorises, and so beats a histogram up to about this many.
constexpr std::size_t kFewTiles = 24;

void count_tiles(std::span<const Tile> cells, std::span<std::int64_t> counts) {
  if (counts.size() > kFewTiles) {
    for (const Tile tile : cells) ++counts[std::min<std::size_t>(tile, counts.size() - 1)];
    return;
  }
  constexpr std::size_t kRun = 240;  // Whole vectors, and too few to overflow a byte.
  counts.back() = std::ssize(cells);
  for (std::size_t kind = 0; kind + 1 < counts.size(); ++kind) {
    const auto tile = static_cast<Tile>(kind);
    std::size_t at = 0;
    for (; at + kRun <= cells.size(); at += kRun) {
      std::uint8_t found = 0;
      for (std::size_t i = 0; i < kRun; ++i) found += cells[at + i] == tile ? 1 : 0;
      counts[kind] += found;
    }
    counts[kind] += std::count(cells.begin() + static_cast<std::ptrdiff_t>(at), cells.end(), tile);
    counts.back() -= counts[kind];
  }
}

Names column_names(const std::vector<Column>& columns) {
  Names names;
  for (const Column& column : columns) names.push_back(column.name);
  return names;
}

std::string unknown_column(std::string_view name, const Names& names) {
  return fmt::format("there is no metric \"{}\"{}", name, suggest(name, names));
}

class ColumnVocabulary : public expression::Vocabulary {
 public:
  explicit ColumnVocabulary(const std::vector<Column>& columns) : names_(column_names(columns)) {
    names_.insert(names_.end(), {"attempts", "seed"});
  }
  std::optional<Variable> variable(std::string_view name) const override {
    const auto found = std::find(names_.begin(), names_.end(), name);
    if (found == names_.end()) return std::nullopt;
    return Variable{Op::metric, static_cast<int>(found - names_.begin())};
  }
  std::string unknown_variable(std::string_view name) const override { return unknown_column(name, names_); }

 private:
  Names names_;
};

}  // namespace

void Column::print(std::int64_t value, std::string& to) const {
  std::array<char, 24> digits{};
  // With a leading 1, a share keeps its zeros: 1012500 becomes 0.012500.
  char* end = std::to_chars(digits.data(), digits.data() + digits.size(), share ? kShareScale + value : value).ptr;
  if (share) (to += static_cast<char>(digits[0] - 1)) += '.';
  to.append(digits.data() + (share ? 1 : 0), end);
}

std::string Column::text(std::int64_t value) const {
  std::string digits;
  print(value, digits);
  return digits;
}

std::string Column::brief(std::int64_t value) const { return share ? fmt::format("{:.3f}", real(value)) : text(value); }

std::vector<Column> columns_of(const Pipeline& pipeline) {
  std::vector<Column> columns;
  for (const std::string& name : pipeline.metrics()) columns.push_back({name});
  for (const TileKind& tile : pipeline.legend().tiles) columns.push_back({"share." + tile.name, true});
  return columns;
}

std::size_t column_named(const std::vector<Column>& columns, const std::string& name) {
  const Names names = column_names(columns);
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) throw Error(Status::bad_input, unknown_column(name, names));
  return static_cast<std::size_t>(found - names.begin());
}

SweepJob::SweepJob(const Pipeline& pipeline, std::uint64_t first_seed)
    : pipeline_(pipeline), first_seed_(first_seed), metrics_(pipeline.metrics()) {}

void SweepJob::perform(std::uint64_t item, Observer& observer, Packer& record) {
  const auto [world, report] = pipeline_.generate({.seed = first_seed_ + item, .threads = 1, .observer = &observer});
  const std::string hex = world.hash();
  std::uint64_t hash = 0;
  std::from_chars(hex.data(), hex.data() + hex.size(), hash, 16);
  record.number(hash).integer(report.attempts);

  auto reported = report.metrics.begin();
  for (const std::string& name : metrics_)
    record.integer(reported != report.metrics.end() && reported->name == name ? (reported++)->value : kAbsent);

  std::vector<std::int64_t> counts(world.legend().tiles.size());
  const Layer* tiles = world.layers().empty() ? nullptr : &main_layer(world, {});
  const bool tiled = tiles != nullptr && tiles->type() == LayerType::tiles && !counts.empty();
  if (tiled) count_tiles({reinterpret_cast<const Tile*>(tiles->bytes().data()), tiles->bytes().size()}, counts);
  const Coord cells = world.area().area();
  for (const std::int64_t count : counts)
    record.integer(tiled ? (count * Column::kShareScale + cells / 2) / cells : kAbsent);
}

void Rows::each(const std::function<void(const Row&)>& visit) const {
  JournalReader reader(journal);
  Row row;
  row.values.resize(columns.size());
  while (const auto record = reader.next()) {
    Unpacker from{*record};
    row.item = reader.item() - 1;
    row.seed = first_seed + row.item;
    row.verdict = Verdict::unpack(from);
    row.hash = row.valid() ? from.number() : 0;
    row.attempts = row.valid() ? from.integer() : row.verdict.failure.attempts;
    for (std::int64_t& value : row.values) value = row.valid() ? from.integer() : kAbsent;
    visit(row);
  }
  if (!reader.heading() || reader.item() != reader.heading()->slice.end())
    throw Error(Status::fault, fmt::format("\"{}\" was damaged while the sweep ran", journal.string()));
}

RowFilter::RowFilter(const std::string& condition, const std::vector<Column>& columns) {
  if (condition.empty()) return;
  expression::Program parsed;
  try {
    parsed = expression::parse(condition, expression::Wanted::condition, ColumnVocabulary(columns));
  } catch (const expression::SyntaxError& error) {
    throw Error(Status::bad_input,
                fmt::format("--where: {}\n  {}\n  {:>{}}", error.what(), condition, "^", error.offset + 1));
  }
  // The same code, with a division after each load of a share.
  std::vector<int> moved;
  for (expression::Instruction instruction : parsed.code()) {
    for (int i = 0; i < operand_count(instruction.op); ++i) instruction.operands[i] = moved[instruction.operands[i]];
    int value = program_.add(instruction);
    if (instruction.op == Op::metric && instruction.input < std::ssize(columns) && columns[instruction.input].share)
      value = program_.add({.op = Op::divide, .operands = {value, program_.add({.constant = Column::kShareScale})}});
    moved.push_back(value);
  }
  program_.finish(moved.back());
  scratch_.resize(expression::scratch_bytes(program_) + LW_ROW_SLACK);
}

bool RowFilter::matches(const Row& row) {
  if (!active()) return true;
  if (!row.valid()) return false;
  inputs_ = row.values;
  inputs_.insert(inputs_.end(), {row.attempts, static_cast<std::int64_t>(row.seed)});
  for (const expression::Instruction& instruction : program_.code()) {
    if (instruction.op == Op::metric && inputs_[instruction.input] == kAbsent) return false;
  }
  std::byte* aligned = scratch_.data() + (0 - reinterpret_cast<std::uintptr_t>(scratch_.data())) % LW_ROW_SLACK;
  const Point anywhere{};
  double truth = 0;
  expression::sample(program_, {{}, inputs_, aligned}, {&anywhere, 1}, &truth);
  return truth != 0;
}

}  // namespace landweave::batch
