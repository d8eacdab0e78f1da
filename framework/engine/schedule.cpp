#include "framework/engine/schedule.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

namespace landweave {
namespace {

class Scheduler {
 public:
  Scheduler(const Graph& graph, Schedule& schedule, bool stepwise)
      : graph_(graph), schedule_(schedule), stepwise_(stepwise) {
    while (count_ < std::ssize(graph.tasks) && graph.tasks[count_].pass < schedule.pass_count) ++count_;
    level_.resize(count_);
    read_.resize(count_);
    last_level_.assign(graph.slots.size(), kNone);
  }

  void run() {
    assign_levels();
    if (stepwise_) separate_levels();
    schedule_.stages.resize(count_ == 0 ? 0 : *std::max_element(level_.begin(), level_.end()) + 1);
    mark_stored();

    const std::vector<Coord> margins = stepwise_ && graph_.map.empty() ? graph_.margins() : std::vector<Coord>(count_);
    std::vector<std::vector<int>> targets(schedule_.stages.size());
    schedule_.plan_chains.resize(count_);
    for (int task = 0; task < count_; ++task) {
      Stage& stage = schedule_.stages[level_[task]];
      const bool counts = graph_.passes[graph_.tasks[task].pass].metric_count > 0;
      if (reach(task) == Reach::planned) {
        schedule_.plan_chains[task] = chain({task});
        if (counts) stage.plans.push_back(task);
      } else if (reach(task) == Reach::global) {
        stage.globals.push_back(chain({task}));
      } else if (counts || read_[task] == 0 || stores(task)) {
        targets[level_[task]].push_back(task);
        stage.margin = margins[task];
      }
    }
    for (std::size_t level = 0; level < targets.size(); ++level) schedule_.stages[level].tiled = chain(targets[level]);
    plan_memory();
  }

 private:
  static constexpr int kForEver = std::numeric_limits<int>::max();

  Reach reach(int task) const { return graph_.tasks[task].reach; }
  bool stores(int task) const {
    const std::vector<Output>& outputs = graph_.tasks[task].outputs;
    return std::any_of(outputs.begin(), outputs.end(),
                       [&](const Output& output) { return schedule_.stored[output.slot] != 0; });
  }

  /// Global tasks run as early as they can, and the others as late, so that they fuse with their readers.
  void assign_levels() {
    for (int task = 0; task < count_; ++task) {
      graph_.tasks[task].each_source(graph_.slots, [&](int source, const Input*) {
        level_[task] = std::max(level_[task], level_[source] + (reach(source) == Reach::global ? 1 : 0));
        read_[source] = 1;
      });
      const Pass& pass = graph_.passes[graph_.tasks[task].pass];
      // Whether an attempt stands is decided by the whole map, even when only a part of it is wanted.
      schedule_.needs_whole_map |= reach(task) == Reach::global || (pass.guarantee() && graph_.retries > 0);
    }
    std::vector<int> latest(count_, kForEver);
    for (int task = count_; task-- > 0;) {
      if (reach(task) != Reach::global && read_[task] != 0) level_[task] = latest[task];
      graph_.tasks[task].each_source(
          graph_.slots, [&](int source, const Input*) { latest[source] = std::min(latest[source], level_[task]); });
    }
  }

  /// Keeps the order of the fused stages, so that the same failure comes first.
  void separate_levels() {
    std::set<std::tuple<int, bool, int>> order;
    for (int task = 0; task < count_; ++task) order.emplace(level_[task], reach(task) == Reach::global, task);
    int level = 0;
    for (const auto& [old_level, global, task] : order) level_[task] = level++;
  }

  /// Whether `reader` makes what it needs of `source` within its own tile.
  bool fused(int source, int reader) const {
    if (reach(source) != Reach::local || reach(reader) == Reach::global) return false;
    return level_[source] == level_[reader] || (building_plan_ && graph_.map.empty());
  }

  void mark_stored() {
    for (int task = 0; task < count_; ++task) {
      for (const Output& output : graph_.tasks[task].outputs) {
        if (reach(task) == Reach::global || (stepwise_ && reach(task) == Reach::local)) hold(output.slot, level_[task]);
      }
      for (const Input& input : graph_.tasks[task].inputs) {
        for (const int slot : input.slots) {
          schedule_.halos[slot] = std::max<Coord>(schedule_.halos[slot], input.halo);
          if (!fused(graph_.slots[slot].task, task)) hold(slot, level_[task]);
        }
      }
    }
    for (const Kept& kept : schedule_.kept) {
      for (const int slot : kept.slots) hold(slot, kForEver);
    }
  }

