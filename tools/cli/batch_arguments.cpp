#include "tools/cli/batch_arguments.hpp"

#include <fmt/format.h>

#include <charconv>
#include <iostream>

namespace landweave::cli {
namespace {

template <class Number>
bool read_whole_text(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

}  // namespace

void BatchArguments::declare(const Command& command) {
  PipelineArguments::declare(command);
  command.option("--jobs", batch.jobs, 1, "How many worker processes; by default one for each core, or MPI rank")
      .option("--timeout", timeout, "SECONDS", "The limit for one seed or chunk; 60 by default, and 0 for none")
      .option("--memory", batch.memory, 1, "The limit for each worker, in MiB; by default its part of the machine's")
      .option("--shard", shard, "I/N", "Do only the Ith of N slices, counted from 1")
      .flag("--merge", batch.merge, "Join the results of shards, and generate nothing")
      .option("SHARDS", parts, "", "With --merge: what the shards were given as -o")
      .flag("--overwrite", batch.overwrite, "Replace the results of another pipeline, seed or build")
      .flag("--json", json, "Print the summary as JSON");
}

int BatchArguments::run(
    const char* items,
    const std::function<BatchResult(const Host&, const Pipeline&, const BatchOptions&)>& work) const {
  BatchOptions options = batch;
  if (!shard.empty())
    std::tie(options.shard.index, options.shard.count) = parse_pair(shard, "/", "--shard", "I/N, as in 1/4");
  if (!timeout.empty()) options.timeout = parse_amount(timeout, "--timeout", "seconds");
  options.parts.assign(parts.begin(), parts.end());
  options.replay = [this](Seed seed, const Failure& failure, const std::optional<Rect>& region) {
    return replay(seed, failure, region);
  };
  const Host plugins_host = host();
  const Pipeline loaded = plugins_host.load(pipeline, settings());
  BatchResult result;
  {
    ProgressDisplay display(items);
    options.progress = std::ref(display);
    result = work(plugins_host, loaded, options);
  }
  if (!result.json.empty()) std::cout << (json ? result.json + "\n" : result.text);
  return result.status;
}

std::pair<std::uint64_t, std::uint64_t> parse_pair(const std::string& text, std::string_view separator,
                                                   const char* option, const char* form) {
  std::pair<std::uint64_t, std::uint64_t> numbers;
  const std::size_t at = text.find(separator);
  if (at == std::string::npos || !read_whole_text(text.substr(0, at), numbers.first) ||
      !read_whole_text(text.substr(at + separator.size()), numbers.second)) {
    throw Error(Status::bad_input,
                fmt::format("{} needs two whole numbers from 0 up, {}, not \"{}\"", option, form, text));
  }
  return numbers;
}

double parse_amount(const std::string& text, const char* option, const char* unit) {
  double amount = 0;
  if (!read_whole_text(text, amount) || !(amount >= 0))
    throw Error(Status::bad_input, fmt::format("{} needs a number of {} from 0 up, not \"{}\"", option, unit, text));
  return amount;
}

}  // namespace landweave::cli
