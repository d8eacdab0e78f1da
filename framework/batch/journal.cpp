#include "framework/batch/journal.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <sstream>

namespace landweave::batch {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kJournalMark = "landweave-journal-1";
constexpr std::uint32_t kLongestRecord = 64 << 20;

struct Frame {
  std::uint32_t size = 0, check = 0;
};

std::uint32_t checksum(std::uint64_t item, std::string_view record) {
  return static_cast<std::uint32_t>(XXH3_64bits_withSeed(record.data(), record.size(), item));
}

}  // namespace

void frame(std::uint64_t item, std::string_view record, std::string& to) {
  const Frame front{static_cast<std::uint32_t>(record.size()), checksum(item, record)};
  to.append(reinterpret_cast<const char*>(&front), sizeof(front)).append(record);
}

std::string_view unframe(std::string_view& framed) {
  Unpacker from{framed};
  std::uint32_t size = 0;
  std::memcpy(&size, from.take(sizeof(Frame)).data(), sizeof(size));
  const std::string_view record = from.take(size);
  framed = from.rest;
  return record;
}

JournalReader::JournalReader(const fs::path& path) : file_(path, std::ios::binary) {
  std::array<char, 256> line{};
  if (!file_.getline(line.data(), line.size()).good()) return;
  offset_ = static_cast<std::uint64_t>(file_.gcount());
  std::istringstream words(line.data());
  std::string mark;
  Heading heading;
  words >> mark >> heading.identity >> heading.slice.first >> heading.slice.count >> heading.seed;
  if (!words || mark != kJournalMark) return;
  item_ = heading.slice.first;
  heading_ = std::move(heading);
}

std::optional<std::string_view> JournalReader::next() {
  Frame front;
  if (!heading_ || item_ == heading_->slice.end()) return std::nullopt;
  if (!file_.read(reinterpret_cast<char*>(&front), sizeof(front)) || front.size > kLongestRecord) return std::nullopt;
  record_.resize(front.size);
  if (!file_.read(record_.data(), front.size) || checksum(item_, record_) != front.check) return std::nullopt;
  ++item_;
  offset_ += sizeof(front) + front.size;
  return record_;
}

Journal::Journal(const fs::path& path, const Heading& heading, const RecordTest& sound)
    : file_(path), missing_(heading.slice) {
  JournalReader old(file_.path());
  if (!old.heading() || old.heading()->identity != heading.identity || old.heading()->slice != heading.slice) {
    file_.truncate(0);
    file_.append(fmt::format("{} {} {} {} {}\n", kJournalMark, heading.identity, heading.slice.first,
                             heading.slice.count, heading.seed));
    return;
  }
  std::uint64_t kept = old.offset();
  for (auto record = old.next(); record && sound(missing_.first, *record); record = old.next()) {
    missing_ = {missing_.first + 1, missing_.count - 1};
    kept = old.offset();
  }
  file_.truncate(kept);
}

std::vector<Unit> read_together(std::vector<fs::path> journals, std::uint64_t items, const RecordTest& take) {
  std::vector<std::pair<std::uint64_t, fs::path>> ordered;
  ordered.reserve(journals.size());
  for (fs::path& path : journals) {
    const std::uint64_t first = JournalReader(path).item();
    ordered.emplace_back(first, std::move(path));
  }
  std::sort(ordered.begin(), ordered.end());
  std::vector<Unit> gaps;
  std::uint64_t wanted = 0;
  for (const auto& [first, path] : ordered) {
    JournalReader journal(path);
    while (const auto record = journal.next()) {
      const std::uint64_t item = journal.item() - 1;
      if (item < wanted || item >= items) continue;
      if (!take(item, *record)) break;
      if (item > wanted) gaps.push_back({wanted, item - wanted});
      wanted = item + 1;
    }
  }
  if (wanted < items) gaps.push_back({wanted, items - wanted});
  return gaps;
}

Error foreign_results(const fs::path& path) {
  return {Status::bad_input,
          fmt::format("\"{}\" holds results of another pipeline, other seeds or settings, or another build of the "
                      "plugins; write somewhere else, or replace them with --overwrite",
                      path.string())};
}

std::string head_of(const fs::path& path) {
  if (!fs::is_regular_file(path)) return {};
  std::string head(2048, '\0');
  std::ifstream file(path, std::ios::binary);
  head.resize(static_cast<std::size_t>(file.read(head.data(), std::ssize(head)).gcount()));
  return head;
}

}  // namespace landweave::batch
