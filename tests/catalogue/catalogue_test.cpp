#include <clocale>
#include <fstream>
#include <sstream>

#include "landweave/reference.hpp"
#include "tests/formats/samples.hpp"

namespace landweave::testing {
namespace {

/// Compares a generated file with the committed one, and names the first line that differs.
void expect_committed(const std::string& name, const std::string& generated) {
  if (std::getenv("LANDWEAVE_REGENERATE") != nullptr) std::ofstream(source_dir() / name, std::ios::binary) << generated;
  std::istringstream ours(generated);
  std::istringstream committed(read_file(source_dir() / name));
  for (std::string a, b; ours || committed; a.clear(), b.clear()) {
    std::getline(ours, a);
    std::getline(committed, b);
    ASSERT_EQ(a, b)
        << name << " is out of date; if the change is meant, run LANDWEAVE_REGENERATE=1 tools/dev test -L catalogue";
  }
}

/// One line for each pass, with a hash of each layer as that pass left it.
std::string entry_for(const std::string& preset, const Pipeline& pipeline, std::uint64_t seed) {
  Request request{.seed = seed};
  if (pipeline.infinite()) request.region = Rect(seed == 0 ? -70 : 1'000'000'000'000, -20, 160, 120);
  const Result result = pipeline.generate(request);
  const std::vector<PassGraph::Pass> passes = pipeline.graph().passes;
  for (const PassGraph::Pass& pass : passes) {
    for (const std::string& layer : pass.writes) request.keep.push_back(layer + "@" + pass.id);
  }
  const World versions = pipeline.generate(request).world;
  std::ostringstream text;
  text.imbue(std::locale::classic());
  for (const Layer& layer : versions.layers())
    text << preset << " seed " << seed << "  " << to_hex(layer.hash()) << "  " << layer.name() << '\n';
  text << preset << " seed " << seed << "  " << result.world.hash() << "  attempts=" << result.report.attempts;
  for (const Report::Measure& metric : result.report.metrics) text << ' ' << metric.name << '=' << metric.value;
  return text.str() + "\n\n";
}

std::string catalogue() {
  std::string text;
  for (const std::string& preset : presets()) {
    const Pipeline pipeline = host().load(preset);
    text += entry_for(preset, pipeline, 0);
    if (!preset.starts_with("examples/")) text += entry_for(preset, pipeline, 20270102);
  }
  return text;
}

TEST(Catalogue, EveryPresetGivesItsGoldenWorldsAtEverySimdLevel) {
  at_each_simd_level([] { expect_committed("tests/catalogue/golden.txt", catalogue()); });
}

/// Two seeds miss most of a pass's branches, and compilers may differ in any of them.
TEST(Catalogue, EveryPresetGivesItsGoldenWorldsOverADozenSeeds) {
  std::string text;
  for (const std::string& preset : presets()) {
    const Pipeline pipeline = host().load(preset);
    text += preset;
    for (int seed = 1; seed <= 12; ++seed) {
      Request request{.seed = seed};
      if (pipeline.infinite()) request.region = Rect(seed * 1000, -20, 96, 96);
      text += " " + pipeline.generate(request).world.hash().substr(0, 8);
    }
    text += "\n";
  }
  expect_committed("tests/catalogue/seeds.txt", text);
}

/// The bytes of a world in each format, and the hashes of what reads back.
Rows files_of(const World& world, const Folder& folder) {
  Rows files;
  for (const char* name : {"w.json", "w.tmx", "w.tmj", "w.tscn", "w.csv", "w.txt", "w.png"}) {
    save(world, std::array{folder.path() / name});
    files.push_back(read_file(folder.path() / name));
  }
  files.push_back(load_world(folder.path() / "w.json").hash());
  for (const char* name : {"w.tmx", "w.tmj"}) {
    files.push_back(generate(loading(folder.path() / name, {world.area().width, world.area().height})).hash());
  }
  return files;
}

TEST(Catalogue, AGameThatSetsACommaDecimalLocaleGetsTheSameWorldsAndFiles) {
  const Folder folder;
  const auto everything = [&] {
    return std::array{files_of(sample_world({1234, -5678}), folder),
                      files_of(host().load("meadow").generate({.seed = 1}).world, folder),
                      files_of(host().load("roguelike").generate({.seed = 1}).world, folder),
                      Rows{pipeline_schema(host().passes())}};
  };
  const auto expected = everything();
  ASSERT_EQ(shell(folder, "localedef -i de_DE -f ISO-8859-1 ./comma").status, 0);
  setenv("LOCPATH", folder.path().c_str(), 1);
  ASSERT_NE(std::setlocale(LC_ALL, "comma"), nullptr);
  unsetenv("LOCPATH");
  struct German : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };
  std::locale::global(std::locale(std::locale::classic(), new German));
  EXPECT_EQ(std::to_string(0.5), "0,500000");
  EXPECT_EQ((std::ostringstream() << 1234.5).str(), "1.234,5");
  expect_committed("tests/catalogue/golden.txt", catalogue());
  EXPECT_TRUE(everything() == expected);
  std::locale::global(std::locale::classic());
}

TEST(Catalogue, TheReferenceAndTheSchemaMatchTheDeclarations) {
  expect_committed("docs/passes.md", passes_markdown(host().passes()));
  expect_committed("schemas/pipeline.schema.json", pipeline_schema(host().passes()));
}

TEST(Catalogue, TheSchemaAcceptsEveryPresetAndRefusesSlips) {
  const Folder folder;
  const std::string check =
      "/usr/bin/python3 -c 'import sys, json, yaml, jsonschema\nschema = "
      "jsonschema.Draft7Validator(json.load(open(sys.argv[1])))\n"
      "for name in sys.argv[2:]: print(schema.is_valid(yaml.safe_load(open(name))), name)' " +
      (source_dir() / "schemas/pipeline.schema.json").string();
  std::string files;
  for (const std::string& preset : presets()) files += " " + preset_file(preset).string();
  EXPECT_THAT(shell(folder, check + files).out, AllOf(StartsWith("True"), Not(HasSubstr("False"))));
  folder.write("key", "passes: [{use: noise, with: {frequncy: 1}}]");
  folder.write("range", "passes: [{use: noise, with: {octaves: 0}}]");
  folder.write("name", "passes: [{use: nois}]");
  EXPECT_EQ(shell(folder, check + " key range name").out, "False key\nFalse range\nFalse name\n");
}

}  // namespace
}  // namespace landweave::testing
