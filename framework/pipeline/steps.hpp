#pragma once

#include "framework/pipeline/reader.hpp"

namespace landweave {

/// `--set ID.PARAMETER=VALUE`
struct Override {
  std::string id;
  Names path;
  Node value;
  bool used = false;
};

/// Adds the tiles and markers of the files that `passes:` uses, since every pass must see the whole palette.
void read_part_legends(const Reader& reader, const Node& root, Legend& legend);

/// Reads `passes:` and `guarantees:` into the graph.
void read_steps(const Reader& reader, const Node& root, std::vector<Override>& overrides, const lw_host& services,
                Graph& graph);

}  // namespace landweave
