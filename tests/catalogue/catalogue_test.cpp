#include <fstream>
#include <sstream>

#include "landweave/reference.hpp"
#include "tests/harness/harness.hpp"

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
  for (const Layer& layer : versions.layers())
    text << preset << " seed " << seed << "  " << to_hex(layer.hash()) << "  " << layer.name() << '\n';
  text << preset << " seed " << seed << "  " << result.world.hash() << "  attempts=" << result.report.attempts;
  for (const Report::Measure& metric : result.report.metrics) text << ' ' << metric.name << '=' << metric.value;
  return text.str() + "\n\n";
}

TEST(Catalogue, EveryPresetGivesItsGoldenWorldsAtEverySimdLevel) {
  std::vector<std::pair<std::string, Pipeline>> pipelines;
  for (const std::string& preset : presets()) pipelines.emplace_back(preset, host().load(preset));
  at_each_simd_level([&] {
    std::string text;
    for (const auto& [preset, pipeline] : pipelines) {
      text += entry_for(preset, pipeline, 0);
      if (!preset.starts_with("examples/")) text += entry_for(preset, pipeline, 20270102);
    }
    expect_committed("tests/catalogue/golden.txt", text);
  });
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
