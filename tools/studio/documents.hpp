#pragma once

#include <nlohmann/json.hpp>

#include "landweave/host.hpp"
#include "landweave/stages.hpp"

/// What the page is sent. web/protocol.ts has the other side of each.
namespace landweave::studio {

using Json = nlohmann::json;

/// The most cells that one request may ask for.
inline constexpr Coord kMostRegionCells = Coord{2048} * 2048;

/// The region that the thumbnails show, and the map at first. The rest of a larger world streams in.
Rect home_of(const Pipeline& pipeline);

/// `written` is the pipeline before the page's changes, and `layout` is empty without Graphviz.
Json world_document(const Host& host, const Pipeline& written, const Stages& stages, const std::string& layout);
Json picture_document(const Stages& stages, const StageView& view);
Json rect_document(const Rect& rect);
Json problem_document(const std::exception& error);
/// Empty if Graphviz is missing; the page then stacks the passes.
std::string layout_of(const PassGraph& graph);

std::string base64(std::string_view bytes);
std::string to_text(const Json& json);

}  // namespace landweave::studio
