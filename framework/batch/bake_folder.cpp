#include "framework/batch/bake_folder.hpp"

#include "framework/batch/miniature.hpp"
#include "framework/formats/format.hpp"

namespace landweave::batch {
namespace fs = std::filesystem;
namespace {

constexpr const char* kManifest = "manifest.json";
constexpr const char* kOverview = "overview.png";
constexpr const char* kTiledWorld = "map.world";
constexpr const char* kProgress = "progress";

/// The text between `key` and the next quote, in a file that we wrote.
std::string quoted_after(const std::string& text, std::string_view key) {
  const std::size_t at = text.find(key);
  return at == std::string::npos ? "" : text.substr(at + key.size(), text.find('"', at + key.size()) - at - key.size());
}

std::vector<fs::path> journals_in(const fs::path& folder) {
  std::vector<fs::path> journals;
  std::error_code ignored;
  for (const fs::path& path : fs::directory_iterator(folder / kProgress, ignored)) {
    if (path.extension() == ".bake") journals.push_back(path);
  }
  return journals;
}

void remove_journals(const fs::path& folder) {
  for (const fs::path& journal : journals_in(folder)) fs::remove(journal);
  std::error_code ignored;
  platform::AtomicFile::remove_leftovers(folder / kProgress);
  fs::remove(folder / kProgress, ignored);
}

bool says_complete(const fs::path& folder) {
  return head_of(folder / kManifest).find(R"("complete": true)") != std::string::npos;
}

bool is_chunk(const fs::path& path) { return path.filename().string().starts_with("chunk_"); }

void copy_whole(const fs::path& from, const fs::path& to) {
  std::ifstream source(from, std::ios::binary);
  if (!source) throw platform::file_error("read", from, errno);
  platform::AtomicFile copy(to);
  if (fs::file_size(from) > 0) copy.stream() << source.rdbuf();
  copy.commit();
}

}  // namespace

std::vector<Heading> BakeFolder::claims_on(const fs::path& folder) {
  std::vector<Heading> claims;
  if (const std::string head = head_of(folder / kManifest); !head.empty()) {
    claims.push_back({quoted_after(head, R"("identity": ")"),
                      {},
                      std::strtoull(quoted_after(head, R"("seed": ")").c_str(), nullptr, 10)});
  }
  for (const fs::path& journal : journals_in(folder)) {
    if (const std::optional<Heading> heading = JournalReader(journal).heading()) claims.push_back(*heading);
  }
  return claims;
}

void BakeFolder::claim(bool overwrite) const {
  const std::vector<Heading> claims = claims_on(path_);
  const bool foreign = claims.empty() ? std::any_of(fs::directory_iterator(path_), {}, is_chunk)
                                      : std::any_of(claims.begin(), claims.end(),
                                                    [&](const Heading& other) { return other.identity != identity_; });
  if (!foreign) return;
  if (!overwrite) throw foreign_results(path_);
  for (const char* name : {kManifest, kOverview, kTiledWorld}) fs::remove(path_ / name);
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
    if (entry.is_regular_file() && is_chunk(entry)) fs::remove(entry);
  }
  remove_journals(path_);
}

bool BakeFolder::complete() const {
  if (!says_complete(path_)) return false;
  for (std::uint64_t item = 0; item < chunks_.count(); ++item) {
    if (!fs::exists(path_ / chunks_.file(item))) return false;
  }
  if (!fs::exists(path_ / kOverview) || (chunks_.tiled() && !fs::exists(path_ / kTiledWorld))) return false;
  // A run that was killed just after its manifest leaves these.
  remove_journals(path_);
  return true;
}

void BakeFolder::withdraw_manifest() const {
  if (says_complete(path_)) fs::remove(path_ / kManifest);
}

void BakeFolder::drop_if_empty(const fs::path& journal) const {
  if (JournalReader(journal).next()) return;
  std::error_code ignored;
  fs::remove(journal, ignored);
  fs::remove(path_ / kProgress, ignored);
}

fs::path BakeFolder::journal_for(const Unit& slice) const {
  fs::create_directory(path_ / kProgress);
  return path_ / kProgress / fmt::format("{}-{}.bake", slice.first, slice.end());
}

bool BakeFolder::bears_out(std::uint64_t item, const ChunkRecord& record) const {
  std::error_code ignored;
  return record.verdict.fate != Fate::ok || fs::file_size(path_ / chunks_.file(item), ignored) == record.bytes;
}

void BakeFolder::take_from(const fs::path& other) const {
  if (fs::equivalent(other, path_)) return;
  // Journals go first: they claim the folder, and count only where their files bear them out.
  for (const fs::path& journal : journals_in(other)) {
    if (const std::optional<Heading> heading = JournalReader(journal).heading())
      copy_whole(journal, journal_for(heading->slice));
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(other)) {
    const fs::path name = entry.path().filename();
    if (entry.is_regular_file() && name != kManifest && name.extension() != ".part") copy_whole(entry, path_ / name);
  }
}

void BakeFolder::write_tiled_world() const {
  const std::string head = head_of(path_ / chunks_.file(0));
  const auto pixels = [&](std::string_view key) -> Coord {
    const std::string start = chunks_.format == "tmx" ? fmt::format(" {}=\"", key) : fmt::format("\"{}\": ", key);
    return std::max(1, std::atoi(quoted_after(head, start).c_str()));
  };
  const Coord width = pixels("tilewidth");
  const Coord height = pixels("tileheight");
  // Tiled's pixels are 32-bit, so those of a distant region count from its corner.
  const Coord most = INT32_MAX / std::max(width, height);
  const Point origin =
      Rect(-most, -most, 2 * most, 2 * most).covers(chunks_.region) ? Point{0, 0} : chunks_.region.origin();
  platform::AtomicFile file(path_ / kTiledWorld);
  {
    TextWriter out(file.stream());
    out.put(R"({"type": "world", "onlyShowAdjacentMaps": )");
    out.print("{}, \"maps\": [", chunks_.count() > 256);
    for (std::uint64_t item = 0; item < chunks_.count(); ++item) {
      const Rect rect = chunks_.rect(item);
      out.print("{}\n{{\"fileName\": \"{}\", \"x\": {}, \"y\": {}, \"width\": {}, \"height\": {}}}",
                item > 0 ? "," : "", chunks_.file(item), (rect.x - origin.x) * width, (rect.y - origin.y) * height,
                rect.width * width, rect.height * height);
    }
    out.put("]}\n");
  }
  file.commit();
}

std::vector<Unit> BakeFolder::publish(const std::string& pipeline, Failures& failures) const {
  const std::vector<fs::path> journals = journals_in(path_);
  Miniature overview(chunks_.region, Chunks::kOverviewSide);
  std::vector<Unit> gaps = read_together(journals, chunks_.count(), [&](std::uint64_t item, std::string_view bytes) {
    const ChunkRecord record(bytes);
    if (!bears_out(item, record)) return false;
    if (record.verdict.fate == Fate::ok) return overview.paste(chunks_.rect(item), record.pixels), true;
    failures.add(
        item, record.verdict,
        {fmt::format("{},{}", chunks_.index(item).x, chunks_.index(item).y), chunks_.seed, chunks_.rect(item)});
    return true;
  });
  const bool whole = gaps.empty() && failures.count() == 0;
  if (gaps.empty()) {
    platform::AtomicFile::remove_leftovers(path_);
    platform::AtomicFile picture(path_ / kOverview);
    overview.write_png(picture.stream());
    picture.commit();
  }
  if (whole && chunks_.tiled()) write_tiled_world();

  platform::AtomicFile manifest(path_ / kManifest);
  {
    TextWriter out(manifest.stream());
    const Rect& region = chunks_.region;
    out.print(R"({{"landweave": 1, "identity": "{}", "seed": "{}", "complete": {}, "pipeline": {}, )"
              R"("region": [{}, {}, {}, {}], "chunk": {}, "format": "{}", )",
              identity_, chunks_.seed.value(), whole, json_string(pipeline), region.x, region.y, region.width,
              region.height, chunks_.side, chunks_.format);
    if (gaps.empty())
      out.print(R"("overview": {{"file": "{}", "cells_per_pixel": {}}}, )", kOverview, overview.cells_per_pixel());
    out.put(R"("chunks": [)");
    const char* separator = "";
    read_together(journals, chunks_.count(), [&](std::uint64_t item, std::string_view bytes) {
      const ChunkRecord record(bytes);
      if (!bears_out(item, record)) return false;
      const Rect rect = chunks_.rect(item);
      out.print("{}\n{{\"x\": {}, \"y\": {}, \"origin\": [{}, {}], \"size\": [{}, {}], \"status\": \"{}\"",
                std::exchange(separator, ","), chunks_.index(item).x, chunks_.index(item).y, rect.x, rect.y, rect.width,
                rect.height, name_of(record.verdict.fate));
      if (record.verdict.fate == Fate::ok)
        out.print(R"(, "file": "{}", "hash": "{}")", chunks_.file(item), record.hash);
      out.put("}");
      return true;
    });
    out.put("]}\n");
  }
  manifest.commit();
  if (whole) remove_journals(path_);
  return gaps;
}

}  // namespace landweave::batch
