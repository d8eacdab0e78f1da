#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

const std::string kValley = R"(landweave: 1
seed: 7
size: [40, 30]
tiles:
  lake: {color: "#204080", glyph: "~", walkable: false}
  reed: {color: "#a0b060", glyph: "'"}
  moss: {color: "#408040", glyph: ","}
passes:
  - id: ground
    use: noise
    with:
      type: value
      frequency: 0.125
      octaves: 3
  - use: classify
    with:
      rules:
        - {when: height < -0.25, tile: lake}
        - {when: height < 0, tile: reed}
        - {tile: moss}
  - use: smoothing
    with: {iterations: 1}
)";

std::string edited(const std::string& from, const std::string& to, std::string text = kValley) {
  EXPECT_THAT(text, HasSubstr(from));
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

Rows terrain_of(const std::string& yaml, const Settings& settings = {}) {
  return glyphs(host().load_text(yaml, settings).generate().world);
}

std::vector<Diagnostic> mistakes_in(const std::string& yaml, const Settings& settings = {}) {
  try {
    host().load_text(yaml, settings, "valley.yaml");
  } catch (const PipelineError& error) {
    return error.diagnostics();
  }
  return {{"", 0, 0, "no error", ""}};
}

std::string as_utf16(const std::string& text, bool big_endian) {
  std::string wide = big_endian ? "\xfe\xff" : "\xff\xfe";
  for (const char c : text) wide += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return wide;
}

TEST(Reading, AFileAsPeopleSaveOrTypeItGivesTheSameWorld) {
  const Rows expected = terrain_of(kValley);
  for (const std::string& variant : {
           "\ufeff" + edited("\n", "\r\n"),
           edited("\n", "\r"),
           edited("\n", "  \n"),
           as_utf16(edited("\n", "\r\n"), false),
           as_utf16(kValley, true),
           edited("    use", "\u00a0\u00a0\u00a0\u00a0use"),
           "# V\u00e4lley\n---\n" + kValley + "...\n",
           kValley + "---\n",
           edited("seed: 7", "seed: 007"),
           edited("seed: 7", "seed: " + Seed(7).code()),
           edited("[40, 30]", "40x30"),
           edited("[40, 30]", "40 \u00d7 30"),
           edited("value", "VALUE"),
           edited("false", "No"),
           edited("0.125", "1.25e-1"),
           edited("0.125", "1/8"),
           edited("octaves: 3", "octaves: '3'"),
           edited("octaves: 3", "octaves: 3.0"),
           edited("-0.25", "\u2212.25"),
           edited("\"~\"", "~"),
           edited("type: value", "<<: {type: value, octaves: 9}"),
           edited("passes:\n", "passes:\n  - {id: wind, use: noise, out: wind}\n"),
           edited("id: ground", "id: renamed\n    salt: ground"),
           edited("0.125", "$grain * 2") + "params: {grain: 0.0625}\n",
       }) {
    EXPECT_EQ(terrain_of(variant), expected) << variant;
  }
}

TEST(Reading, EachSlipIsReportedAtItsLineWithWhatWouldBeRight) {
  const std::vector<std::tuple<std::string, unsigned, std::string>> slips{
      {edited("octaves", "octavs"), 14, "did you mean \"octaves\"?"},
      {edited("use: classify", "use: clasify"), 15, "did you mean \"classify\"?"},
      {edited("tile: reed", "tile: reed or so"), 19, "choose from: lake"},
      {edited("height < 0,", "heigth < 0,"), 19, "did you mean \"height\"?"},
      {edited("tile: reed", "tile: red"), 19, "did you mean \"reed\"?"},
      {edited("seed:", "sead:"), 2, "did you mean \"seed\"?"},
      {edited("value", "valve"), 12, "did you mean \"value\"?"},
      {edited("octaves: 3", "octaves: 3\n      octaves: 2"), 15, "twice"},
      {edited("octaves: 3", "octaves: 0"), 14, "octaves must be from 1"},
      {edited("octaves: 3", "octaves: 2.5"), 14, "whole number"},
      {edited("octaves: 3", "octaves: 5-3"), 14, "needs a number"},
      {edited("octaves: 3", "octaves:"), 14, "no value"},
      {edited("0.125", "0,125"), 13, "with a point"},
      {edited("0.125", ".nan"), 13, "needs a number"},
      {edited("0.125", "$grain"), 13, "no knob \"grain\""},
      {edited("{iterations: 1}", "{iterations: 1,5}"), 22, "with a point"},
      {edited("{iterations: 1}", "{iterations:1}"), 22, "space after the colon"},
      {edited("with: {iterations: 1}", "iterations: 1"), 22, "under with:"},
      {edited("height < 0,", "min(height, 1) < 0,"), 19, "quotes"},
      {edited("height < 0,", "height = 0,"), 19, "=="},
      {edited("height < 0,", "height,"), 19, "condition"},
      {edited("\"#a0b060\"", "#a0b060"), 6, "quotes"},
      {edited("\"#a0b060\"", "\u201c#a0b060\u201d"), 6, "curly"},
      {edited("\"#a0b060\"", "green"), 6, "hex"},
      {edited("    use: noise", "\tuse: noise"), 10, "tab"},
      {edited("use: classify", "use: \"classify"), 15, "quote"},
      {edited("use: classify", "use: classify # caf\xe9"), 15, "UTF-8"},
      {edited("[40, 30]", "&a [*a, 30]"), 3, "alias"},
      {edited("[40, 30]", "[0, 30]"), 3, "at least 1"},
      {edited("seed: 7", "seed: LW-AAAA-AAAB"), 2, "typo"},
      {edited("landweave: 1", "landweave: 2"), 1, "version"},
      {edited("landweave: 1\n", ""), 1, "landweave: 1"},
      {kValley + "---\nseed: 8\n", 23, "second YAML document"},
      {kValley + "  - use: smoothing\n", 23, "give this one its own"},
      {kValley + "  - use: connected\n", 23, "under guarantees"},
      {kValley + "  - use: hierarchy\n", 23, "set \"low\" for hierarchy"},
      {kValley + "    in: height\n", 23, "is of type field"},
      {kValley + "    in: terrain@nobody\n", 23, "no pass has the id"},
      {kValley + "keep: [terain]\n", 23, "did you mean \"terrain\"?"},
      {edited("[40, 30]", "infinite") + "guarantees: [connected]\n", 23, "\"connected\" needs the whole map"},
      {edited("[40, 30]", "[99999, 99999]") + "guarantees: [connected]\n", 23, "limit of 2^30"},
      {",", 1, "YAML"},
      {"", 1, "landweave: 1"},
  };
  for (const auto& [yaml, line, words] : slips) {
    const Diagnostic first = mistakes_in(yaml)[0];
    EXPECT_EQ(first.line, line) << first.text();
    EXPECT_THAT(first.message, HasSubstr(words));
  }
}

TEST(Reading, AllMistakesComeAtOnceWithTheLineAndAMarker) {
  const std::vector<Diagnostic> all = mistakes_in(edited("tile: moss", "tile: mos", edited("frequency", "frequncy")));
  ASSERT_EQ(all.size(), 2U);
  EXPECT_EQ(all[0].text(),
            "valley.yaml:13:7: noise has no parameter \"frequncy\"; did you mean \"frequency\"?\n"
            "   13 |       frequncy: 0.125\n"
            "      |       ^~~~~~~~");
  EXPECT_EQ(all[1].line, 20U);
}

TEST(Reading, InputPastALimitIsRefusedByName) {
  std::string aliases = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
  for (int i = 1; i < 12; ++i) {
    const std::string last = "*a" + std::to_string(i - 1) + ", ";
    aliases += "a" + std::to_string(i) + ": &a" + std::to_string(i) + " [";
    for (int k = 0; k < 8; ++k) aliases += last;
    aliases += "]\n";
  }
  EXPECT_THAT(error_of(aliases), HasSubstr("million nodes"));
  EXPECT_THAT(error_of("name: " + std::string(70, '[') + std::string(70, ']')), HasSubstr("64 deep"));
  EXPECT_THAT(error_of(std::string(17 << 20, '#')), HasSubstr("16 MiB"));
  std::string tiles = "tiles:\n";
  std::string passes = "passes:\n";
  std::string halos = "size: infinite\ntiles: {a: {}}\npasses:\n  - {use: fill, with: {weights: {a: 1}}}\n";
  for (int i = 0; i < 256; ++i) tiles += "  t" + std::to_string(i) + ": {}\n";
  for (int i = 0; i < 10001; ++i) passes += "  - {use: noise, if: false, id: n" + std::to_string(i) + "}\n";
  for (int i = 0; i < 5; ++i)
    halos += "  - {use: smoothing, with: {iterations: 250}, id: s" + std::to_string(i) + "}\n";
  EXPECT_THAT(error_of(tiles), HasSubstr("255 tiles"));
  EXPECT_THAT(error_of(passes), HasSubstr("10000 passes"));
  EXPECT_THAT(error_of(halos), HasSubstr("add up to 1250"));
}

TEST(Reading, SettingsChangeKnobsAndParametersAndAreChecked) {
  const std::string yaml = edited("-0.25", "$level") + "params: {level: {default: -0.25, min: -1, max: 0}}\n";
  EXPECT_EQ(terrain_of(yaml, {.set = {"level=-0.5"}}), terrain_of(edited("-0.25", "-0.5")));
  EXPECT_EQ(terrain_of(yaml, {.set = {"ground.octaves=1"}}), terrain_of(edited("octaves: 3", "octaves: 1")));
  EXPECT_EQ(terrain_of(yaml, {.set = {"classify.rules.2.tile=reed"}}), terrain_of(edited("tile: moss", "tile: reed")));
  EXPECT_EQ(glyphs(host().load_text(yaml).with({.set = {"level=0"}}).generate().world),
            terrain_of(edited("-0.25", "0")));
  EXPECT_THAT(mistakes_in(yaml, {.set = {"level=2"}})[0].text(),
              HasSubstr("--set level=2: level must be from -1 to 0"));
  EXPECT_THAT(mistakes_in(yaml, {.set = {"levl=0"}})[0].message, HasSubstr("did you mean \"level\"?"));
  EXPECT_THAT(mistakes_in(yaml, {.set = {"grund.octaves=1"}})[0].message, HasSubstr("did you mean \"ground\"?"));
}

TEST(Reading, AMapFileReadsTheSameHoweverItWasSaved) {
  const Folder folder;
  const std::string yaml =
      "landweave: 1\nsize: 3x2\ntiles: {a: {glyph: \"\u2588\"}, b: {glyph: .}}\npasses: [{use: stamp, with: {map: "
      "{file: maps/m.txt}}}]";
  const auto read = [&](const std::string& bytes) {
    folder.write("maps/m.txt", bytes);
    return glyphs(host().load(folder.write("p.yaml", yaml)).generate().world);
  };
  EXPECT_THAT(read("\ufeff\u2588.\u2588 \r\n..\u2588\r\n\r\n"), ElementsAre("\u2588.\u2588", "..\u2588"));
  EXPECT_THAT([&] { read("...\n..\n"); },
              ::testing::ThrowsMessage<PipelineError>(HasSubstr("m.txt:2:1: this row has 2 glyphs")));
  EXPECT_THAT([&] { read("...\n\u2588?.\n"); },
              ::testing::ThrowsMessage<PipelineError>(HasSubstr("m.txt:2:2: no tile has the glyph \"?\"")));
}

}  // namespace
}  // namespace landweave::testing
