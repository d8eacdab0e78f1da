#include "tests/fuzz/readers.hpp"

#include <cmath>

#include "tests/formats/samples.hpp"

namespace landweave::testing {
namespace {

using Samples = std::vector<std::string>;

const std::string kFuzzedHead = R"(landweave: 1
size: [6, 5]
tiles: {water: {glyph: "~", walkable: false}, sand: {glyph: "."}, grass: {glyph: ","}, wall: {glyph: "#", walkable: false},
        floor: {glyph: "\u2591"}, dirt: {}, stone: {}}
)";

/// Holds the files that an input may name.
const Folder& scratch() {
  static const Folder folder;
  [[maybe_unused]] static const bool filled = [] {
    std::filesystem::copy(source_dir() / "pipelines/tilesets", folder.path());
    folder.write("chest.tx", R"(<template><object type="chest" width="16" height="16"><ellipse/></object></template>)");
    folder.write("part.yaml", "params: {n: 1}\npasses: [{use: smoothing, with: {iterations: $n}}]");
    return true;
  }();
  return folder;
}

Pipeline load_in_scratch(const std::string& yaml, const Settings& settings = {}) {
  return host().load_text(yaml, settings, scratch().path() / "pipeline.yaml");
}

World world_of(const std::string& passes, const Settings& settings = {}) {
  return load_in_scratch(kFuzzedHead + passes, settings).generate({.seed = 1, .threads = 1}).world;
}

void require(bool condition, const char* otherwise) {
  if (!condition) throw std::logic_error(otherwise);
}

void require_round_trip(const World& world) {
  const std::string json = written(world, "json");
  const std::string problem = refusal({"", [](const std::string& bytes) { parse_world(bytes); }, nullptr}, json);
  require(problem.empty(), problem.c_str());
}

/// The text of a world as it is saved under this name.
std::string saved_text(const World& world, const std::string& name, const ExportOptions& options = {}) {
  save(world, scratch().path() / name, options);
  return read_file(scratch().path() / name);
}

World sample_meadow() { return host().load("meadow", {.size = Point{6, 5}}).generate({.seed = 1}).world; }

void read_pipeline(const std::string& bytes) {
  const Pipeline pipeline = load_in_scratch(bytes);
  draw_graph(pipeline.graph(), "json");
  pipeline.fingerprint();
}

Samples pipeline_samples() {
  Samples samples{kFuzzedHead + R"(params: {n: {default: 2, min: 0, max: 3}, kind: {default: a, choices: [a, b]}}
passes:
  - &first {id: a, use: fill, with: {weights: {water: 1, sand: $n}}}
  - {<<: *first, id: b, out: overlay, if: $kind == a}
  - {use: part.yaml, with: {n: $n / 2}, where: overlay@b == sand}
  - one_of: [{use: merge, weight: 2}, {passes: [hierarchy]}]
guarantees: [{use: connected, retry_from: a}, {use: holds, with: {that: connected.regions < 2}}]
keep: terrain@a)",
                  R"(landweave: 1
extends: cave
params: {tunnel_width: 2}
markers: {start: {shape: ring, glyph: "@", color: "#fff"}}
passes: [{use: smoothing, after: connect}, {id: connect, with: {min_size: 3}}, {remove: smoothing}])"};
  for (const std::string& name : presets()) {
    std::istringstream lines(read_file(preset_file(name)));
    std::string& sample = samples.emplace_back();
    for (std::string line; std::getline(lines, line);) sample += line.starts_with('#') ? "" : line + "\n";
  }
  return samples;
}

void read_expression(const std::string& bytes) {
  const World world = world_of(R"(params: {value: "0", sea: -0.1, kind: sand, wet: height < $sea}
passes: [noise, {use: fill, with: {weights: {water: 1, sand: 1}}}, {use: formula, with: {value: $value}}])",
                               {.set = {"value=" + bytes}});
  world.area().each(
      [&](Point cell) { require(std::isfinite(world.layer("height").field()[cell]), "a value is not finite"); });
}

Samples expression_samples() {
  return {"0 < height <= 0.5 and not $wet or terrain == $kind",
          "terrain@fill not in [sand, 'grass'] || walkable(terrain) && x in [1, 2]",
          "min(x, y, pi) % -3 ^ 2 + max(abs(height), sign(y)) / floor(map_width) - ceil(1e30) * round($sea)",
          "if(x != y, lerp(sqrt(x), exp(y), log(height)), smoothstep(sin(x), cos(y), step(0, height)))",
          "clamp(pow(height, 3), atan2(height, 1), hypot(height, 1e38))"};
}

void read_share_code(const std::string& bytes) {
  const Seed seed = Seed::parse(bytes);
  require(Seed::parse(seed.code()) == seed, "a code does not stand for its seed");
  seed.child(bytes);
}

Samples share_code_samples() {
  return {Seed(7).code(), Seed(UINT64_MAX).code(), "lw\u2013aaaa aabr", "-42", "misty vale"};
}

void read_glyphs(const std::string& bytes) {
  scratch().write("map.txt", bytes);
  // A template may hold markers and gaps, and a stamp only tiles.
  try {
    world_of(
        "passes: [{use: stitch, with: {rooms: 2, markers: {C: chest}, templates: [{name: a, map: {file: map.txt}}]}}]");
  } catch (const Error& error) {
    if (error.status() == Status::fault) throw;
  }
  require_round_trip(world_of("passes: [{use: stamp, with: {map: {file: map.txt}}}]"));
}

