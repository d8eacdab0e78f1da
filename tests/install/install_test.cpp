#include "tests/harness/pages.hpp"

namespace landweave::testing {
namespace {

/// The commands of the first tutorial, and of every page that needs an install.
std::string tutorial_commands() {
  std::string script;
  for (const Page& page : manual_pages()) {
    if (page.needs_an_install() || page.path.stem() == "compose-a-pipeline") script += page.commands();
  }
  return script;
}

/// Moves an install from `staged`, and uses it as a newcomer would.
void expect_usable(const Folder& folder, const std::string& extra) {
  const Outcome outcome = shell(folder,
                                "set -e\nmv staged moved\nPREFIX=$PWD/moved\nPATH=$PREFIX/bin:/usr/bin:/bin\n"
                                "landweave run archipelago --seed 1 --json -o archipelago.png\n" +
                                    tutorial_commands() + extra);
  ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr(host().load("archipelago").generate({.seed = 1}).world.hash()),
                                 HasSubstr("100% tests passed"), HasSubstr("floor 5: ")));
}

TEST(Install, ThePackageRunsBothTutorialsAfterAMoveAndTakesAPluginBuiltWithClang) {
  const Folder folder;
  const Outcome packed =
      shell(folder, "cpack --config " + (binary_dir() / "CPackConfig.cmake").string() +
                        " -B pack && mkdir staged && tar xf pack/*.tar.gz --strip-components=1 -C staged");
  ASSERT_EQ(packed.status, 0) << packed.out << packed.err;
  expect_usable(folder, R"(
cmake -S reefs -B clang -DCMAKE_PREFIX_PATH="$PREFIX" -DCMAKE_CXX_COMPILER=clang++-16 -DCMAKE_CXX_FLAGS=-stdlib=libc++
cmake --build clang
ldd clang/reefs.so | grep -q 'libc++'
landweave run reefs/pipeline.yaml --plugins clang --seed 1 -o clang.json
landweave run reefs/pipeline.yaml --plugins reefs/build --seed 1 -o gcc.json
cmp clang.json gcc.json
)");
}

TEST(Install, ACloneBuildsAndInstallsWithTheDocumentedCommands) {
  const Folder folder;
  // The compiler cache makes this quick, since it sees both trees by their relative paths.
  const Outcome built = shell(
      folder, "git clone -q file://" + source_dir().string() +
                  " clone && clone/tools/dev build && cmake --install clone/build --prefix staged && rm -rf clone");
  ASSERT_EQ(built.status, 0) << built.out << built.err;
  expect_usable(folder, "");
}

}  // namespace
}  // namespace landweave::testing
