#include "framework/engine/attempt.hpp"

#include <fmt/format.h>

#include "framework/engine/chain_runner.hpp"
#include "framework/world/limits.hpp"
#include "landweave/random.hpp"

namespace landweave {
namespace {

/// A tile's layers should fit in the second-level cache together. Wide tiles waste the least of their last vector.
constexpr Coord kTileWidth = 512;
constexpr Coord kTileCells = kTileWidth * 128;
/// Up to this area, a region is a chunk: its neighbours will want the same plans.
constexpr Coord kChunkCells = Coord{1} << 20;

Point tile_size(const Rect& area, const Chain& chain, int asked) {
  if (asked > 0) return {asked, asked};
  Coord margin = 0;
  for (const Step& step : chain.steps) margin = std::max(margin, step.margin);
  for (const Chain::Load& load : chain.loads) margin = std::max(margin, load.margin);
  const Coord width = round_up(std::max({kTileWidth, kTileCells / area.height, 8 * margin}), LW_ROW_SLACK);
  return {width, std::max(kTileCells / std::min(width, round_up(area.width, LW_ROW_SLACK)), 8 * margin)};
}

std::size_t grid_bytes(LayerType type, const Rect& area) {
  return type == LayerType::tiles ? Grid<Tile>::bytes_for(area) : Grid<float>::bytes_for(area);
}

std::size_t output_index(const Task& task, int slot) { return static_cast<std::size_t>(slot - task.outputs[0].slot); }

}  // namespace

void Run::stop_if_cancelled() const {
  if (request.stop.stop_requested()) throw Error(Status::cancelled, "generation was cancelled");
}

Attempt::Attempt(Run& run, const Schedule& schedule, const std::vector<int>& rerolls, const std::vector<char>& active)
    : run_(run),
      graph_(run.graph),
      schedule_(schedule),
      active_(active),
      area_(schedule.needs_whole_map ? graph_.map : run.region),
      stored_(graph_.slots.size()) {
  if (limits::too_many_to_hold(area_.width, area_.height)) {
    throw Error(
        Status::bad_input,
        fmt::format("{}x{} is past the limit of 2^30 cells held at once{}; {}", area_.width, area_.height,
                    limits::note_on_narrow_rows(area_.width),
                    area_ == run.region ? "ask for a smaller --region, or write it in chunks with `landweave bake`"
                                        : "its guarantees need the whole map unless it has retries: 0"));
  }
  seeds_.reserve(graph_.passes.size());
  for (std::size_t i = 0; i < graph_.passes.size(); ++i) {
    seeds_.push_back(mix(mix(run.seed.value(), graph_.passes[i].salt), static_cast<std::uint64_t>(rerolls[i])));
  }
  metrics_.reserve(graph_.metrics.size());
  for (const MetricInfo& metric : graph_.metrics) metrics_.push_back(identity_of(metric.combine));

  const bool planned = std::any_of(graph_.tasks.begin(), graph_.tasks.end(),
                                   [](const Task& task) { return task.reach == Reach::planned; });
  plans_ = run.request.cache;
  if (plans_ == nullptr && !planned) return;
  if (plans_ == nullptr) {
    plans_ = graph_.map.empty() && area_.area() <= kChunkCells
                 ? &run.recent_plans
                 : &own_plans_.emplace(std::numeric_limits<std::size_t>::max());
  }
  keys_.reserve(graph_.tasks.size());
  for (const Task& task : graph_.tasks) {
    const Pass& pass = graph_.passes[task.pass];
    std::uint64_t key = mix(mix(pass.fingerprint, pass.build), active[task.pass] != 0 ? seeds_[task.pass] : 0);
    key = mix(key, Point{static_cast<Coord>(task.reach), task.round});
    for (const Input& input : task.inputs) {
      key = mix(key, Point{input.port, std::ssize(input.slots)});
      for (const int slot : input.slots) {
        const int source = graph_.slots[slot].task;
        key = mix(key, keys_[source] + output_index(graph_.tasks[source], slot));
      }
    }
    for (const int source : task.after) key = mix(key, keys_[source]);
    keys_.push_back(key);
  }
}

std::optional<Verdict> Attempt::execute() {
  // A broken guarantee does not end the attempt, so that which failure comes first never depends on the schedule.
  for (const Stage& stage : schedule_.stages) {
    run_stage(stage);
    if (failed_pass_) return failed_pass_;
  }
  gather_features();
  return failed_pass_ ? failed_pass_ : failed_guarantee_;
}

void Attempt::run_stage(const Stage& stage) {
  const double done = stages_done_;
  if (!stage.tiled.steps.empty()) {
    cached(stage.tiled.steps[0].task, area_.grown(stage.margin), [&] { run_tiles(stage); });
  }
  for (const int task : stage.plans) {
    each_square(task, area_, [&](const Rect& square, Point index) {
      if (area_.contains(square.origin())) count(graph_.passes[graph_.tasks[task].pass], plan(task, index, 0)->metrics);
    });
  }
  if (failed_pass_) return;
  const auto global = [&](std::size_t i) { run_global(stage.globals[i], area_.area() <= kTileCells); };
  if (area_.area() > kTileCells) {
    run_.threads.each(stage.globals.size(), global);
  } else {
    for (std::size_t i = 0; i < stage.globals.size(); ++i) global(i);
  }
  for (const int slot : stage.releases) stored_[slot] = {};
  advance(done + 1 - stages_done_);
}

void Attempt::run_tiles(const Stage& stage) {
  const Rect area = area_.grown(stage.margin);
  for (const Step& step : stage.tiled.steps) make_room(graph_.tasks[step.task], area);
  const Point size = tile_size(area, stage.tiled, run_.request.tile);
  const Coord columns = (area.width + size.x - 1) / size.x;
  const Coord tiles = columns * ((area.height + size.y - 1) / size.y);
  run_.threads.each(static_cast<std::size_t>(tiles), [&](std::size_t index) {
    const auto i = static_cast<Coord>(index);
    const Rect tile = Rect(area.x + i % columns * size.x, area.y + i / columns * size.y, size.x, size.y).clipped(area);
    ChainRunner(*this, tile, tile.clipped(area_)).run(stage.tiled);
    advance(stage.globals.empty() ? 1.0 / static_cast<double>(tiles) : 0.5 / static_cast<double>(tiles));
  });
  for (const Step& step : stage.tiled.steps) {
    for (const Output& output : graph_.tasks[step.task].outputs) {
      if (FeatureStore* features = stored_[output.slot].features.get()) features->sort_by_anchor(), features->index();
    }
  }
}

void Attempt::run_global(const Chain& chain, bool small) {
  const Step& step = chain.steps[0];
  const Task& task = graph_.tasks[step.task];
  cached(step.task, area_, [&] {
    for (std::size_t i = 0; i < task.outputs.size(); ++i) {
      if (step.inherits[i] != kNone) stored_[task.outputs[i].slot] = stored_[step.inherits[i]];
    }
    make_room(task, area_);
    ChainRunner(*this, area_, area_, small ? nullptr : &run_.threads).run(chain);
  });
}

void Attempt::make_room(const Task& task, const Rect& area) {
  for (const Output& output : task.outputs) {
    Stored& stored = stored_[output.slot];
    const LayerType type = graph_.slots[output.slot].type;
    if (schedule_.stored[output.slot] == 0 || stored.memory) continue;
    if (type != LayerType::features) {
      stored.memory = platform::allocate(grid_bytes(type, area));
      stored.grid = {stored.memory.get(), round_up(area.width, LW_ROW_SLACK / cell_size(type)), area};
    } else if (task.reach != Reach::global) {
      stored.features = std::make_shared<FeatureStore>();
    }
  }
}

template <class Work>
void Attempt::cached(int index, const Rect& area, const Work& work) {
  if (run_.request.cache == nullptr) return work();
  const Task& task = graph_.tasks[index];
  const Pass& pass = graph_.passes[task.pass];
  std::uint64_t key = keys_[index];
  for (const Rect& rect : {area, area_}) key = mix(mix(key, rect.origin()), Point{rect.width, rect.height});
  const std::shared_ptr<TaskResult> result = run_.request.cache->entries().at(key);
  const std::lock_guard lock(result->mutex);
  if (result->done) {
    for (std::size_t i = 0; i < task.outputs.size(); ++i) stored_[task.outputs[i].slot] = result->outputs[i];
    count(pass, result->metrics);
    if (result->verdict) record({index, result->verdict->kind, result->verdict->message, result->verdict->cells});
    return;
  }
  // The pass's plan may have reported already, and is counted apart.
  const std::span own(metrics_.data() + pass.first_metric, pass.metric_count);
  std::vector<std::int64_t> planned;
  for (std::size_t i = 0; i < own.size(); ++i)
    planned.push_back(std::exchange(own[i], identity_of(graph_.metrics[pass.first_metric + i].combine)));
  latest_.reset();
  work();
  result->metrics.assign(own.begin(), own.end());
  count(pass, planned);
  if (latest_ && latest_->task != index) return;

  std::size_t bytes = 0;
  for (const Output& output : task.outputs) {
    const Stored& stored = result->outputs.emplace_back(stored_[output.slot]);
    bytes += stored.features ? stored.features->bytes()
             : stored.memory ? grid_bytes(graph_.slots[output.slot].type, area)
                             : 0;
  }
  result->verdict = latest_;
  result->done = true;
  run_.request.cache->entries().weigh(key, bytes);
}

void Attempt::advance(double stages) {
  if (run_.request.observer == nullptr) return;
  const std::lock_guard lock(mutex_);
  run_.request.observer->progress(
      std::min(1.0, (stages_done_ += stages) / static_cast<double>(schedule_.stages.size())));
}

template <class Visit>
void Attempt::each_square(int task, const Rect& rect, Visit&& visit) {
  const Coord side = graph_.passes[graph_.tasks[task].pass].plan_cell;
  if (side == 0) return visit(graph_.map, Point{});
  rect.within(graph_.map).squares(side).each([&](Point index) { visit(Rect::square(index, side), index); });
}

std::shared_ptr<const TaskResult> Attempt::plan(int task, Point square, std::size_t output) {
  const auto key = [&](std::size_t index) { return mix(keys_[task] + index, square); };
  const std::shared_ptr<TaskResult> result = plans_->entries().at(key(output));
  const std::lock_guard lock(result->mutex);
  if (result->done) return result;
  const Coord side = graph_.passes[graph_.tasks[task].pass].plan_cell;
  const Rect rect = side == 0 ? graph_.map : Rect::square(square, side).within(graph_.map);
  TaskResult made;
  if (!ChainRunner(*this, rect, {}).plan(schedule_.plan_chains[task], made)) return std::make_shared<TaskResult>();
  for (std::size_t index = 0; index < std::max<std::size_t>(made.outputs.size(), 1); ++index) {
    const std::shared_ptr<TaskResult> entry = index == output ? result : plans_->entries().at(key(index));
    // Another thread that holds this one is making the same plan.
    std::unique_lock other(entry->mutex, std::defer_lock);
    if ((index != output && !other.try_lock()) || entry->done) continue;
    if (!made.outputs.empty()) entry->outputs = {made.outputs[index]};
    entry->metrics = made.metrics;
    entry->done = true;
    plans_->entries().weigh(key(index), made.outputs.empty() ? 0 : made.outputs[index].features->bytes());
  }
  return result;
}

bool Attempt::find(int slot, const Rect& rect, FeatureList& found,
                   std::vector<std::shared_ptr<const FeatureStore>>& owners) {
  const int task = graph_.slots[slot].task;
  if (graph_.tasks[task].reach != Reach::planned) {
    owners.emplace_back(stored_[slot].features)->find(rect, found);
    return true;
  }
  bool made = true;
  each_square(task, rect.grown(graph_.passes[graph_.tasks[task].pass].spread), [&](const Rect&, Point index) {
    const std::shared_ptr<const TaskResult> result = plan(task, index, output_index(graph_.tasks[task], slot));
    made &= result->done;
    if (!result->done) return;
    const std::shared_ptr<FeatureStore>& features = result->outputs[0].features;
    const std::size_t before = found.size();
    features->find(rect, found);
    if (found.size() > before) owners.push_back(features);
  });
  return made;
}

void Attempt::record(Verdict verdict) {
  const std::lock_guard lock(mutex_);
  if (run_.request.cache != nullptr) Verdict::merge(latest_, verdict);
  const bool guarantee = graph_.passes[graph_.tasks[verdict.task].pass].guarantee();
  Verdict::merge(guarantee ? failed_guarantee_ : failed_pass_, std::move(verdict));
}

void Attempt::count(const Pass& pass, std::span<const std::int64_t> metrics) {
  if (metrics.empty()) return;
  const std::lock_guard lock(mutex_);
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    std::int64_t& total = metrics_[pass.first_metric + i];
    const lw_combine combine = graph_.metrics[pass.first_metric + i].combine;
    total = combine == LW_SUM   ? total + metrics[i]
            : combine == LW_MIN ? std::min(total, metrics[i])
                                : std::max(total, metrics[i]);
  }
}

