#pragma once

#include <vector>

#include "landweave/kernels/checks.hpp"
#include "landweave/kernels/walking.hpp"

namespace landweave::kernels {

/// The two ports through which a pass finds features by name. Derive the pass from it.
struct Landmarks {
  Reads<Feature> spawns, rooms;

  template <class Declaration>
  static Declaration& declare_ports(Declaration& pass) {
    return pass.port(&Landmarks::spawns, "spawns", "Features to look through.")
        .optional()
        .port(&Landmarks::rooms, "rooms", "More features to look through.")
        .optional();
  }

  template <class Visit>
  void each_feature(const Region& region, const Visit& visit) const {
    for (const Reads<Feature> port : {spawns, rooms}) {
      if (!port.used) continue;
      for (const Feature& feature : region.in(port)) visit(feature);
    }
  }

  /// Calls `visit` for the features of this kind or, if there is none, for the rooms with this role. So `start` is the
  /// point and not the room around it.
  template <class Visit>
  void each_named(const Region& region, const std::string& name, const Visit& visit) const {
    bool any = false;
    each_feature(region, [&](const Feature& feature) {
      if (!feature.is(name)) return;
      any = true;
      visit(feature);
    });
    if (any) return;
    each_feature(region, [&](const Feature& feature) {
      if (feature.is("room") && feature["role"].text() == name) visit(feature);
    });
  }

  /// The footprints of the features of this name. If there is none, or one has no walkable cell, the attempt has
  /// failed and the result is empty.
  std::pmr::vector<Rect> locate(const Region& region, Workspace& workspace, const Bitmap& open,
                                const std::string& name) const {
    std::pmr::vector<Rect> found(&workspace);
    each_named(region, name, [&](const Feature& feature) { found.push_back(footprint(feature)); });
    if (found.empty()) {
      region.fail("there is no " + in_quotes(name) +
                  "; place one with an earlier pass, or name the layer that holds it under \"in\"");
    }
    for (const Rect& place : found) {
      if (central_cell(open, place)) continue;
      region.fail("the " + name + " at " + to_text(place.origin()) + " is not on a walkable cell", place.origin());
      return std::pmr::vector<Rect>(&workspace);
    }
    return found;
  }
};

/// The same, for a pass that walks between the features.
struct WalkingPass : Landmarks {
  Reads<Tile> terrain;
  TileSet walkable;

  template <class Declaration>
  static Declaration& declare_ports(Declaration& pass) {
    return Landmarks::declare_ports(pass.global().port(&WalkingPass::terrain, "terrain", "The map to walk on."));
  }
  void prepare(const Setup& setup) { walkable = setup.walkable(); }
  Bitmap open_cells(const Region& region, Workspace& workspace) const {
    return {workspace, region.in(terrain), walkable};
  }
};

}  // namespace landweave::kernels
