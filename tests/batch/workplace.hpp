#pragma once

#include "tests/harness/harness.hpp"

namespace landweave::testing {

/// A folder with `p.yaml`, whose one pass misbehaves as `hazard.deed` says, and `endless.yaml`, its infinite twin.
class Workplace : public ::testing::Test {
 protected:
  Workplace() {
    const std::string body = "landweave: 1\ntiles: {wall: {walkable: false}, floor: {}}\npasses:\n  - use: hazard\n";
    folder.write("p.yaml", body + "size: [20, 4]\n");
    folder.write("endless.yaml", body + "size: infinite\n");
  }

  Outcome run(const std::string& command) const {
    return shell(folder,
                 "export LANDWEAVE_PLUGIN_PATH='" + (binary_dir() / "tests/hazards").string() + "'\n" + command);
  }
  /// Expects this exit status, and returns all that was printed.
  std::string expect(int status, const std::string& command) const {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, status) << command << "\n" << outcome.out << outcome.err;
    return outcome.out + outcome.err;
  }
  std::string read(const std::string& name) const { return read_file(folder.path() / name); }

  Folder folder;
};

}  // namespace landweave::testing
