#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "landweave/landweave.hpp"

namespace landweave::testing {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

using Rows = std::vector<std::string>;

/// A host with the built-in plugins.
const Host& host();
/// Loads pipeline text, to which it adds `landweave: 1` as a last line.
Pipeline load(const std::string& yaml, const Settings& settings = {});
World generate(const std::string& yaml, Seed seed = 1);
/// The message of the `Error` that loading or generating throws. The test fails if there is none.
std::string error_of(const std::string& yaml, Status expected = Status::bad_input);

/// The start of a pipeline whose `terrain` is these glyph rows; further items of `passes:` can follow. Its tiles are
/// `#` wall and `~` water, which are not walkable, and `.` floor, `:` sand, `,` grass, `%` dirt and `^` stone.
std::string drawn(const Rows& rows);
/// A tiles layer as glyph rows.
Rows glyphs(const World& world, const std::string& layer = "terrain");

/// Runs `check` once at each level of LANDWEAVE_SIMD.
void at_each_simd_level(const std::function<void()>& check);
/// Expects one world at every SIMD level, thread count and tile size, with and without a cache.
void expect_repeatable(const Pipeline& pipeline, const Request& request);
/// Expects chunks of this side, made in a shuffled order, to equal the whole region, each feature exactly once.
void expect_seamless(const Pipeline& pipeline, Seed seed, const Rect& region, Coord chunk);

/// `full`, or a twentieth of it under the sanitizers, which are many times slower.
int seed_count(int full);

std::filesystem::path source_dir();
std::filesystem::path binary_dir();
std::string read_file(const std::filesystem::path& path);

/// An empty folder that is removed with this object.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  ~Folder();
  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path write(const std::string& name, const std::string& bytes) const;

 private:
  std::filesystem::path path_;
};

struct Outcome {
  int status = 0;
  std::string out, err;
};
/// Runs a shell command in the folder, with the built `landweave` on the PATH.
Outcome shell(const Folder& folder, const std::string& command);

}  // namespace landweave::testing
