#include "tests/harness/harness.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>

#include "landweave/random.hpp"

namespace landweave::testing {
namespace {

/// A hash for each feature, sorted, so that their order does not matter.
std::vector<std::uint64_t> feature_hashes(const Layer& layer) {
  std::vector<std::uint64_t> hashes;
  for (const lw_feature* const& feature : layer.features().raw()) {
    hashes.push_back(Layer("", {&feature, 1}, nullptr).hash());
  }
  std::sort(hashes.begin(), hashes.end());
  return hashes;
}

bool same_cells(const World& whole, const World& part, const Layer& layer) {
  const Rect area = part.area();
  const Coord size = layer.type() == LayerType::tiles ? 1 : 4;
  for (Coord y = area.y; y < area.bottom(); ++y) {
    const Coord start = (y - whole.area().y) * whole.area().width + area.x - whole.area().x;
    const auto ours = layer.bytes().subspan((y - area.y) * area.width * size, area.width * size);
    if (!std::equal(ours.begin(), ours.end(), &whole.layer(layer.name()).bytes()[start * size])) return false;
  }
  return true;
}

}  // namespace

const Host& host() {
  static const Host shared;
  return shared;
}

Pipeline load(const std::string& yaml, const Settings& settings) {
  return host().load_text(yaml + "\nlandweave: 1\n", settings);
}

World generate(const std::string& yaml, Seed seed) { return load(yaml).generate({.seed = seed}).world; }

std::string error_of(const std::string& yaml, Status expected) {
  try {
    generate(yaml);
  } catch (const Error& error) {
    EXPECT_EQ(error.status(), expected) << error.what();
    return error.what();
  }
  ADD_FAILURE() << "no error from:\n" << yaml;
  return {};
}

std::string drawn(const Rows& rows) {
  std::string yaml = "size: [" + std::to_string(rows[0].size()) + ", " + std::to_string(rows.size()) + R"(]
tiles:
  wall: {glyph: "#", walkable: false}
  floor: {glyph: "."}
  water: {glyph: "~", walkable: false}
  sand: {glyph: ":"}
  grass: {glyph: ","}
  dirt: {glyph: "%"}
  stone: {glyph: "^"}
passes:
  - id: drawing
    use: stamp
    with:
      map: |
)";
  for (const std::string& row : rows) yaml += "        " + row + "\n";
  return yaml;
}

Rows glyphs(const World& world, const std::string& layer) {
  Rows rows;
  for (Coord y = world.area().y; y < world.area().bottom(); ++y) {
    rows.emplace_back();
    for (const Tile tile : world.layer(layer).tiles().row(y)) rows.back() += world.legend().tiles.at(tile).glyph;
  }
  return rows;
}

void at_each_simd_level(const std::function<void()>& check) {
  for (const char* level : {"scalar", "sse4", "avx2", "avx512"}) {
    SCOPED_TRACE(level);
    limit_simd(level);
    check();
  }
}

void expect_repeatable(const Pipeline& pipeline, const Request& request) {
  const auto outcome = [&](int threads, int tile, const Cache* cache = nullptr) {
    Request varied = request;
    varied.threads = threads;
    varied.tile = tile;
    varied.cache = cache;
    const Result result = pipeline.generate(varied);
    std::string text = result.world.hash();
    for (const auto& metric : result.report.metrics) text += " " + metric.name + "=" + std::to_string(metric.value);
    return text;
  };
  const std::string expected = outcome(1, 0);
  at_each_simd_level([&] { EXPECT_EQ(outcome(1, 0), expected); });
  EXPECT_EQ(outcome(2, 64), expected);
  EXPECT_EQ(outcome(8, 37), expected);
  EXPECT_EQ(outcome(1, 13), expected);
  // With a cache, no pass is fused with another or works in its memory.
  const Cache cache(1 << 24);
  EXPECT_EQ(outcome(1, 0, &cache), expected);
}

void expect_seamless(const Pipeline& pipeline, Seed seed, const Rect& region, Coord chunk) {
  const World whole = pipeline.generate({.seed = seed, .region = region}).world;
  std::vector<Rect> chunks;
  region.squares(chunk).each([&](Point index) { chunks.push_back(Rect::square(index, chunk).clipped(region)); });
  Random(seed.value()).shuffle(chunks);

  std::map<std::string, std::vector<std::uint64_t>> stitched;
  for (const Rect& rect : chunks) {
    const World part = pipeline.generate({.seed = seed, .region = rect}).world;
    for (const Layer& layer : part.layers()) {
      if (layer.type() == LayerType::features) {
        for (const std::uint64_t hash : feature_hashes(layer)) stitched[layer.name()].push_back(hash);
      } else {
        ASSERT_TRUE(same_cells(whole, part, layer)) << layer.name() << " differs at " << rect.x << ", " << rect.y;
      }
    }
  }
  for (auto& [name, hashes] : stitched) std::sort(hashes.begin(), hashes.end());
  for (const Layer& layer : whole.layers()) {
    if (layer.type() != LayerType::features) continue;
    EXPECT_EQ(stitched[layer.name()], feature_hashes(layer)) << layer.name();
  }
}

int seed_count(int full) {
#ifdef __SANITIZE_ADDRESS__
  return std::max(1, full / 20);
#else
  return full;
#endif
}

std::filesystem::path source_dir() { return SOURCE_DIR; }
std::filesystem::path binary_dir() { return BINARY_DIR; }

std::string read_file(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

Folder::Folder() {
  std::string name = std::filesystem::temp_directory_path() / "landweave-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path Folder::write(const std::string& name, const std::string& bytes) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  return path_ / name;
}

Outcome shell(const Folder& folder, const std::string& command) {
  const Folder captured;
  std::ostringstream line;
  line << "cd " << folder.path() << " && PATH=" << binary_dir() / "bin"
       << ":$PATH bash " << captured.write("command", command) << " >" << captured.path() / "out"
       << " 2>" << captured.path() / "err";
  const int status = std::system(line.str().c_str());
  return {WEXITSTATUS(status), read_file(captured.path() / "out"), read_file(captured.path() / "err")};
}

}  // namespace landweave::testing