Samples glyph_samples() {
  return {"##.##\n#\u2591,~#\n.\u2591\u2591\u2591.\n#\u2591\u2591\u2591#\n##.##\n", "\ufeff~.\r\n,#  \r\n\r\n"};
}

void read_tiled_map(const std::string& bytes) {
  scratch().write("map.tmx", bytes);
  require_round_trip(
      world_of("passes: [{use: load, out: {ids: gids, features: objects}, with: {map: {file: map.tmx}}}]"));
}

Samples tiled_map_samples() {
  Samples samples{R"(<map tilewidth="16" tileheight="16" infinite="1"><tileset firstgid="1" source="meadow.tsx"/>
<group name="g" offsetx="8"><layer name="a"><data><chunk x="-2" y="0" width="2" height="1"><tile gid="1"/><tile/></chunk></data></layer>
<objectgroup name="o"><object id="1" template="chest.tx" x="3" y="4" rotation="30"/><object id="2" gid="2"><properties>
<property name="to" type="object" value="1"/><property name="c" type="class"><properties><property name="n" type="int" value="2"/>
</properties></property></properties></object></objectgroup></group></map>)"};
  for (const char* name : {"saved.tmx", "saved.tmj"}) {
    samples.push_back(saved_text(sample_world(), name));
    for (const char* encoding : {"base64", "zlib", "zstd"}) {
      const World plain = world_of("passes: [{use: fill, with: {weights: {water: 1, sand: 1}}}]");
      samples.push_back(saved_text(plain, name, {.encoding = encoding}));
    }
  }
  return samples;
}

void read_tileset(const std::string& bytes) {
  scratch().write("tiles.tsx", bytes);
  const World world = world_of(
      "passes: [{use: fill, with: {weights: {water: 1, sand: 1}}}, {use: autotile, with: {tileset: {file: "
      "tiles.tsx}}}]");
  saved_text(world, "drawn.tmj");
}

Samples tileset_samples() {
  auto json = nlohmann::json::parse(saved_text(sample_meadow(), "meadow.tmj", {.layer = "art"}))["tilesets"].back();
  json["image"] = "meadow.png";
  json["tiles"] = nlohmann::json::array();
  auto& wang_tiles = json["wangsets"][0]["wangtiles"];
  wang_tiles.erase(wang_tiles.begin() + 20, wang_tiles.end());
  return {
      json.dump(), R"(<tileset name="t" tilewidth="16" tileheight="16" margin="1" spacing="1"><tileoffset x="1" y="2"/>
<transformations hflip="1" vflip="1" rotate="1"/><image source="meadow.png" trans="ff00ff"/>
<tile id="0" type="water" probability="0.5"><animation><frame tileid="1" duration="9"/></animation>
<properties><property name="p" type="class"><properties><property name="n" type="float" value="2"/></properties></property></properties>
<objectgroup><object id="1"><polygon points="0,0 1,1"/></object></objectgroup></tile>
<wangsets><wangset name="w" type="corner"><wangcolor name="water"/><wangcolor name="sand"/>
<wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,2,0,2,0,1,0,2"/>
<wangtile tileid="2" wangid="0,2,0,2,0,2,0,2"/></wangset></wangsets></tileset>)",
      R"(<tileset name="c" tilewidth="8" tileheight="8"><tile id="3" x="1" width="8" height="8"><image source="meadow.png"/></tile>
<tile id="4"><image source="meadow.png"/></tile><wangsets><wangset name="w" type="edge"><wangcolor name="water"/><wangcolor name="sand"/>
<wangtile tileid="3" wangid="1,0,1,0,1,0,1,0"/><wangtile tileid="4" wangid="2,0,2,0,2,0,2,0"/></wangset></wangsets></tileset>)"};
}

void read_world(const std::string& bytes) {
  const World world = parse_world(bytes);
  require_round_trip(world);
  // A world without a grid may be as large as it likes.
  if (world.area().area() > 4096) return;
  written(world, "txt");
  scratch().write("world.json", bytes);
  require_round_trip(load_in_scratch("landweave: 1\nfrom: world.json").generate({.threads = 1}).world);
}

Samples world_samples() { return {sample_json().dump(), written(sample_meadow(), "json")}; }

}  // namespace

const std::vector<FuzzedReader>& fuzzed_readers() {
  static const std::vector<FuzzedReader> readers{
      {"pipeline", read_pipeline, pipeline_samples}, {"expression", read_expression, expression_samples},
      {"code", read_share_code, share_code_samples}, {"glyphs", read_glyphs, glyph_samples},
      {"tiled", read_tiled_map, tiled_map_samples},  {"tileset", read_tileset, tileset_samples},
      {"world", read_world, world_samples}};
  return readers;
}

const FuzzedReader& fuzzed_reader(std::string_view name) {
  const auto found = std::ranges::find(fuzzed_readers(), name, &FuzzedReader::name);
  if (found == fuzzed_readers().end()) throw std::invalid_argument("there is no reader \"" + std::string(name) + "\"");
  return *found;
}

std::string refusal(const FuzzedReader& reader, const std::string& bytes) {
  try {
    reader.read(bytes);
  } catch (const Error& error) {
    if (error.status() == Status::fault) throw;
    return error.what();
  }
  return {};
}

}  // namespace landweave::testing
