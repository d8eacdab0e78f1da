#pragma once

#include <atomic>
#include <exception>
#include <initializer_list>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "landweave/random.hpp"
#include "landweave/sdk/parameters.hpp"
#include "landweave/sdk/ports.hpp"

namespace landweave {

/// One call of a pass: the rectangle to fill or plan, and the layers under it. What it returns lives until the call
/// ends. A result may depend on the world coordinates of a cell, but never on the rectangle that `fill` was given.
class Region {
 public:
  /// `anchored` says that the host chose the rectangle, so that ids must come from anchors and not from a count.
  Region(const lw_call& call, bool anchored) : call_(call), anchored_(anchored) {}

  Rect rect() const { return call_.rect; }
  /// The part of `rect` to count in metrics and verdicts.
  Rect owned() const { return call_.owned; }
  /// Empty in an infinite world.
  Rect map() const { return call_.map; }
  /// The tile past a finite map; none if the nearest cell stands there.
  std::optional<Tile> edge() const {
    return call_.edge == LW_EDGE_CLAMP ? std::nullopt : std::optional(static_cast<Tile>(call_.edge));
  }
  std::uint32_t round() const { return call_.round; }
  /// The same stream in every call, so a local or planned pass goes on with `at(cell)` or `child(id)`.
  Random random() const { return Random(call_.seed); }

  /// The old cells over `rect` and the port's halo, or the features that overlap those.
  template <class Cell, lw_access Access>
    requires(Access != LW_WRITES)
  auto in(Port<Cell, Access> port) const {
    const lw_binding& binding = call_.ports[port.index];
    if constexpr (std::is_same_v<Cell, Feature>) {
      return Features({binding.features, binding.feature_count});
    } else {
      return Grid<const Cell>(binding.in);
    }
  }
  /// The new cells over `rect`.
  template <class Cell, lw_access Access>
    requires(Access != LW_READS && !std::is_same_v<Cell, Feature>)
  Grid<Cell> out(Port<Cell, Access> port) const {
    return Grid<Cell>(call_.ports[port.index].out);
  }

  /// Emits a new feature. The host copies it with all that it points at.
  template <lw_access Access>
  FeatureId add(Port<Feature, Access> port, Feature feature, std::span<const Value> properties) {
    if (anchored_) {
      if (feature.anchor != last_anchor_) added_ = 0;
      last_anchor_ = feature.anchor;
    }
    feature.id = mix(anchored_ ? mix(call_.identity, feature.anchor) : id_key_, added_++);
    return emit(port.index, feature, properties);
  }
  template <lw_access Access>
  FeatureId add(Port<Feature, Access> port, const Feature& feature, std::initializer_list<Value> properties = {}) {
    return add(port, feature, std::span(properties.begin(), properties.size()));
  }
  /// The id that a plan or a global pass gets for a later `add`; 0 is the very next.
  FeatureId upcoming_id(std::uint64_t ahead) const { return static_cast<FeatureId>(mix(id_key_, added_ + ahead)); }
  /// Carries a feature over into a layer that the pass modifies, with some properties set or replaced.
  template <lw_access Access>
  void keep(Port<Feature, Access> port, const Feature& feature, std::initializer_list<Value> changes = {}) {
    if (changes.size() == 0) return call_.host->emit(&call_, port.index, &feature, 1);
    keep(port, feature, std::span(changes.begin(), changes.size()));
  }
  template <lw_access Access>
  void keep(Port<Feature, Access> port, Feature feature, std::span<const Value> changes) {
    merged_.clear();
    const Value changed = Value::record(changes);
    for (const Value& old : feature.values()) {
      if (!changed[old.key].present()) merged_.push_back(old);
    }
    merged_.insert(merged_.end(), changes.begin(), changes.end());
    emit(port.index, feature, merged_);
  }

  void evaluate(Expression expression, Grid<float> out) const {
    const lw_grid grid = out.raw();
    call_.host->evaluate(&call_, expression.handle, &grid);
  }
  /// Writes 255 where the condition holds, and 0 elsewhere.
  void test(Condition condition, Grid<std::uint8_t> out) const {
    const lw_grid grid = out.raw();
    call_.host->test(&call_, condition.handle, &grid);
  }
  Grid<const std::uint8_t> test(Condition condition, const Rect& over) const {
    const Grid<std::uint8_t> mask = scratch<std::uint8_t>(over);
    test(condition, mask);
    return mask;
  }
  /// The values at a few cells; a condition gives 0 or 1.
  std::span<const double> sample(Expression expression, std::span<const Point> cells) const {
    const std::span<double> values = scratch<double>(cells.size());
    call_.host->sample(&call_, expression.handle, cells.data(), cells.size(), values.data());
    return values;
  }
  bool holds(MetricCondition condition) const {
    const Point anywhere = rect().origin();
    return sample(condition, {&anywhere, 1})[0] != 0;
  }
  /// The user's `where:`. The host enforces it; a solver may also want to plan around it.
  std::optional<Condition> where() const {
    return call_.where == nullptr ? std::nullopt : std::optional(Condition{{call_.where}});
  }

