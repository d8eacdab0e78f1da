#include "framework/formats/map_import.hpp"
#include "tests/formats/samples.hpp"

namespace landweave::testing {
namespace {

std::string saved(const World& world, const char* name, const ExportOptions& options = {}) {
  const Folder folder;
  save(world, folder.path() / name, options);
  return read_file(folder.path() / name);
}

World meadow(const Rect& region) {
  return host().load("meadow", {.infinite = true}).generate({.seed = 3, .region = region}).world;
}

TEST(WorldJson, LoadsWholeAndSavesTheSameBytes) {
  for (const World& world : {sample_world({-5, 1099511627000}), host().load("dungeon").generate({.seed = 1}).world,
                             host().load("meadow").generate({.seed = 1, .keep = {"terrain", "height", "art"}}).world}) {
    const std::string json = written(world, "json");
    EXPECT_EQ(parse_world(json).hash(), world.hash());
    EXPECT_EQ(written(parse_world(json), "json"), json);
  }
  const World world = sample_world();
  EXPECT_THAT(written(world, "json"), HasSubstr("-1,-0,0.1,\n7.038531e-26,1,3.4028235e+38"));
  EXPECT_THAT(ids_of(world, "regions"), ElementsAre(0, 1, 999, 1000, 16777217, 4294967295));
  EXPECT_EQ(world.layer("things").features()[0]["room"].reference(), world.layer("things").features()[1].identity());
}

TEST(WorldJson, TextThatLooksLikeAnIdStaysText) {
  const std::string digits = "00000000000000a1";
  const std::array<Value, 2> list{static_cast<FeatureId>(0xa1), digits};
  const std::array<Value, 3> properties{{{"room", list[0]}, {"a/b~", digits}, {"both", Value::list(list)}}};
  Feature feature = Feature::point("sign", {0, 0});
  feature.properties = properties.data();
  feature.property_count = properties.size();
  const std::array<const lw_feature*, 1> features{&feature};
  const World world(std::make_shared<Legend>(), 1, {0, 0, 1, 1}, {Layer("signs", features, nullptr)});

  auto json = nlohmann::ordered_json::parse(written(world, "json"));
  EXPECT_EQ(parse_world(json.dump()).hash(), world.hash());
  auto& item = json["layers"]["signs"]["items"][0];
  EXPECT_EQ(item["properties"]["a/b~"], digits);
  EXPECT_EQ(item["texts"].dump(), R"(["/a~1b~0","/both/1"])");
  item["texts"][0] = "/absent";
  EXPECT_THAT(refusal_of([&] { parse_world(json.dump()); }), HasSubstr("JSON Pointers"));
}

TEST(WorldJson, KeysMayComeInAnyOrder) {
  const World sorted = parse_world(nlohmann::json(sample_json()).dump(2));
  EXPECT_EQ(sorted.layer("terrain").hash(), sample_world().layer("terrain").hash());
}

TEST(WorldJson, DamageIsNamed) {
  const auto with = [](const char* pointer, const nlohmann::ordered_json& value) {
    auto json = sample_json();
    json[nlohmann::ordered_json::json_pointer(pointer)] = value;
    return refusal_of([&] { parse_world(json.dump()); });
  };
  EXPECT_THAT(with("/landweave", 2), HasSubstr("reads \"landweave\": 1"));
  EXPECT_THAT(with("/size/0", 4), HasSubstr("has 6 numbers, and 4x2 cells need 8"));
  EXPECT_THAT(with("/size/0", 1 << 30), HasSubstr("limit"));
  EXPECT_THAT(with("/layers/terrain/data/4", 3),
              HasSubstr("the cell (1, 1) holds 3, and needs a whole number from 0 to 2"));
  EXPECT_THAT(with("/layers/terrain/data/4", "x"), HasSubstr("flat list of numbers"));
  EXPECT_THAT(with("/layers/things/items/1/width", 0), HasSubstr("item 1 of the layer \"things\""));
  EXPECT_THAT(with("/tiles/0/color", "red"), HasSubstr("#2b6cb0"));
  const std::string whole = sample_json().dump();
  for (std::size_t length = 0; length < whole.size(); length += 7)
    EXPECT_THAT(refusal_of([&] { parse_world(whole.substr(0, length)); }), StartsWith("world.json:1:"));
}

TEST(WorldJson, StartsAnotherPipeline) {
  const Folder folder;
  const std::string from = "from: " + (folder.path() / "saved.json").string();
  for (const World& world : {sample_world(), host().load("dungeon").generate({.seed = 4}).world}) {
    save(world, folder.path() / "saved.json");
    EXPECT_EQ(load_world(folder.path() / "saved.json").hash(), world.hash());
    EXPECT_EQ(load(from).generate().world.hash(), world.hash());
  }
  save(sample_world({-20, 7}), folder.path() / "saved.json");
  const World changed = generate(from + R"(
tiles: {lava: {glyph: "!"}, floor: {glyph: "_"}}
passes: [{use: classify, with: {rules: [{when: height > 0.05, tile: lava}]}}])");
  EXPECT_THAT(glyphs(changed), ElementsAre("#_!", "_!!"));
  EXPECT_EQ(changed.layer("things").features()[0].anchor, (Point{1, 1}));
  const Pipeline endless = load(from + "\nsize: infinite");
  EXPECT_EQ(endless.generate().world.layer("terrain").hash(), sample_world().layer("terrain").hash());
  EXPECT_EQ(endless.generate().world.layer("things").features().find("start")->anchor, (Point{-19, 8}));
  expect_seamless(endless, 1, {-22, 6, 8, 4}, 2);
  EXPECT_THAT(error_of("from: absent.json"), HasSubstr("cannot read"));
}

TEST(WorldJson, FitsItsSchema) {
  const Folder folder;
  save(sample_world(), folder.path() / "sample.json");
  save(host().load("dungeon").generate({.seed = 1}).world, folder.path() / "dungeon.json");
  save(meadow({-9, -9, 20, 20}), folder.path() / "meadow.json");
  auto wrong = sample_json();
  wrong["layers"]["terrain"]["data"][0] = 0.5;
  folder.write("wrong.json", wrong.dump());
  const std::string check = "/usr/bin/python3 -m jsonschema " + (source_dir() / "schemas/world.schema.json").string();
  const Outcome valid = shell(folder, check + " -i sample.json -i dungeon.json -i meadow.json");
  EXPECT_EQ(valid.status, 0) << valid.err;
  EXPECT_THAT(shell(folder, check + " -i wrong.json").err, HasSubstr("0.5"));
}

TEST(Tables, GridsAreRowsAndNoCellIsAFormula) {
  EXPECT_EQ(written(sample_world(), "csv"), "0,1,2\n1,1,0\n");
  EXPECT_EQ(written(sample_world(), "csv", {.layer = "regions"}), "0,1,999\n1000,16777217,4294967295\n");
  EXPECT_THAT(written(sample_world(), "csv", {.layer = "things"}),
              AllOf(HasSubstr(",\"'=1+1\","), HasSubstr("\"a \"\"b\"\" <c>")));
  EXPECT_EQ(written(sample_world(), "txt"), "#.\u2248\n..#\n");
}

TEST(Pictures, ShowTilesHeightsAndArt) {
  const Pixels flat = decode_png(written(sample_world(), "png", {.layer = "terrain", .scale = 1}));
  EXPECT_THAT(flat.colors, ElementsAre(0xff102030, 0xffd0c0b0, 0xffff0000, 0xffd0c0b0, 0xffd0c0b0, 0xff102030));
  const std::string heightmap = written(sample_world(), "png", {.layer = "height"});
  EXPECT_EQ(heightmap[24], 16);
  EXPECT_THAT(decode_png(heightmap).colors,
              ElementsAre(0xff000000, 0xff808080, 0xff8c8c8c, 0xff808080, 0xffffffff, 0xffffffff));

  const World world = meadow({-9, -9, 20, 18});
  const Pixels art = decode_png(written(world, "png"));
  const Pixels sheet = decode_png(read_file(source_dir() / "pipelines/tilesets/meadow.png"));
  ASSERT_EQ(art.width, 320U);
  const std::vector<std::uint32_t> gids = ids_of(world, "art");
  Rect(0, 0, 320, 288).each([&](Point at) {
    const Coord id = gids[at.y / 16 * 20 + at.x / 16] - 1;
    ASSERT_EQ(art.colors[at.y * 320 + at.x], sheet.colors[(id / 16 * 16 + at.y % 16) * 256 + id % 16 * 16 + at.x % 16]);
  });
  EXPECT_EQ(decode_png(written(world, "png", {.scale = 5})).width, 100U);
  EXPECT_EQ(written(parse_world(written(world, "json")), "png", {.layer = "art", .tileset = "meadow"}),
            written(world, "png"));
}

TEST(TiledOut, EveryEncodingReadsBackWithItsObjects) {
  const Folder folder;
  for (const char* name : {"map.tmx", "map.tmj"}) {
    for (const char* encoding : {"csv", "base64", "zlib", "gzip", "zstd"}) {
      for (const Point origin : {Point{0, 0}, Point{-17, 31}}) {
        save(sample_world(origin), folder.path() / name, {.encoding = encoding});
        const World read = generate(loading(folder.path() / name, {3, 2}));
        EXPECT_THAT(ids_of(read, "gids"), ElementsAre(1, 2, 3, 2, 2, 1)) << name << encoding;
        const Features objects = read.layer("objects").features();
        ASSERT_EQ(objects.size(), 5U);
        EXPECT_EQ(objects[0]["room"].reference(), objects[1].identity());
        EXPECT_EQ(objects[0]["share"].number(), 0.25);
        EXPECT_EQ(objects[1][kAwkwardName].text(), kAwkwardName);
        EXPECT_EQ(Layer("", objects.raw().subspan(1, 2), nullptr).hash(),
                  Layer("", sample_world().layer("things").features().raw().subspan(1), nullptr).hash());
        EXPECT_EQ(Layer("navmesh", objects.raw().subspan(3), nullptr).hash(), sample_world().layer("navmesh").hash());
      }
    }
  }
  EXPECT_THAT(saved(sample_world({-17, 31}), "map.tmx"),
              AllOf(HasSubstr("<chunk x=\"-32\" y=\"16\""), HasSubstr("x=\"-248\" y=\"520\"")));
}

TEST(TiledOut, ALayerOfManyBandsReadsBack) {
  const Folder folder;
  const World world = meadow({0, 0, 301, 250});
  for (const char* encoding : {"csv", "base64", "zlib", "gzip", "zstd"}) {
    save(world, folder.path() / "map.tmx", {.layer = "art", .encoding = encoding});
    EXPECT_TRUE(ids_of(generate(loading(folder.path() / "map.tmx", {301, 250})), "gids") == ids_of(world, "art"))
        << encoding;
  }
}

TEST(Export, ARefusalLeavesNoFile) {
  const Folder folder;
  const auto refused = [&](const World& world, const char* name, const ExportOptions& options = {}) {
    const std::array paths{folder.path() / "first.tmj", folder.path() / name};
    std::string message = refusal_of([&] { save(world, paths, options); });
    EXPECT_TRUE(std::filesystem::is_empty(folder.path())) << message;
    return message;
  };
  EXPECT_THAT(refused(sample_world({32766, 0}), "far.tscn"), HasSubstr("from -32767 to 32767"));
  EXPECT_THAT(refused(sample_world({Coord{1} << 35, 0}), "far.tmx"), HasSubstr("32 bits"));
  EXPECT_THAT(refused(sample_world(), "a.tmx", {.layer = "height"}), HasSubstr("cannot hold"));
  EXPECT_THAT(refused(sample_world(), "a.tmx", {.tileset = "meadow"}), HasSubstr("no tile for \"wall\""));
  EXPECT_THAT(refused(sample_world(), "a.tmx", {.tileset = "absent.tsx"}), HasSubstr("cannot read"));
  EXPECT_THAT(refused(sample_world(), "a.tmx", {.layer = "regions", .tileset = "meadow"}),
              HasSubstr("gid 999 at (2, 0)"));
  EXPECT_THAT(refused(sample_world(), "a.tmx", {.encoding = "zip"}), HasSubstr("gzip"));
}

/// The six 16-bit words of each cell of a TileMapLayer.
std::vector<std::array<int, 6>> godot_cells(const std::string& scene, const std::string& node) {
  const std::size_t start = scene.find("PackedByteArray(", scene.find("[node name=\"" + node + "\"")) + 16;
  const auto bytes =
      nlohmann::json::parse("[" + scene.substr(start, scene.find(')', start) - start) + "]").get<std::vector<int>>();
  EXPECT_EQ(bytes[0] + bytes[1], 0);
  EXPECT_EQ(bytes.size() % 12, 2U);
  std::vector<std::array<int, 6>> cells(bytes.size() / 12);
  for (std::size_t i = 0; i < cells.size() * 6; ++i)
    cells[i / 6][i % 6] = static_cast<std::int16_t>(bytes[2 + 2 * i] | bytes[3 + 2 * i] << 8);
  return cells;
}

std::string godot_texture(const std::string& scene) {
  const std::size_t start = scene.find("path=\"") + 6;
  return scene.substr(start, scene.find('"', start) - start);
}

TEST(Godot, ASceneHasCellsCollisionNavigationAndMarkers) {
  const std::string scene = saved(sample_world({-1, 300}), "level.tscn");
  using Cell = std::array<int, 6>;
  EXPECT_THAT(godot_cells(scene, "terrain"), ElementsAre(Cell{-1, 300, 0, 0}, Cell{0, 300, 0, 1}, Cell{1, 300, 0, 2},
                                                         Cell{-1, 301, 0, 1}, Cell{0, 301, 0, 1}, Cell{1, 301, 0, 0}));
  EXPECT_THAT(scene,
              HasSubstr("\n0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)\n"));
  EXPECT_THAT(scene, Not(HasSubstr("1:0/0/physics")));
  EXPECT_THAT(scene,
              HasSubstr("vertices = PackedVector2Array(0, 4800, 32, 4800, 32, 4816, 16, 4816, 0, 4816, -16, 4816,"));
  // The second polygon starts one vertex later, since its first three are in line.
  EXPECT_THAT(
      scene,
      HasSubstr(
          "polygons = Array[PackedInt32Array]([PackedInt32Array(0, 1, 2, 3, 4), PackedInt32Array(4, 3, 6, 7, 5)])"));
  EXPECT_THAT(scene, HasSubstr("[node name=\"navmesh\" type=\"NavigationRegion2D\" parent=\".\"]"));
  EXPECT_THAT(scene,
              HasSubstr("[node name=\"start\" type=\"Marker2D\" parent=\"things\"]\nposition = Vector2(8, 4824)\n"));
  EXPECT_THAT(scene, HasSubstr("\nmetadata/level = 3\n"));
  EXPECT_THAT(scene, HasSubstr("\nmetadata/properties = {" + nlohmann::json(kAwkwardName).dump()));
}

TEST(Godot, NodeNamesAreValidAndDistinct) {
  auto json = sample_json();
  for (auto& item : json["layers"]["things"]["items"]) item["kind"] = "a/\"b\"\n";
  EXPECT_THAT(saved(parse_world(json.dump()), "level.tscn"),
              AllOf(HasSubstr("name=\"a__b__\""), HasSubstr("name=\"a__b__2\""), HasSubstr("name=\"a__b__3\"")));
}

TEST(Godot, FlipsBecomeAlternativesAndTheImageLiesBeside) {
  auto json = sample_json();
  json["layers"]["regions"]["data"] = {0, 18, 0x80000001, 0x40000001, 0x20000001, 0};
  const Folder folder;
  save(parse_world(json.dump()), folder.path() / "level.tscn", {.layer = "regions", .tileset = "meadow"});
  const std::string scene = read_file(folder.path() / "level.tscn");
  using Cell = std::array<int, 6>;
  EXPECT_THAT(godot_cells(scene, "regions"), ElementsAre(Cell{1, 0, 0, 1, 1, 0}, Cell{2, 0, 0, 0, 0, 4096},
                                                         Cell{0, 1, 0, 0, 0, 8192}, Cell{1, 1, 0, 0, 0, 16384}));
  EXPECT_EQ(read_file(folder.path() / godot_texture(scene)), read_file(source_dir() / "pipelines/tilesets/meadow.png"));
}

TEST(Godot, AColourKeyBecomesAlpha) {
  const Folder folder;
  folder.write("sheet.png", written(sample_world(), "png", {.layer = "terrain", .scale = 1}));
  const auto tileset = folder.write(
      "keyed.tsx",
      R"(<tileset name="keyed" tilewidth="3" tileheight="2"><image source="sheet.png" trans="ff0000"/></tileset>)");
  auto json = sample_json();
  json["layers"]["regions"]["data"] = {1, 1, 1, 1, 1, 1};
  save(parse_world(json.dump()), folder.path() / "level.tscn", {.layer = "regions", .tileset = tileset});
  const std::string scene = read_file(folder.path() / "level.tscn");
  EXPECT_THAT(decode_png(read_file(folder.path() / godot_texture(scene))).colors,
              ElementsAre(0xff102030, 0xffd0c0b0, 0, 0xffd0c0b0, 0xffd0c0b0, 0xff102030));
}

}  // namespace
}  // namespace landweave::testing
