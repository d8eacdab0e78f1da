#pragma once

#include "brief.hpp"
#include "pieces.hpp"
#include "rules.hpp"

namespace landweave::wfc {

/// The parameters of the pass, as the user wrote them.
struct Settings {
  struct Border {
    std::optional<Names> all, top, right, bottom, left;
    static void declare(Fields<Border>& border);
  };
  struct Zone {
    Condition when;
    Names only;
    static void declare(Fields<Zone>& zone);
  };

  std::optional<Rules> rules;
  bool mutual;
  std::optional<std::vector<Names>> touching;
  std::optional<Pieces> pieces;
  std::optional<RawMap> example;
  int pattern;
  Symmetry symmetry;
  bool periodic_input;
  Table<std::string, double> weights;

  bool periodic;
  Names fixed;
  std::optional<Border> border;
  std::vector<Zone> zones;
  bool connected;
  std::optional<Names> through;

  Order order;
  std::int64_t budget;
  std::optional<int> block;
  std::optional<Names> background;

  /// The model of whichever statement of the problem was given, with `weights` applied.
  Model model(Setup& setup) const;
  /// `tiles` says whether the pass writes tiles, and not ids alone.
  Brief brief(Model model, bool tiles, Setup& setup) const;
};

/// The symbols that go by these names: of a tile, of a rule or piece, or the number of an id.
std::vector<bool> symbols_named(std::span<const std::string> names, const Model& model, Setup& setup);

}  // namespace landweave::wfc