  /// Uninitialised memory that costs no allocation once the host is warm.
  template <class Item>
    requires std::is_trivially_destructible_v<Item>
  std::span<Item> scratch(std::size_t count) const {
    void* memory = call_.host->scratch(&call_, count * sizeof(Item));
    if (memory == nullptr) throw std::bad_alloc();
    return {static_cast<Item*>(memory), count};
  }
  template <class Cell>
  Grid<Cell> scratch(const Rect& over) const {
    return {scratch<Cell>(Grid<Cell>::bytes_for(over) / sizeof(Cell)).data(), Grid<Cell>::stride_for(over.width), over};
  }

  /// Applies `step(from, to)`, which reads one cell around, several times. The port's halo is `times`, and the map's
  /// edge is restored between steps. It fills `part`: the whole of `rect`, or one of its `kernels::varied_parts`.
  template <class Step>
  void iterate(Filters<Tile> port, const Rect& part, int times, Step&& step) const {
    Grid<const Tile> from = in(port);
    if (times == 0) return out(port).part(part).copy_from(from);
    // A step into part of a grid starts its vectors off the row's boundary, and needs one more of slack.
    Rect widest = part.grown(times);
    widest.width += LW_ROW_SLACK;
    const std::array buffers{scratch<Tile>(times > 1 ? widest : Rect{}), scratch<Tile>(times > 2 ? widest : Rect{})};
    for (int done = 0; done < times - 1; ++done) {
      const Grid<Tile> to = buffers[done % 2].part(part.grown(times - 1 - done));
      step(from, to.part(to.rect().within(map())));
      to.pad(map(), edge());
      from = to;
    }
    step(from, out(port).part(part));
  }

  /// Runs `task(index)` for each index below `count`, on any threads. A task must not use this region.
  template <class Task>
  void parallel(std::size_t count, const Task& task) const {
    struct Work {
      const Task& task;
      std::atomic_flag failed;
      std::exception_ptr error;
    } work{task, {}, {}};
    const auto run = [](void* user, std::size_t index) {
      Work& shared = *static_cast<Work*>(user);
      try {
        shared.task(index);
      } catch (...) {
        if (!shared.failed.test_and_set()) shared.error = std::current_exception();
      }
    };
    call_.host->parallel(&call_, count, run, &work);
    if (work.error) std::rethrow_exception(work.error);
  }

  void report(Metric metric, std::int64_t value) const {
    std::int64_t& total = call_.metrics[metric.index];
    total = metric.combine == LW_SUM   ? total + value
            : metric.combine == LW_MIN ? std::min(total, value)
                                       : std::max(total, value);
  }

  /// Says that this world is not valid; return afterwards. The message describes the first cell.
  void fail(const std::string& message, std::span<const Point> cells = {}) const {
    call_.host->fail(&call_, LW_BROKEN, message.c_str(), cells.data(), cells.size());
  }
  void fail(const std::string& message, Point cell) const { fail(message, {&cell, 1}); }
  /// The same, when no other attempt could do better.
  void give_up(const std::string& message, std::span<const Point> cells = {}) const {
    call_.host->fail(&call_, LW_IMPOSSIBLE, message.c_str(), cells.data(), cells.size());
  }
  /// A long search should ask now and then, and return if so.
  bool cancelled() const { return call_.host->cancelled(&call_) != 0; }
  void log(const std::string& text, lw_log_level level = LW_LOG_DEBUG) const { call_.host->log(level, text.c_str()); }

 private:
  FeatureId emit(std::uint32_t port, Feature& feature, std::span<const Value> properties) const {
    feature.properties = properties.data();
    feature.property_count = static_cast<std::uint32_t>(properties.size());
    call_.host->emit(&call_, port, &feature, 1);
    return feature.identity();
  }

  const lw_call& call_;
  bool anchored_;
  std::uint64_t id_key_ = mix(call_.identity + call_.round, rect().origin());
  std::uint64_t added_ = 0;
  Point last_anchor_{};
  std::vector<Value> merged_;
};

/// "(41, 88)", for messages.
inline std::string to_text(Point cell) { return "(" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + ")"; }

}  // namespace landweave
