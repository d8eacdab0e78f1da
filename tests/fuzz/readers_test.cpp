#include "tests/fuzz/readers.hpp"

#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

TEST(Readers, AcceptTheirSamplesAndSurviveThemCutShort) {
  for (const FuzzedReader& reader : fuzzed_readers()) {
    for (const std::string& sample : reader.samples()) {
      EXPECT_EQ(refusal(reader, sample), "") << reader.name << "\n" << sample;
      for (std::size_t part = 0; part < 8; ++part)
        EXPECT_NO_THROW(refusal(reader, sample.substr(0, sample.size() * part / 8))) << reader.name << "\n" << sample;
    }
  }
}

std::string refusal_by(const char* reader, const std::string& bytes) { return refusal(fuzzed_reader(reader), bytes); }

std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

std::string tiled_map_of(const std::string& body) {
  return "<map width='1' height='1' tilewidth='16' tileheight='16'>" + body + "</map>";
}

TEST(Readers, RefuseWhatIsNotUnicode) {
  EXPECT_THAT(refusal_by("pipeline", "name: \xf7\xbf\xbf\xbf"), HasSubstr(":1:7: this is not UTF-8"));
  EXPECT_THAT(refusal_by("glyphs", "\u2591\xf8\x88\x80\x80\x80"), HasSubstr("map.txt:1:2: this is not UTF-8"));
  for (const std::string name : {"\xe9", "\xff\xfe", "&#xd800;", "&#x110000;"}) {
    EXPECT_THAT(refusal_by("tiled", tiled_map_of("<objectgroup><object name='" + name + "'/></objectgroup>")),
                HasSubstr("this is not UTF-8"));
  }
}

TEST(Readers, RefuseAControlCharacterInYaml) {
  EXPECT_THAT(refusal_by("pipeline", "landweave: 1\n#\x04passes: [noise]"),
              HasSubstr(":2:2: this is the control character U+0004"));
}

TEST(Readers, PlaceErrorsAfterARepeatedByteOrderMark) {
  EXPECT_THAT(refusal_by("pipeline", "\ufeff\ufefflandweave: 1\nname: \"a\npasses: [noise]"),
              HasSubstr(":2:7: this quote is never closed"));
}

TEST(Readers, SeeAValuePastItsAnchor) {
  const World world = generate(R"(size: [2, 2]
tiles: {water: {glyph: &wave ~}, sand: {glyph: .}}
passes:
  - use: stamp
    with:
      map: &shore |
        ~.
        ..)");
  EXPECT_THAT(glyphs(world), ElementsAre("~.", ".."));
  EXPECT_THAT(error_of("name: &n \"a\npasses: [noise]"), HasSubstr(":1:10: this quote is never closed"));
}

TEST(Readers, NameTheSlipsOfPastedYaml) {
  EXPECT_THAT(error_of("```yaml\npasses: [noise]\n```"), HasSubstr(":1:1: this line is Markdown's fence"));
  EXPECT_THAT(error_of(" name: a\npasses: [noise]"), HasSubstr(":2:1: this line is indented less"));
}

TEST(Readers, RefuseAFloodOfBracketsByItsStart) {
  // Were the whole text scanned first, the bad escape at its end would be the error.
  EXPECT_THAT(refusal_by("pipeline", std::string(200'000, '[') + R"("\q")"),
              HasSubstr("this is nested past the limit of 64"));
  EXPECT_EQ(refusal_by("pipeline", "landweave: 1\npasses: [noise]\nname: |\n  " + std::string(200'000, '[')), "");
}

TEST(Readers, KeepTheirMessagesShort) {
  const std::string message = error_of("passes: [{use: " + std::string(100'000, 'a') + "}]");
  EXPECT_THAT(message, HasSubstr(":1:16: there is no pass \"aaa"));
  EXPECT_LT(message.size(), 10'000);
}

TEST(Readers, ExplainATilesLayerInASumWithoutAPalette) {
  EXPECT_THAT(error_of("passes: [fill, {use: formula, with: {value: terrain + 1}}]"),
              HasSubstr("\"terrain\" holds tiles, not numbers"));
}

TEST(Readers, RefuseAnEndlessListInAnExpression) {
  EXPECT_THAT(refusal_by("expression", "terrain in [" + repeated("sand,", 10'001) + "sand]"),
              HasSubstr("past the limit of 10000 terms"));
}

TEST(Readers, RefuseATiledFileThatWouldExpandWithoutBound) {
  EXPECT_THAT(refusal_by("tiled", tiled_map_of("<group name='" + std::string(1025, 'n') + "'/>")),
              HasSubstr("past the limit of 1024 bytes"));
  EXPECT_THAT(refusal_by("tiled", R"({"layers": [])" + repeated(R"(, "a": {})", 256) + "}"),
              HasSubstr("past the limit of 256 keys"));

  const Folder folder;
  folder.write("big.tx", "<template><object/></template><!--" + std::string(1 << 20, 'x') + "-->");
  const auto map = folder.write(
      "map.tmx", tiled_map_of("<objectgroup>" + repeated("<object template='big.tx'/>", 128) + "</objectgroup>"));
  EXPECT_THAT(error_of("passes: [{use: load, out: {features: all}, with: {map: {file: " + map.string() + "}}}]"),
              HasSubstr("past the limit of 128 MiB"));
}

}  // namespace
}  // namespace landweave::testing
