#include "tests/formats/samples.hpp"

namespace landweave::testing {
namespace {

std::string csv_layer(const std::string& name, const std::string& cells, const std::string& more = "") {
  return "<layer name='" + name + "' width='3' height='2' " + more + "><data encoding='csv'>" + cells +
         "</data></layer>";
}

class TiledIn : public ::testing::Test {
 protected:
  TiledIn() {
    std::filesystem::create_directories(folder.path() / "art/images");
    folder.write("art/images/sheet.png", read_file(source_dir() / "pipelines/tilesets/meadow.png"));
    folder.write("art/big.tsx",
                 R"(<tileset name="big" tilewidth="128" tileheight="16"><image source="images/sheet.png"/>
      <tile id="0" type="Wall"/><tile id="1" class="floor"/></tileset>)");
  }

  /// The gids 1 to 100 are those of big.tsx, and the rest belong to a tileset within the map.
  std::filesystem::path map(const std::string& body, const std::string& head = "width='3' height='2'") const {
    return folder.write("map.tmx", "<map tilewidth='16' tileheight='16' " + head + R"(>
      <tileset firstgid="1" source="art/big.tsx"/>
      <tileset firstgid="101" name="inner" tilewidth="16" tileheight="16"><image source="art/images/sheet.png"/>
        <tile id="0" type="water"/></tileset>
      )" + body + "</map>");
  }
  std::string stamping(const std::filesystem::path& file, const std::string& keys = "") const {
    return drawn({"^^^", "^^^"}) + "  - {use: stamp, with: {map: {file: " + file.string() + keys + "}}}";
  }

  Folder folder;
};

TEST_F(TiledIn, ClassesNameTilesAndSymbolsKeepTheirFlips) {
  const auto file = map(csv_layer("ground", "1,2147483650,101,\n0,3758096386,2"));
  EXPECT_THAT(glyphs(generate(stamping(file))), ElementsAre("#.~", "#.."));
  EXPECT_THAT(ids_of(generate(loading(file, {3, 2})), "gids"), ElementsAre(1, 0x80000002, 101, 0, 0xe0000002, 2));
  EXPECT_THAT(glyphs(generate(stamping(file, ", tiles: {sand: 2, grass: [0, 101]}"))), ElementsAre("#:,", ",::"));
}

TEST_F(TiledIn, VisibleLayersStackThroughGroups) {
  const auto file =
      map(csv_layer("ground", "2,2,2,2,2,2") + "<group name='upper'>" + csv_layer("walls", "1,0,0,0,0,1") +
          csv_layer("decor", "0,7,0,0,0,0") + "</group><group name='old' visible='0'>" +
          csv_layer("flood", "101,101,101,101,101,101") + "</group>");
  EXPECT_THAT(glyphs(generate(stamping(file))), ElementsAre("#..", "..#"));
  EXPECT_THAT(ids_of(generate(loading(file, {3, 2}, ", layer: upper")), "gids"), ElementsAre(1, 7, 0, 0, 0, 1));
  EXPECT_THAT(glyphs(generate(stamping(file, ", layer: old/flood"))), ElementsAre("~~~", "~~~"));
  EXPECT_THAT(error_of(stamping(file, ", layer: grond")), HasSubstr("did you mean \"ground\""));
  EXPECT_THAT(error_of(stamping(file, ", layer: decor")), HasSubstr("tiles: {NAME: [7]}"));
}

TEST_F(TiledIn, AnInfiniteMapEqualsItsPlainTwin) {
  const auto file = map(R"(<layer name="a"><data>
    <chunk x="-2" y="-1" width="2" height="2"><tile/><tile gid="1"/><tile/><tile gid="2"/></chunk>
    <chunk x="0" y="-1" width="2" height="2"><tile gid="2"/><tile gid="101"/><tile gid="1"/><tile gid="1"/></chunk></data></layer>
    <objectgroup><object id="1" type="start" x="-8" y="8"><point/></object></objectgroup>)",
                        "infinite='1'");
  EXPECT_THAT(glyphs(generate(stamping(file))), ElementsAre("#.~", ".##"));
  EXPECT_EQ(generate(loading(file, {3, 2})).layer("objects").features()[0].anchor, (Point{0, 1}));
}

TEST_F(TiledIn, ObjectsBecomeFeatures) {
  folder.write("art/chest.tx",
               R"(<template><tileset firstgid="1" source="big.tsx"/><object type="chest" width="16" height="16" gid="1">
    <properties><property name="gold" type="int" value="5"/><property name="note">two
lines</property></properties></object></template>)");
  const World world = generate(loading(map(csv_layer("a", "1,1,1,1,1,1") + R"(<group offsetx="16"><objectgroup>
    <object id="1" template="art/chest.tx" x="0" y="32"><properties><property name="gold" type="int" value="9"/></properties></object>
    <object id="2" class="zone" name="north" x="16" y="0" width="32" height="16" rotation="90"/>
    <object id="3" gid="101" x="-16" y="16" width="16" height="16"/>
    <object id="4" name="hidden" visible="0"/></objectgroup></group>)"),
                                       {3, 2}));
  const Features objects = world.layer("objects").features();
  ASSERT_EQ(objects.size(), 3U);
  EXPECT_EQ(objects.find("chest")->anchor, (Point{1, 1}));
  EXPECT_EQ((*objects.find("chest"))["gold"].integer(), 9);
  EXPECT_EQ((*objects.find("chest"))["note"].text(), "two\nlines");
  EXPECT_EQ(objects.find("zone")->rect(), Rect(1, 0, 1, 2));
  EXPECT_EQ((*objects.find("zone"))["name"].text(), "north");
  EXPECT_EQ(objects.find("water")->anchor, (Point{0, 0}));
}

TEST_F(TiledIn, ATileObjectInheritsFromItsTileAndFollowsItsAlignment) {
  const std::string tileset =
      R"( name="props" tilewidth="32" tileheight="32" objectalignment="topright"><image source="art/images/sheet.png"/>
    <tile id="1" type="barrel"><properties><property name="gold" type="int" value="2"/></properties></tile></tileset>)";
  folder.write("barrel.tx", "<template><tileset firstgid='1'" + tileset + "<object gid='2'/></template>");
  const World world = generate(loading(map("<tileset firstgid='900'" + tileset + R"(<objectgroup>
    <object id="1" gid="901" x="40" y="8"/><object id="2" template="barrel.tx" x="40" y="8"/></objectgroup>)"),
                                       {3, 2}));
  ASSERT_EQ(world.layer("objects").features().size(), 2U);
  for (const Feature& barrel : world.layer("objects").features()) {
    EXPECT_TRUE(barrel.is("barrel"));
    EXPECT_EQ(barrel.anchor, (Point{1, 1}));
    EXPECT_EQ(barrel["gold"].integer(), 2);
  }
}

