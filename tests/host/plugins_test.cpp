#include <map>
#include <set>

#include "landweave/conformance.hpp"
#include "landweave/sdk/registry.hpp"
#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

std::string fixture(const std::string& name) { return binary_dir() / "tests/fixtures" / (name + ".so"); }

std::map<std::string, std::string> problems_in(const std::filesystem::path& library) {
  std::map<std::string, std::string> problems;
  test_plugin({library}, [&](const PassFindings& findings) {
    problems[findings.pass] = "";
    for (const std::string& problem : findings.problems) problems[findings.pass] += problem + "\n";
  });
  return problems;
}

TEST(Plugins, APassInPlainCWorksAndConforms) {
  const Pipeline pipeline = Host({{fixture("stripes")}}).load_text("landweave: 1\n" + drawn({"....."}) + "  - stripes");
  EXPECT_THAT(glyphs(pipeline.generate().world), ElementsAre(":.:.:"));
  EXPECT_EQ(problems_in(fixture("stripes")).at("stripes"), "");
}

TEST(Plugins, LinkedStaticallyTheyGiveTheSameWorlds) {
  const Host linked({.linked = linked_plugins(), .installed = false});
  EXPECT_EQ(linked.passes().size(), host().passes().size());
  for (const std::string& preset : presets()) {
    EXPECT_EQ(linked.load(preset).generate({.seed = 8}).world.hash(),
              host().load(preset).generate({.seed = 8}).world.hash())
        << preset;
  }
}

TEST(Plugins, ALibraryThatCannotServeIsNamed) {
  const Folder folder;
  const std::string bytes = read_file(fixture("stripes"));
  const auto loading = [](const std::vector<std::filesystem::path>& paths) {
    return [paths] { Host({paths}).passes(); };
  };
  const auto refused = [](const char* file, const char* words) {
    return ::testing::ThrowsMessage<Error>(AllOf(HasSubstr(file), HasSubstr(words)));
  };
  EXPECT_THAT(loading({fixture("stale")}), refused("stale.so", "ABI version 0"));
  EXPECT_THAT(loading({folder.write("text.so", "not a library")}), refused("text.so", "cannot be loaded"));
  EXPECT_THAT(loading({folder.write("cut.so", bytes.substr(0, 3000))}), refused("cut.so", "cut short"));
  EXPECT_THAT(loading({binary_dir() / "lib/liblandweave.so"}), refused("liblandweave.so", "not a Landweave plugin"));
  EXPECT_THAT(loading({fixture("stripes"), folder.write("twin.so", bytes)}), refused("twin.so", "stripes.so"));
}

TEST(Plugins, ALibraryBesideAPipelineIsNeverLoaded) {
  const Folder folder;
  folder.write("stripes.so", read_file(fixture("stripes")));
  folder.write("p.yaml", "landweave: 1\n" + drawn({"."}) + "  - stripes");
  EXPECT_EQ(shell(folder, "LANDWEAVE_PLUGIN_PATH=: landweave run p.yaml").status, 2);
  EXPECT_EQ(shell(folder, "LANDWEAVE_PLUGIN_PATH=$PWD landweave run p.yaml").status, 0);
  EXPECT_THAT(shell(folder, "landweave passes stripe --plugins .").err, HasSubstr("did you mean \"stripes\"?"));
  EXPECT_THAT(shell(folder, "landweave passes --schema --plugins .").out, HasSubstr("The stripes' tile."));
}

TEST(Plugins, AnExceptionOrACrashNamesThePassAndTheReplayCommand) {
  const Folder folder;
  for (const std::string pass : {"throws_at_zero", "crashes"}) {
    folder.write("p.yaml", "landweave: 1\n" + drawn({"....."}) + "  - {use: " + pass + ", with: {amount: 0}}");
    const Outcome outcome = shell(folder, "landweave run p.yaml --seed 6 -o x.png --plugins " + fixture("faulty"));
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, AllOf(StartsWith("seed 6: the pass \"" + pass + "\""),
                                   HasSubstr("replay: landweave run p.yaml --seed 6 --plugins")));
  }
  EXPECT_EQ(shell(folder, "ls -A").out, "p.yaml\n");
}

TEST(Conformance, FindsEachKindOfFault) {
  const std::map<std::string, std::string> problems = problems_in(fixture("faulty"));
  EXPECT_EQ(problems.at("short_halo"), "it reads past its halo of 1; a halo of 3 would do\n");
  EXPECT_THAT(problems.at("spills"), HasSubstr("writes outside its region"));
  EXPECT_THAT(problems.at("scribbles"), HasSubstr("writes to an input"));
  EXPECT_THAT(problems.at("counts"), HasSubstr("called twice"));
  EXPECT_THAT(problems.at("tile_bound"), HasSubstr("depends on the tiling"));
  EXPECT_THAT(problems.at("rounds"), HasSubstr("floating-point mode"));
  EXPECT_THAT(problems.at("throws_at_zero"), HasSubstr("with amount: 0: nothing to divide by"));
  EXPECT_THAT(problems.at("fails_when_tiny"), HasSubstr("at the size 1x1"));
  EXPECT_THAT(problems.at("lazy"), HasSubstr("unset"));
}

TEST(Conformance, EveryBuiltInPassConforms) {
  std::set<std::filesystem::path> libraries;
  for (const PassInfo& pass : host().passes()) libraries.insert(pass.library);
  std::size_t count = 0;
  for (const std::filesystem::path& library : libraries) {
    for (const auto& [pass, problems] : problems_in(library)) {
      EXPECT_EQ(problems, "") << pass;
      ++count;
    }
  }
  EXPECT_EQ(count, host().passes().size());
}

}  // namespace
}  // namespace landweave::testing
