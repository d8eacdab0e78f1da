#include <deque>

#include "framework/batch/coordinator.hpp"
#include "framework/batch/gallery.hpp"
#include "framework/batch/journal.hpp"
#include "framework/formats/format.hpp"
#include "framework/world/suggest.hpp"

namespace landweave::batch {
namespace fs = std::filesystem;
namespace {

constexpr std::uint64_t kMostSeeds = std::uint64_t{1} << 40;
constexpr std::string_view kSweepMark = "landweave-sweep-";
constexpr std::string_view kCsvStart = "seed,status,attempts,hash";

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }
fs::path journal_of(const fs::path& output) {
  return extension_of(output) == ".sweep" ? output : fs::path(output) += ".sweep";
}

/// A CSV has no place for its identity, so the journal goes beside the first of those, if there is one.
fs::path journal_for(const std::vector<fs::path>& outputs) {
  const auto csv =
      std::find_if(outputs.begin(), outputs.end(), [](const fs::path& path) { return extension_of(path) == ".csv"; });
  return outputs.empty() ? fs::path() : journal_of(csv != outputs.end() ? *csv : outputs[0]);
}

/// What a report says of where it came from.
std::string stamp_of(const Heading& heading) {
  return fmt::format("{}{}-{}-{}.", kSweepMark, heading.identity, heading.slice.first, heading.slice.count);
}

void check_request(const SweepOptions& options, const std::vector<Column>& columns) {
  if (options.last < options.first || options.last - options.first >= kMostSeeds) {
    throw Error(Status::bad_input, fmt::format("the seeds {}..{} must run upwards, and be no more than 2^40",
                                               options.first, options.last));
  }
  for (const fs::path& output : options.outputs) {
    const std::string extension = extension_of(output);
    if (extension != ".csv" && extension != ".json" && extension != ".html")
      throw Error(Status::bad_input,
                  fmt::format("a sweep writes .csv, .json or .html, and so not \"{}\"", output.string()));
    if (fs::is_directory(output)) throw platform::file_error("write", output, EISDIR);
    if (!fs::is_directory(fs::absolute(output).parent_path())) throw platform::file_error("write", output, ENOENT);
  }
  if (!options.plot.empty() && options.plot.size() != 2)
    throw Error(Status::bad_input, "--plot needs two metrics, as X,Y");
  for (const std::string& name : options.plot) column_named(columns, name);
  if (options.tolerance && options.compare.empty()) throw Error(Status::bad_input, "--tolerance needs --compare");
}

void refuse_foreign_outputs(const std::vector<fs::path>& outputs, const Heading& heading) {
  const fs::path journal = journal_for(outputs);
  JournalReader old(journal);
  const bool ours = old.heading() && stamp_of(*old.heading()) == stamp_of(heading);
  for (const fs::path& output : outputs) {
    const std::string head = head_of(output);
    const bool stamped = head.find(kSweepMark) != std::string::npos;
    if (head.starts_with(kCsvStart) ? !ours : stamped && head.find(stamp_of(heading)) == std::string::npos)
      throw foreign_results(output);
  }
  if (ours || !old.heading()) return;
  // A whole journal whose report is gone was thrown away with it. One that is not whole waits to be resumed.
  while (old.next()) continue;
  if (old.item() > old.heading()->slice.first && old.item() < old.heading()->slice.end())
    throw foreign_results(journal);
}

void merge_shards(const BatchOptions& batch, const Heading& heading, const Journal& journal) {
  std::vector<fs::path> journals;
  for (const fs::path& part : batch.parts) {
    const std::optional<Heading> theirs = JournalReader(journals.emplace_back(journal_of(part))).heading();
    if (!theirs) {
      throw Error(
          Status::bad_input,
          fmt::format(
              "\"{}\" is missing or is not a sweep's journal; a shard writes it beside its CSV, and a merge needs it",
              journals.back().string()));
    }
    if (theirs->identity != heading.identity) {
      throw Error(Status::bad_input, fmt::format("\"{}\" is not a shard of this sweep: it has another pipeline, other "
                                                 "seeds or settings, or another build of the plugins",
                                                 part.string()));
    }
  }
  const std::vector<Unit> gaps =
      read_together(journals, heading.slice.count, [](std::uint64_t, std::string_view) { return true; });
  if (!gaps.empty()) {
    throw Error(Status::bad_input, fmt::format("no shard that was given has the seeds {}..{}; add it, or let it finish",
                                               heading.seed + gaps[0].first, heading.seed + gaps[0].end() - 1));
  }
  std::string framed;
  read_together(journals, heading.slice.count, [&](std::uint64_t item, std::string_view record) {
    if (item >= journal.missing().first) frame(item, record, framed);
    if (framed.size() >= 1 << 16) journal.append(std::exchange(framed, {}));
    return true;
  });
  journal.append(framed);
}

void write_csv_rows(const Rows& rows, RowFilter& filter, TextWriter& out) {
  out.put(kCsvStart);
  for (const Column& column : rows.columns) out.print(",{}", csv_cell(column.name));
  std::string line;
  rows.each([&](const Row& row) {
    if (!filter.matches(row)) return;
    out.print("\n{},{},{},", row.seed, name_of(row.verdict.fate), row.attempts);
    if (row.valid()) out.print("{:016x}", row.hash);
    line.clear();
    for (std::size_t i = 0; i < row.values.size(); ++i) {
      line += ',';
      if (row.values[i] != kAbsent) rows.columns[i].print(row.values[i], line);
    }
    out.put(line);
  });
  out.put("\n");
}

void write_json_rows(const Summary& summary, const std::string& stamp, RowFilter& filter, TextWriter& out) {
  const std::vector<Column>& columns = summary.rows.columns;
  out.print(R"({{"landweave": 1, "sweep": "{}", {}, "rows": [)", stamp, summary.json());
  const char* separator = "";
  summary.rows.each([&](const Row& row) {
    if (!filter.matches(row)) return;
    out.print("{}\n{{\"seed\": \"{}\", \"status\": \"{}\", \"attempts\": {}", std::exchange(separator, ","), row.seed,
              name_of(row.verdict.fate), row.attempts);
    if (!row.valid()) {
      const Failure& failure = row.verdict.failure;
      return out.print(R"(, "pass": {}, "blamed": {}, "message": {}}})", json_string(failure.pass),
                       json_string(failure.blamed), json_string(failure.message));
    }
    out.print(R"(, "hash": "{:016x}", "metrics": {{)", row.hash);
    const char* comma = "";
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (row.values[i] != kAbsent)
        out.print("{}{}: {}", std::exchange(comma, ", "), json_string(columns[i].name), columns[i].text(row.values[i]));
    }
    out.put("}}");
  });
  out.put("]}\n");
}