TEST_F(TiledIn, ClassesAndListsAreTheSameInBothSyntaxes) {
  const auto xml = map(R"(<objectgroup><object id="1" x="0" y="0"><properties>
    <property name="stats" type="class"><properties><property name="hp" type="int" value="3"/></properties></property>
    <property name="drops" type="list"><item value="key"/><item type="bool" value="true"/></property>
    </properties></object></objectgroup>)");
  const auto json = folder.write("map.tmj", R"({"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, "layers": [
    {"type": "objectgroup", "objects": [{"id": 1, "x": 0, "y": 0, "properties": [
      {"name": "stats", "type": "class", "value": {"hp": 3}},
      {"name": "drops", "type": "list", "value": [{"type": "string", "value": "key"}, {"type": "bool", "value": true}]}]}]}]})");
  for (const auto& file : {xml, json})
    EXPECT_THAT(written(generate(loading(file, {3, 2})), "json"),
                HasSubstr(R"({"stats": {"hp": 3}, "drops": ["key", true]})"));
}

TEST_F(TiledIn, OldTerrainsAreACornerSet) {
  folder.write("art/big.tsx", R"(<tileset name="old" tilewidth="16" tileheight="16"><image source="images/sheet.png"/>
    <terraintypes><terrain name="Water"/><terrain name="Sand"/></terraintypes>
    <tile id="0" terrain="0,0,0,1"/><tile id="1" terrain="1,1,,1"/></tileset>)");
  const auto file = map(csv_layer("a", "1,2,1,2,2,1"));
  save(generate(loading(file, {3, 2})), folder.path() / "again.tmj");
  for (const auto& either : {file, folder.path() / "again.tmj"})
    EXPECT_THAT(glyphs(generate(stamping(either))), ElementsAre("~:~", "::~"));
}

