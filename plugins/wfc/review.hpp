#pragma once

#include "blocks.hpp"

/// What can be said against a model before anything is generated.
namespace landweave::wfc {

/// Refuses a rule or piece that can stand nowhere on the map, and an example of which nothing can. A lost tile of an
/// example gets a warning.
void review_tiles(const Brief& brief, Setup& setup);
/// Refuses a background that leaves the blocks no choice, and warns of tiles that cannot stand in it.
void review_background(const Brief& brief, const Blocks& blocks, Setup& setup);

}  // namespace landweave::wfc
