#pragma once

#include <functional>
#include <string>
#include <vector>

#include "landweave/landweave.hpp"
#include "landweave/random.hpp"

namespace landweave::testing {

/// A pipeline, and what to ask of it.
struct Trial {
  std::string yaml{};
  Settings settings{};
  Seed seed{};
  std::optional<Rect> region{};

  /// The YAML, after a comment with the arguments of `landweave run` that repeat the trial.
  std::string text() const;
};

/// Makes up pipelines from the declarations of the passes alone, with values and sizes at their extremes. Most such
/// steps are refused, so a pipeline grows by one change at a time, and keeps only the changes that `loads` accepts.
class Inventor {
 public:
  Inventor(std::uint64_t number, std::function<bool(const Trial&)> loads) : random_(number), loads_(std::move(loads)) {}

  /// A few steps of any passes.
  Trial pipeline();
  /// A preset with a few of its knobs and parameters changed.
  Trial varied_preset();

 private:
  template <class Item>
  Item one_of(std::initializer_list<Item> items) {
    return items.begin()[random_.below(items.size())];
  }
  std::string pick(std::initializer_list<const char*> words) { return one_of(words); }

  Point small_size();
  void choose_region(Trial& trial, bool infinite, Point size);
  std::string palette();
  std::string step(const lw_pass& pass, const std::string& id);
  std::string setting(const Pipeline& pipeline);

  std::string value(const lw_param& param);
  std::string record(std::span<const lw_param> fields);
  std::string collection(const lw_param& param);
  std::string number(double least, double most, bool whole);
  std::string expression(int depth);
  std::string condition();
  std::string drawing();
  const TileKind& tile();
  std::string word();

  Random random_;
  std::function<bool(const Trial&)> loads_;
  std::vector<TileKind> tiles_;
};

}  // namespace landweave::testing