void Attempt::gather_features() {
  for (const Kept& kept : schedule_.kept) {
    if (kept.type != LayerType::features) continue;
    FeatureStore& layer = *kept_features_.emplace_back(std::make_shared<FeatureStore>());
    for (const int slot : kept.slots) find(slot, run_.region, layer.items(), layer.shared());
    const auto whole = [&](const auto& store) { return store->lies_in(run_.region); };
    if (std::all_of(layer.shared().begin(), layer.shared().end(), whole)) continue;
    std::erase_if(layer.items(), [&](const lw_feature* feature) { return !run_.region.contains(feature->anchor); });
  }
}

Layer Attempt::grid_layer(const Kept& kept) {
  Stored& stored = stored_[kept.slots[0]];
  const Rect region = run_.region;
  if (region != Rect(stored.grid.rect) || stored.grid.stride != region.width) {
    // Users get rows without gaps. Where nobody else holds the cells, the rows close up in place.
    const auto row_bytes = static_cast<std::size_t>(region.width * cell_size(kept.type));
    const bool in_place = region == Rect(stored.grid.rect) && stored.memory.use_count() == 1;
    std::shared_ptr<std::byte> memory =
        in_place ? stored.memory
                 : platform::allocate(row_bytes * static_cast<std::size_t>(region.height) + LW_ROW_SLACK);
    with_cell_type(kept.type, [&]<class Cell>(Cell) {
      const Grid<const Cell> cells(stored.grid);
      for (Coord row = 0; row < region.height; ++row) {
        std::memmove(memory.get() + row_bytes * static_cast<std::size_t>(row), &cells(region.x, region.y + row),
                     row_bytes);
      }
    });
    stored.grid = {memory.get(), region.width, region};
    stored.memory = std::move(memory);
  }
  return {kept.name, kept.type, region, stored.memory};
}

World Attempt::world() {
  std::vector<Layer> layers;
  layers.reserve(schedule_.kept.size());
  auto features = kept_features_.begin();
  for (const Kept& kept : schedule_.kept) {
    if (kept.type == LayerType::features) {
      layers.emplace_back(kept.name, (*features)->items(), *features);
      ++features;
    } else {
      layers.push_back(grid_layer(kept));
    }
  }
  return {graph_.legend, run_.seed, run_.region, std::move(layers)};
}

}  // namespace landweave
