#include "framework/engine/chain_runner.hpp"

#include <fmt/format.h>

#include <chrono>

#include "framework/engine/audit.hpp"
#include "framework/platform/float_mode.hpp"
#include "landweave/kernels/masks.hpp"

namespace landweave {
namespace {

lw_grid part_of(const lw_grid& grid, LayerType type, const Rect& rect) {
  const Coord cells = (rect.y - grid.rect.y) * grid.stride + rect.x - grid.rect.x;
  return {static_cast<std::byte*>(grid.data) + cells * cell_size(type), grid.stride, rect};
}

void copy_cells(const lw_grid& from, const lw_grid& to, LayerType type) {
  if (from.data != to.data)
    with_cell_type(type, [&]<class Cell>(Cell) { Grid<Cell>(to).copy_from(Grid<const Cell>(from)); });
}

void clear_cells(const lw_grid& grid, LayerType type) {
  with_cell_type(type, [&]<class Cell>(Cell zero) { Grid<Cell>(grid).fill(zero); });
}

/// Tells the observer which pass this thread is in, and adds up its time.
class InPass {
 public:
  InPass(Run& run, int pass) : run_(run), pass_(pass) {
    if (run.request.observer != nullptr) run.request.observer->running(run.graph.passes[pass].id.c_str());
  }
  InPass(const InPass&) = delete;
  ~InPass() {
    const auto time = std::chrono::nanoseconds(std::chrono::steady_clock::now() - start_).count();
    run_.nanoseconds[pass_].fetch_add(std::max<std::int64_t>(time, 1), std::memory_order_relaxed);
    if (run_.request.observer != nullptr) run_.request.observer->running(nullptr);
  }