TEST_F(TiledIn, ARoomTemplateBringsItsDoorsAndObjects) {
  const auto file = map(R"(<layer name="a" width="5" height="5"><data encoding="csv">
    1,1,1,1,1, 1,2,2,2,1, 1,2,2,2,1, 1,2,2,2,1, 1,1,1,1,1</data></layer><objectgroup>
    <object id="1" type="door" x="8" y="40"/><object id="2" type="door" x="64" y="32" width="16" height="16"/>
    <object id="3" type="chest" x="24" y="24"><properties><property name="gold" type="int" value="9"/></properties></object>
    </objectgroup>)",
                        "width='5' height='5'");
  const World world = generate(R"(size: [60, 20]
tiles: {wall: {walkable: false}, floor: {}}
passes: [{use: stitch, with: {rooms: 2, templates: [{name: cell, tags: [start, boss], map: {file: )" +
                               file.string() + "}}]}}]");
  int gold = 0;
  for (const Feature& spawn : world.layer("spawns").features()) gold += static_cast<int>(spawn["gold"].integer());
  EXPECT_EQ(gold, 18);
}

TEST_F(TiledIn, DamageIsNamed) {
  const auto refused = [&](const std::string& body, const std::string& head = "width='3' height='2'") {
    return error_of(loading(map(body, head), {3, 2}));
  };
  const auto packed = [](const std::string& compression, const std::string& text) {
    return "<layer name='a' width='3' height='2'><data encoding='base64' compression='" + compression + "'>" + text +
           "</data></layer>";
  };
  EXPECT_THAT(refused(csv_layer("a", "1,1,1,1,1")),
              AllOf(HasSubstr("map.tmx:5:"), HasSubstr("holds 5 cells, and 3x2 needs 6")));
  EXPECT_THAT(refused(csv_layer("a", "1,1,1,1,1,1,1")), HasSubstr("more than its 3x2 cells"));
  EXPECT_THAT(refused(csv_layer("a", "1,1,1,1,-1,1")), HasSubstr("\"-1\", which is not a gid"));
  EXPECT_THAT(refused(csv_layer("a", "1,1,1,1,99,1")), HasSubstr("gid 99 at (1, 1), which is in no tileset"));
  EXPECT_THAT(refused(csv_layer("a", "1,1,1,1,1,1"), "width='2' height='3'"), HasSubstr("is 3x2, and the map is 2x3"));
  EXPECT_THAT(refused(csv_layer("a", "1,1,1,1,1,1"), "infinite='1'"), HasSubstr("only an infinite map has chunks"));
  EXPECT_THAT(refused("", "width='100000' height='100000'"), HasSubstr("past the limit"));
  EXPECT_THAT(refused("", "orientation='hexagonal'"), HasSubstr("orientation is hexagonal"));
  EXPECT_THAT(refused("<tileset firstgid='900' source='absent.tsx'/>"),
              AllOf(HasSubstr("tileset is missing"), HasSubstr("absent.tsx")));
  EXPECT_THAT(refused(packed("lzma", "AAAA")), HasSubstr("\"lzma\""));
  EXPECT_THAT(refused(packed("", "AA!A")), HasSubstr("not valid base64"));
  EXPECT_THAT(refused(packed("zlib", "eJxj")), HasSubstr("truncated zlib"));
  EXPECT_THAT(error_of(loading(folder.write("all.world", R"({"maps": []})"), {3, 2})), HasSubstr("not a Tiled map"));
  // A thousand zero bytes.
  EXPECT_THAT(refused(packed("zlib", "eJxjYBgFo2AUDHcAAAPoAAE=")), HasSubstr("more than its 3x2 cells"));
  std::filesystem::remove(folder.path() / "art/images/sheet.png");
  EXPECT_THAT(refused(""), AllOf(HasSubstr("big.tsx:1:"), HasSubstr("image is missing")));
}

TEST_F(TiledIn, AMapThatIsCutShortIsRefused) {
  for (const char* name : {"cut.tmx", "cut.tmj"}) {
    save(sample_world(), folder.path() / name);
    const std::string whole = read_file(folder.path() / name);
    for (std::size_t length = 0; length + 3 < whole.size(); length += 97)
      EXPECT_THAT(error_of(loading(folder.write(name, whole.substr(0, length)), {3, 2})), HasSubstr(name));
  }
}

TEST_F(TiledIn, WaveFunctionCollapseKeepsItsExamplesTilesets) {
  const auto file = map(csv_layer("a", "103,2147483752,103,103,2147483752,103"));
  const World world = generate(
      "size: [6, 4]\npasses: [{use: wfc, out: {ids: art}, with: {pattern: 1, example: {file: " + file.string() +
      "}}}]");
  EXPECT_THAT(ids_of(world, "art"), ::testing::Each(::testing::AnyOf(103U, 2147483752U)));
  save(world, folder.path() / "art/out.tmx");
  EXPECT_THAT(read_file(folder.path() / "art/out.tmx"), HasSubstr("<image source=\"images/sheet.png\""));
  EXPECT_EQ(written(world, "png"), written(generate(loading(folder.path() / "art/out.tmx", {6, 4})), "png"));
}

}  // namespace
}  // namespace landweave::testing
