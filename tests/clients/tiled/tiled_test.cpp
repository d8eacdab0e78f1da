#include "framework/formats/map_import.hpp"
#include "tests/formats/samples.hpp"

namespace landweave::testing {
namespace {

/// Tiled exits with 0 even for a map that it could not read, so the tests compare what it writes.
class RealTiled : public ::testing::Test {
 protected:
  void run(const std::string& command) const {
    const Outcome outcome =
        shell(folder, "HOME=$PWD XDG_CONFIG_HOME=$PWD XDG_RUNTIME_DIR=$PWD QT_QPA_PLATFORM=offscreen " + command);
    ASSERT_EQ(outcome.status, 0) << command << ": " << outcome.err;
  }
  std::filesystem::path at(const std::string& name) const { return folder.path() / name; }

  void expect_same_picture(const World& world, const std::string& name, const ExportOptions& options = {}) const {
    save(world, at(name), options);
    run("tmxrasterizer --no-smoothing " + name + " theirs.png");
    const Pixels theirs = decode_png(read_file(at("theirs.png")));
    const Pixels ours = decode_png(written(world, "png", options));
    EXPECT_EQ(theirs.width, ours.width) << name;
    EXPECT_TRUE(theirs.colors == ours.colors) << name;
  }

  Folder folder;
};

TEST_F(RealTiled, ReadsOurGidsAndObjects) {
  for (const std::string name : {"ours.tmx", "ours.tmj"}) {
    save(sample_world(), at(name));
    run("tiled --export-map json " + name + " theirs.json");
    const auto map = nlohmann::json::parse(read_file(at("theirs.json")));
    EXPECT_EQ(map["layers"][0]["data"], nlohmann::json({1, 2, 3, 2, 2, 1}));
    EXPECT_EQ(map["tilesets"][0]["tiles"][2]["type"], kAwkwardName);
    const auto& objects = map["layers"][1]["objects"];
    ASSERT_EQ(objects.size(), 3U);
    EXPECT_EQ(objects[0]["type"], "start");
    EXPECT_EQ(objects[0]["x"], 24);
    EXPECT_THAT(objects[0]["properties"].dump(), HasSubstr(R"({"name":"room","type":"object","value":2})"));
    EXPECT_EQ(objects[1]["width"], 48);
    EXPECT_EQ(objects[1]["properties"][0]["name"], kAwkwardName);
    EXPECT_EQ(objects[1]["properties"][0]["value"], kAwkwardName);
    EXPECT_EQ(objects[2]["polyline"], nlohmann::json::parse(R"([{"x": 0, "y": 0}, {"x": 32, "y": -16}])"));
    EXPECT_EQ(map["layers"][2]["objects"][1]["polygon"].size(), 5U);
  }
}

TEST_F(RealTiled, WhatItWritesInEachEncodingImportsAlike) {
  const Pipeline pipeline = host().load("meadow", {.infinite = true});
  for (const Rect& region : {Rect(0, 0, 30, 20), Rect(-21, -7, 30, 20)}) {
    const World world = pipeline.generate({.seed = 3, .region = region}).world;
    std::vector<std::uint32_t> gids = ids_of(world, "art");
    for (std::uint32_t& gid : gids) gid += 5;  // The palette's tileset comes first.
    for (const std::string encoding : {"csv", "base64", "zlib", "gzip", "zstd"}) {
      // Tiled keeps the encoding of the map that it read.
      for (const auto& [from, format, to] :
           {std::array{"a.tmx", "json", "b.tmj"}, std::array{"a.tmj", "tmx", "b.tmx"}}) {
        save(world, at(from), {.encoding = encoding});
        std::filesystem::remove(at(to));
        run(std::string("tiled --export-map ") + format + " " + from + " " + to);
        EXPECT_THAT(read_file(at(to)), HasSubstr(encoding != "csv" ? encoding : "data"));
        EXPECT_EQ(ids_of(generate(loading(at(to), {30, 20})), "gids"), gids) << encoding << to;
      }
    }
  }
}

TEST_F(RealTiled, DrawsTheSamePixels) {
  const World meadow = host().load("meadow").generate({.seed = 3}).world;
  expect_same_picture(meadow, "meadow.tmx");
  expect_same_picture(meadow, "meadow.tmj");
  expect_same_picture(meadow, "classes.tmx", {.layer = "terrain", .tileset = "meadow"});
  expect_same_picture(sample_world(), "flat.tmx", {.layer = "terrain", .scale = 16});

  auto json = sample_json();
  json["layers"]["regions"]["data"] = {0x20000009, 0x4000000a, 0x6000000b, 0x8000000c, 0xa000000d, 0xe000000e};
  expect_same_picture(parse_world(json.dump()), "flips.tmx", {.layer = "regions", .tileset = "meadow"});
}

TEST_F(RealTiled, DrawsABakedWorldAsOneMap) {
  const std::string region = " meadow --size infinite --seed 3 --region=-21,-7,40,30 ";
  run("landweave run" + region + "-o ours.png");
  for (const char* format : {"tmx", "tmj"}) {
    run("landweave bake" + region + "--chunk 12 --encoding zstd --overwrite -o baked --format " + format);
    run("tmxrasterizer --no-smoothing baked/map.world theirs.png");
    EXPECT_TRUE(decode_png(read_file(at("theirs.png"))).colors == decode_png(read_file(at("ours.png"))).colors)
        << format;
  }
}

}  // namespace
}  // namespace landweave::testing