  void hold(int slot, int until_level) {
    if (reach(graph_.slots[slot].task) == Reach::planned) return;
    schedule_.stored[slot] = 1;
    last_level_[slot] = std::max(last_level_[slot], until_level);
  }

  /// Walks back from the targets, widening each source by its readers' halos.
  Chain chain(const std::vector<int>& targets) {
    building_plan_ = !targets.empty() && reach(targets[0]) == Reach::planned;
    std::map<int, Coord> waiting;
    for (const int task : targets) waiting[task] = 0;
    std::map<int, Coord> loads;
    std::set<int> read_later;
    Chain chain;
    while (!waiting.empty()) {
      const auto [index, margin] = *waiting.rbegin();
      waiting.erase(index);
      const Task& task = graph_.tasks[index];
      Step& step = chain.steps.emplace_back(Step{index, margin, {}, {}});
      for (const Output& output : task.outputs) {
        if (!read_later.contains(output.slot) && task.reach != Reach::planned) step.last_uses.push_back(output.slot);
      }
      for (const Input& input : task.inputs) {
        for (const int slot : input.slots) {
          const int source = graph_.slots[slot].task;
          if (fused(source, index)) {
            waiting[source] = std::max(waiting[source], margin + graph_.reach_of(input, source));
          } else if (input.type != LayerType::features) {
            loads[slot] = std::max(loads[slot], margin + input.halo);
          }
          // A plan may be asked for at any later time.
          if (building_plan_ && !fused(source, index)) hold(slot, kForEver);
          if (read_later.insert(slot).second) step.last_uses.push_back(slot);
        }
      }
      for (const Output& output : task.outputs) step.inherits.push_back(inheritance(task, output, step));
    }
    std::reverse(chain.steps.begin(), chain.steps.end());
    for (const auto& [slot, margin] : loads) chain.loads.push_back({slot, margin});
    return chain;
  }

  /// A grid changes in place if nothing else, even within the same task, still needs its old cells.
  static int inheritance(const Task& task, const Output& output, const Step& step) {
    if (output.access != LW_MODIFIES || task.where != nullptr) return kNone;
    const auto old = std::find_if(task.inputs.begin(), task.inputs.end(),
                                  [&](const Input& input) { return input.port == output.port; });
    if (old->type == LayerType::features || old->slots.empty()) return kNone;
    const auto readers = std::count_if(task.inputs.begin(), task.inputs.end(),
                                       [&](const Input& input) { return input.slots == old->slots; });
    return readers == 1 && std::count(step.last_uses.begin(), step.last_uses.end(), old->slots[0]) > 0 ? old->slots[0]
                                                                                                       : kNone;
  }

  void plan_memory() {
    for (int slot = 0; slot < std::ssize(last_level_); ++slot) {
      if (last_level_[slot] != kNone && last_level_[slot] != kForEver)
        schedule_.stages[last_level_[slot]].releases.push_back(slot);
    }
    for (int level = 0; level < std::ssize(schedule_.stages); ++level) {
      std::vector<Chain>& globals = schedule_.stages[level].globals;
      std::map<int, int> readers;
      for (const Chain& global : globals) {
        for (const Chain::Load& load : global.loads) ++readers[load.slot];
      }
      for (Chain& global : globals) {
        for (int& slot : global.steps[0].inherits) {
          if (slot != kNone && (stepwise_ || last_level_[slot] != level || readers[slot] > 1)) slot = kNone;
        }
      }
    }
  }

  const Graph& graph_;
  Schedule& schedule_;
  bool stepwise_;
  bool building_plan_ = false;
  int count_ = 0;
  std::vector<int> level_;       ///< By task: its stage.
  std::vector<char> read_;       ///< By task: whether any other needs it.
  std::vector<int> last_level_;  ///< By slot: the last stage that reads it from store.
};

}  // namespace

Schedule make_schedule(const Graph& graph, int pass_count, const Names& keep, bool stepwise) {
  Schedule schedule;
  schedule.pass_count = pass_count;
  schedule.stored.resize(graph.slots.size());
  schedule.halos.resize(graph.slots.size());
  std::set<std::pair<int, std::string>> kept;
  for (const std::string& name : keep) {
    const int version = graph.version_named(name, pass_count);
    if (version == kNone) throw Error(Status::bad_input, graph.unknown_layer(name, pass_count));
    const bool pinned = name.find('@') != std::string::npos;
    kept.emplace(pinned ? version : graph.layers.at(name).front(), name);
  }
  for (const auto& [order, name] : kept) {
    const int version = graph.version_named(name, pass_count);
    schedule.kept.push_back({name, graph.type_of(version), graph.slots_of(version)});
  }
  Scheduler(graph, schedule, stepwise).run();
  return schedule;
}

}  // namespace landweave
