#pragma once

#include <algorithm>
#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "tests/harness/harness.hpp"

namespace landweave::testing {

/// A page of the manual, split into its fenced blocks and the lines between them.
struct Page {
  struct Block {
    std::string language, options, text;
    int line = 0;
  };

  std::filesystem::path path;
  std::vector<Block> blocks;
  std::vector<std::string> prose;

  explicit Page(const std::filesystem::path& file) : path(file) {
    std::istringstream lines(read_file(file));
    bool fenced = false;
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
      ++number;
      if (const std::size_t indent = line.find_first_not_of(' '); line.find("```") == indent && indent != line.npos) {
        fenced = !fenced;
        const std::string info = line.substr(indent + 3);
        const std::size_t space = std::min(info.find(' '), info.size());
        if (fenced) blocks.push_back({info.substr(0, space), info.substr(space), "", number});
      } else if (fenced) {
        blocks.back().text += line + '\n';
      } else {
        prose.push_back(line);
      }
    }
  }

  /// Its `sh` blocks, as one script.
  std::string commands() const {
    std::string script;
    for (const Block& block : blocks) script += block.language == "sh" ? block.text : "";
    return script;
  }
  /// The install tests run the commands of such a page, and the manual's own test those of the others.
  bool needs_an_install() const { return commands().find("$PREFIX") != std::string::npos; }
};

/// The README and the pages under docs.
inline std::vector<Page> manual_pages() {
  std::vector<Page> pages{Page(source_dir() / "README.md")};
  for (const auto& entry : std::filesystem::directory_iterator(source_dir() / "docs")) {
    if (entry.path().extension() == ".md") pages.emplace_back(entry.path());
  }
  std::ranges::sort(pages, {}, &Page::path);
  return pages;
}

}  // namespace landweave::testing