BatchResult result_of(const Summary& summary, const Effort& effort) {
  BatchResult result{0, summary.count, summary.failures.count(), summary.text(), {}};
  if (result.failed > 0 || (summary.comparison && !summary.comparison->passed()))
    result.status = static_cast<int>(Status::no_valid_world);
  Names words;
  Names entries;
  for (const Lap& lap : effort.slowest) {
    const double ms = static_cast<double>(lap.nanoseconds) / 1e6;
    words.push_back(fmt::format("{} ({:.2f} ms)", summary.rows.first_seed + lap.item, ms));
    entries.push_back(fmt::format(R"({{"seed": "{}", "ms": {}}})", summary.rows.first_seed + lap.item, ms));
  }
  if (!words.empty()) {
    result.text += fmt::format("\n{} in {:.2f} s; the slowest: {}\n", counted(effort.items, "seed"), effort.seconds,
                               fmt::join(words, ", "));
  }
  result.json = fmt::format(R"({{{}{}, "slowest": [{}]}})", summary.json(), effort.json(), fmt::join(entries, ", "));
  return result;
}

BatchResult lead_sweep(const Pipeline& pipeline, SweepJob& job, const std::string& identity,
                       const SweepOptions& options, const BatchOptions& batch, Ranks& ranks) {
  Rows rows{{}, options.first, columns_of(pipeline)};
  check_request(options, rows.columns);
  RowFilter filter(options.where, rows.columns);
  std::optional<Comparison> comparison;
  if (!options.compare.empty()) comparison.emplace(options.compare, rows.columns, options.tolerance);
  const Limits limits(batch);
  const Heading heading{identity, slice_of(options.last - options.first + 1, batch), options.first};
  if (!batch.overwrite) refuse_foreign_outputs(options.outputs, heading);
  for (const fs::path& part : batch.parts) {
    std::error_code ignored;
    if (fs::equivalent(journal_of(part), journal_for(options.outputs), ignored))
      throw Error(Status::bad_input,
                  fmt::format("\"{}\" cannot be both a shard and the result of the merge", part.string()));
  }

  const Journal journal(journal_for(options.outputs), heading, [&](std::uint64_t, std::string_view record) {
    Unpacker from{record};
    return batch.merge || limits.would_repeat(Verdict::unpack(from));
  });
  rows.journal = journal.path();
  if (batch.merge) merge_shards(batch, heading, journal);
  const Effort effort = coordinate(job, heading.slice, batch.merge ? Unit{} : journal.missing(), batch, ranks,
                                   [&](std::string_view framed) { journal.append(framed); });

  const Summary summary(pipeline, rows, options, batch, filter, comparison);
  std::deque<platform::AtomicFile> files;
  for (const fs::path& output : options.outputs)
    platform::AtomicFile::remove_leftovers(output.parent_path(), output.filename());
  for (const fs::path& output : options.outputs) {
    TextWriter out(files.emplace_back(output).stream());
    const std::string extension = extension_of(output);
    if (extension == ".csv") write_csv_rows(rows, filter, out);
    if (extension == ".json") write_json_rows(summary, stamp_of(heading), filter, out);
    if (extension == ".html")
      out.put(html_report(summary, draw_gallery(pipeline, summary, batch, ranks), stamp_of(heading)));
    report_progress(batch, {});
  }
  for (platform::AtomicFile& file : files) file.close();
  for (platform::AtomicFile& file : files) file.commit();
  return result_of(summary, effort);
}

}  // namespace
}  // namespace landweave::batch

namespace landweave {

BatchResult sweep(const Host& host, const Pipeline& pipeline, const SweepOptions& options, const BatchOptions& batch) {
  const std::string identity =
      batch::identity_of(host, pipeline, fmt::format("sweep {} {}", options.first, options.last));
  batch::SweepJob job(pipeline, options.first);
  batch::Ranks ranks(identity);
  if (!ranks.leads()) return ranks.serve(job, batch), BatchResult{};
  try {
    return batch::lead_sweep(pipeline, job, identity, options, batch, ranks);
  } catch (const Error& error) {
    throw options.outputs.empty() ? Error(error) : batch::resumable(error);
  }
}

}  // namespace landweave
