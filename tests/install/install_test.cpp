#include "tests/harness/harness.hpp"

namespace landweave::testing {
namespace {

/// The shell blocks of a page of the manual, as one script.
std::string commands_in(const std::string& page) {
  const std::string text = read_file(source_dir() / "docs" / page);
  std::string script;
  for (std::size_t at = 0; (at = text.find("```sh\n", at)) != std::string::npos; at += 6)
    script += text.substr(at + 6, text.find("```", at + 6) - at - 6);
  return script;
}

/// Moves an install from `staged`, and uses it as a newcomer would.
void expect_usable(const Folder& folder, const std::string& extra) {
  const Outcome outcome = shell(folder,
                                "set -e\nmv staged moved\nPREFIX=$PWD/moved\nPATH=$PREFIX/bin:/usr/bin:/bin\n"
                                "landweave run archipelago --seed 1 --json -o archipelago.png\n" +
                                    commands_in("write-a-pass.md") + commands_in("compose-a-pipeline.md") + extra);
  ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr(host().load("archipelago").generate({.seed = 1}).world.hash()),
                                 HasSubstr("100% tests passed")));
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
