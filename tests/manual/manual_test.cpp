#include <cctype>
#include <regex>
#include <set>

#include "tests/harness/pages.hpp"

namespace landweave::testing {

void PrintTo(const Page& page, std::ostream* out) { *out << page.path.filename().string(); }

namespace {
namespace fs = std::filesystem;

/// The value of `name=value` after a fence's language, or "".
std::string option_of(const Page::Block& block, const std::string& name) {
  std::istringstream words(block.options);
  for (std::string word; words >> word;) {
    if (word.starts_with(name + "=")) return word.substr(name.size() + 1);
  }
  return "";
}

/// A fragment as a pipeline. It holds top-level keys, a list of steps, or the parameters of the pass named by `use=`.
std::string completed(const Page::Block& block) {
  std::string yaml = "landweave: 1\nextends: " + option_of(block, "extends") + "\n";
  const std::string pass = option_of(block, "use");
  if (pass.empty()) return yaml + (block.text.starts_with("- ") ? "passes:\n" : "") + block.text;
  yaml += "passes:\n- id: shown\n  use: " + pass + "\n  with:\n";
  std::istringstream lines(block.text);
  for (std::string line; std::getline(lines, line);) yaml += "    " + line + "\n";
  return yaml;
}

/// What GitHub makes of each heading.
std::set<std::string> anchors_in(const Page& page) {
  std::set<std::string> anchors;
  for (const std::string& line : page.prose) {
    if (!line.starts_with('#')) continue;
    std::string anchor;
    for (const unsigned char c : line.substr(line.find(' ') + 1)) {
      if (std::isalnum(c) != 0 || c == '_' || c == '-' || c > 127) anchor += static_cast<char>(std::tolower(c));
      if (c == ' ') anchor += '-';
    }
    anchors.insert(anchor);
  }
  return anchors;
}

struct Link {
  fs::path file;
  std::string anchor;
};

/// The relative links and pictures, in Markdown or HTML.
std::vector<Link> links_in(const Page& page) {
  static const std::regex link(R"re((?:\]\(|src="|href=")(?!https?:)([^)"#]*)#?([^)"]*))re");
  std::vector<Link> links;
  for (const std::string& line : page.prose) {
    for (std::sregex_iterator found(line.begin(), line.end(), link); found != std::sregex_iterator(); ++found) {
      const std::string file = (*found)[1];
      links.push_back({file.empty() ? page.path : (page.path.parent_path() / file).lexically_normal(), (*found)[2]});
    }
  }
  return links;
}

class ManualPage : public ::testing::TestWithParam<Page> {};

TEST_P(ManualPage, HasCommandsAndPipelinesThatWork) {
  const std::set<std::string> only_shown{"", "text", "bash", "yml", "json", "c", "cpp", "csharp", "python", "cmake"};
  const Folder folder;
  const auto expect_success = [&](const std::string& script) {
    // The limit is for a command that never ends, such as a server.
    folder.write(".block", script);
    const Outcome outcome = shell(folder, "timeout 300 bash -eo pipefail .block");
    EXPECT_EQ(outcome.status, 0) << script << '\n' << outcome.err;
  };
  for (const Page::Block& block : GetParam().blocks) {
    SCOPED_TRACE(GetParam().path.string() + ":" + std::to_string(block.line));
    if (block.language == "sh") {
      if (!GetParam().needs_an_install()) expect_success(block.text);
    } else if (block.language != "yaml") {
      EXPECT_TRUE(only_shown.contains(block.language)) << "docs/architecture.md lists the languages of blocks";
    } else if (block.text.starts_with("landweave: 1")) {
      folder.write("shown.yaml", block.text);
      expect_success("landweave run shown.yaml --seed 1 --json");
    } else if (option_of(block, "extends").empty()) {
      ADD_FAILURE() << "a fragment needs a preset to go in, as in ```yaml extends=cave; see docs/architecture.md";
    } else {
      folder.write("shown.yaml", completed(block));
      expect_success("landweave check shown.yaml");
    }
  }
}

TEST_P(ManualPage, HasLinksAndPicturesThatLeadSomewhere) {
  EXPECT_THAT(GetParam().prose, ::testing::Contains(StartsWith("# "))) << "it has no title";
  for (const auto& [file, anchor] : links_in(GetParam())) {
    EXPECT_TRUE(fs::exists(file)) << file;
    if (anchor.empty() || !fs::exists(file)) continue;
    EXPECT_TRUE(anchors_in(Page(file)).contains(anchor)) << file << " has no heading for #" << anchor;
  }
}

INSTANTIATE_TEST_SUITE_P(Manual, ManualPage, ::testing::ValuesIn(manual_pages()), [](const auto& page) {
  std::string name = page.param.path.stem().string();
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST(Manual, TheReadmeLeadsToEveryPageAndSomePageShowsEveryPicture) {
  std::set<fs::path> reached;
  for (const Page& page : manual_pages()) {
    for (const Link& link : links_in(page)) {
      if (link.file.extension() != ".md" || page.path.stem() == "README") reached.insert(link.file);
    }
  }
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(source_dir() / "docs")) {
    EXPECT_TRUE(entry.is_directory() || reached.contains(entry.path())) << entry.path();
  }
}

TEST(Manual, TheGalleryHasEveryPreset) {
  const std::string commands = Page(source_dir() / "docs/gallery.md").commands();
  for (const std::string& preset : presets()) EXPECT_THAT(commands, HasSubstr("landweave run " + preset + " "));
}

}  // namespace
}  // namespace landweave::testing