 private:
  Run& run_;
  int pass_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

[[noreturn]] void blame_plugin(const Run& run, const Pass& pass, const std::exception_ptr& error) {
  Failure failure{pass.id, pass.guarantee(), {}, {}, {}, pass.id, fmt::format("{}:{}", pass.file, pass.line)};
  try {
    std::rethrow_exception(error);
  } catch (const std::bad_alloc&) {
    failure.message = "it ran out of memory";
  } catch (const std::exception& thrown) {
    failure.message = thrown.what();
  }
  const std::string message = fmt::format("seed {}: the pass \"{}\" ({}) went wrong: {}", run.seed.value(), pass.id,
                                          failure.blamed_at, failure.message);
  throw GenerationError(Status::fault, message, std::move(failure));
}

}  // namespace

ChainRunner::ChainRunner(Attempt& attempt, const Rect& tile, const Rect& owned, Threads* threads)
    : attempt_(attempt),
      graph_(attempt.graph_),
      workspace_(attempt.run_.workspaces.borrow()),
      tile_(tile),
      owned_(owned),
      threads_(threads) {}

ChainRunner::~ChainRunner() {
  for (const Step& step : chain_ != nullptr ? std::span(chain_->steps) : std::span<const Step>()) {
    for (const Output& output : graph_.tasks[step.task].outputs) workspace_->features[output.slot].reset();
  }
}

bool ChainRunner::run(const Chain& chain) {
  chain_ = &chain;
  attempt_.run_.stop_if_cancelled();
  for (const Chain::Load& each : chain.loads) load(each);
  return std::all_of(chain.steps.begin(), chain.steps.end(), [&](const Step& step) { return run_step(step); });
}

bool ChainRunner::plan(const Chain& chain, TaskResult& result) {
  planning_ = true;
  if (!run(chain)) return false;
  for (const Output& output : graph_.tasks[chain.steps.back().task].outputs) {
    result.outputs.push_back({nullptr, {}, workspace_->features[output.slot]});
    result.outputs.back().features->index();
  }
  result.metrics = workspace_->metrics;
  return true;
}

Rect ChainRunner::extent(int slot, Coord margin) const {
  return graph_.map.empty() ? tile_.grown(margin)
                            : tile_.grown(margin).clipped(graph_.map.grown(attempt_.schedule_.halos[slot]));
}

void ChainRunner::load(const Chain::Load& load) {
  const lw_grid& whole = attempt_.stored_[load.slot].grid;
  const LayerType type = graph_.slots[load.slot].type;
  const Rect wanted = extent(load.slot, load.margin);
  if (Rect(whole.rect).covers(wanted)) {
    workspace_->grids[load.slot] = whole;
  } else {
    copy_cells(whole, workspace_->allocate(load.slot, type, wanted), type);
    pad(load.slot);
  }
}

void ChainRunner::pad(int slot) {
  const lw_grid& grid = workspace_->grids[slot];
  if (graph_.slots[slot].type != LayerType::tiles) return Grid<std::uint32_t>(grid).pad(graph_.map, std::nullopt);
  Grid<Tile>(grid).pad(graph_.map,
                       graph_.edge == LW_EDGE_CLAMP ? std::nullopt : std::optional(static_cast<Tile>(graph_.edge)));
}

bool ChainRunner::run_step(const Step& step) {
  const Task& task = graph_.tasks[step.task];
  const Pass& pass = graph_.passes[task.pass];
  const Rect rect = tile_.grown(step.margin).within(graph_.map);
  workspace_->clear_scratch();
  workspace_->metrics.clear();
  if (!bind_inputs(task, rect)) return false;
  for (std::size_t i = 0; i < task.outputs.size(); ++i) bind_output(step, i, rect);

  if (attempt_.active_[task.pass] == 0) {
    leave_unchanged(task);
  } else {
    Call call{attempt_.run_, task, *workspace_, attempt_.metrics_, threads_};
    invoke(call, rect);
    if (call.error) blame_plugin(attempt_.run_, pass, call.error);
    attempt_.run_.stop_if_cancelled();
    if (!planning_) attempt_.count(pass, workspace_->metrics);
    if (call.verdict) {
      attempt_.record(std::move(*call.verdict));
      if (!pass.guarantee()) return false;
    }
  }
  for (const Output& output : task.outputs) {
    if (const auto& features = workspace_->features[output.slot]) {
      if (task.reach == Reach::local) features->sort_by_anchor();
    } else if (step.margin > 0) {
      pad(output.slot);
    }
    if (!planning_ && attempt_.schedule_.stored[output.slot] != 0) store(task, output.slot);
  }
  for (const int slot : step.last_uses) workspace_->release(slot);
  return true;
}

bool ChainRunner::bind_inputs(const Task& task, const Rect& rect) {
  Workspace& workspace = *workspace_;
  const std::size_t ports = graph_.passes[task.pass].declaration->port_count;
  workspace.bindings.assign(ports, {});
  if (workspace.found.size() < ports) workspace.found.resize(ports);
  reading_.clear();
  for (const Input& input : task.inputs) {
    if (input.port == kNone) continue;
    lw_binding& binding = workspace.bindings[input.port];
    const Rect over = rect.grown(input.halo);
    if (input.type == LayerType::features) {
      FeatureList& found = workspace.found[input.port];
      found.clear();
      for (const int slot : input.slots) {
        if (workspace.features[slot]) {
          workspace.features[slot]->find(over, found);
        } else if (!attempt_.find(slot, over, found, reading_)) {
          return false;
        }
      }
      binding.features = found.data();
      binding.feature_count = found.size();
    } else if (!input.slots.empty()) {
      binding.in = part_of(workspace.grids[input.slots[0]], input.type, over);
    } else if (input.halo == 0) {
      // Every row of a blank layer is the same row.
      const auto bytes = static_cast<std::size_t>(over.width * cell_size(input.type) + LW_ROW_SLACK);
      binding.in = {std::memset(workspace.scratch(bytes), 0, bytes), 0, over};
    } else {
      binding.in = {workspace.scratch(Grid<std::uint32_t>::bytes_for(over)),
                    Grid<std::uint32_t>::stride_for(over.width), over};
      clear_cells(binding.in, input.type);
      if (input.type == LayerType::tiles)
        Grid<Tile>(binding.in).pad(graph_.map, static_cast<Tile>(std::max(graph_.edge, 0)));
    }
  }
  return true;
}

bool ChainRunner::writes_to_store(const Step& step, int slot) const {
  if (planning_ || step.margin > 0 || attempt_.schedule_.stored[slot] == 0) return false;
  // A row's last vector must not reach into the next tile.
  const Rect whole = attempt_.stored_[slot].grid.rect;
  const Coord vector = LW_ROW_SLACK / cell_size(graph_.slots[slot].type);
  return (tile_.x - whole.x) % vector == 0 && (tile_.width % vector == 0 || tile_.right() == whole.right());
}

void ChainRunner::bind_output(const Step& step, std::size_t index, const Rect& rect) {
  const Task& task = graph_.tasks[step.task];
  const Output& output = task.outputs[index];
  const LayerType type = graph_.slots[output.slot].type;
  if (type == LayerType::features) {
    workspace_->features[output.slot] = std::make_shared<FeatureStore>();
    return;
  }
  if (writes_to_store(step, output.slot)) {
    workspace_->grids[output.slot] = attempt_.stored_[output.slot].grid;
  } else if (const Rect wanted = extent(output.slot, step.margin);
             step.inherits[index] == kNone || !workspace_->hand_over(step.inherits[index], output.slot, wanted)) {
    workspace_->allocate(output.slot, type, wanted);
  }
  lw_binding& binding = workspace_->bindings[output.port];
  binding.out = part_of(workspace_->grids[output.slot], type, rect);
  if (output.access == LW_MODIFIES) copy_cells(binding.in, binding.out, type);
}

void ChainRunner::leave_unchanged(const Task& task) {
  for (const Output& output : task.outputs) {
    const lw_binding& binding = workspace_->bindings[output.port];
    const LayerType type = graph_.slots[output.slot].type;
    if (type != LayerType::features) {
      binding.in.data != nullptr ? copy_cells(binding.in, binding.out, type) : clear_cells(binding.out, type);
    } else if (output.access == LW_MODIFIES) {
      workspace_->features[output.slot]->items() = workspace_->found[output.port];
      workspace_->features[output.slot]->shared() = reading_;
    }
  }
}

void ChainRunner::invoke(Call& call, const Rect& rect) {
  const Task& task = call.task;
  const Pass& pass = graph_.passes[task.pass];
  for (std::size_t i = 0; i < pass.metric_count; ++i)
    workspace_->metrics.push_back(identity_of(graph_.metrics[pass.first_metric + i].combine));
  const bool plans = task.reach == Reach::planned;
  const lw_call raw{sizeof(lw_call),
                    &host_services(),
                    &call,
                    rect,
                    plans ? rect : owned_,
                    graph_.map,
                    graph_.edge,
                    task.round,
                    attempt_.seeds_[task.pass],
                    pass.salt,
                    workspace_->bindings.data(),
                    workspace_->metrics.data(),
                    task.where};
  const InPass inside(attempt_.run_, task.pass);
  const Auditor::Body body = plans ? pass.declaration->plan : pass.declaration->fill;
  auto* auditor = dynamic_cast<Auditor*>(attempt_.run_.request.observer);
  auditor != nullptr ? auditor->call(pass, body, raw) : body(pass.state.get(), &raw);
  if (!platform::StandardFloatMode::intact()) {
    call.error =
        std::make_exception_ptr(std::runtime_error("it changed the floating-point mode, and did not put it back"));
  }
  if (task.where != nullptr && !call.error && !call.verdict) apply_where(call, rect);
}

void ChainRunner::apply_where(Call& call, const Rect& rect) {
  const Task& task = call.task;
  const Pass& pass = graph_.passes[task.pass];
  if (pass.writes_grids && task.reach != Reach::planned) {
    const Grid<std::uint8_t> mask(static_cast<std::uint8_t*>(workspace_->scratch(Grid<std::uint8_t>::bytes_for(rect))),
                                  Grid<std::uint8_t>::stride_for(rect.width), rect);
    test(task.where->program, call.inputs_for(task.where, rect, rect), mask);
    for (const Output& output : task.outputs) {
      const lw_binding& binding = workspace_->bindings[output.port];
      if (binding.out.data == nullptr) continue;
      with_cell_type(graph_.slots[output.slot].type, [&]<class Cell>(Cell) {
        kernels::restore_unmasked(mask, Grid<const Cell>(binding.in), Grid<Cell>(binding.out));
      });
    }
  }
  for (const Output& output : task.outputs) {
    if (pass.writes_grids || output.access == LW_MODIFIES) continue;
    FeatureList& items = workspace_->features[output.slot]->items();
    const Rect known = rect.grown(task.reach == Reach::planned ? pass.spread : 0).within(graph_.map);
    std::erase_if(items, [&](const lw_feature* feature) { return !known.contains(feature->anchor); });
    std::vector<Point> anchors;
    for (const lw_feature* feature : items) anchors.push_back(feature->anchor);
    std::vector<double> holds(anchors.size());
    sample(task.where->program, call.inputs_for(task.where, rect, known), anchors, holds.data());
    std::size_t kept = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (holds[i] != 0) items[kept++] = items[i];
    }
    items.resize(kept);
  }
}

void ChainRunner::store(const Task& task, int slot) {
  Stored& stored = attempt_.stored_[slot];
  const LayerType type = graph_.slots[slot].type;
  const std::shared_ptr<FeatureStore>& features = workspace_->features[slot];
  if (type != LayerType::features) {
    copy_cells(part_of(workspace_->grids[slot], type, tile_), part_of(stored.grid, type, tile_), type);
  } else if (task.reach == Reach::global) {
    (stored.features = features)->index();
  } else if (!features->items().empty()) {
    const std::lock_guard lock(attempt_.mutex_);
    stored.features->shared().push_back(features);
    std::copy_if(features->items().begin(), features->items().end(), std::back_inserter(stored.features->items()),
                 [&](const lw_feature* feature) { return tile_.contains(feature->anchor); });
  }
}

}  // namespace landweave
