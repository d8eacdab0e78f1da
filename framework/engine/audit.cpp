#include "framework/engine/audit.hpp"

#include <fmt/format.h>

#include <bit>

#include "framework/engine/call.hpp"
#include "framework/world/limits.hpp"
#include "landweave/random.hpp"

namespace landweave {
namespace {

/// How much rubbish surrounds each copy, and so the widest missing halo that can be measured.
constexpr Coord kMoat = 16;

/// A copy of a grid, inside a moat of valid but arbitrary cells.
class Moated {
 public:
  /// Cells further than `same` from the grid depend on `key`.
  Moated(const lw_grid& real, LayerType type, std::size_t tile_count, Coord same, std::uint64_t key)
      : type_(type), rect_(real.rect) {
    const Rect all = rect_.grown(kMoat);
    const Coord stride = all.width + std::int64_t{2} * LW_ROW_SLACK;
    words_.resize(static_cast<std::size_t>(stride * all.height * cell_size(type) / 4 + 1));
    whole_ = {words_.data(), stride, all};
    with_cell_type(type, [&]<class Cell>(Cell) {
      all.each([&](Point cell) {
        const std::uint64_t bits =
            scramble((rect_.grown(same).contains(cell) ? 0 : key) + static_cast<std::uint64_t>(cell.y * 7919 + cell.x));
        const float number = static_cast<float>(bits % 2001) / 1000 - 1;
        Grid<Cell>{whole_}[cell] =
            static_cast<Cell>(type == LayerType::field ? std::bit_cast<std::uint32_t>(number)
                                                       : bits % std::max<std::size_t>(tile_count, 1));
      });
    });
  }

  lw_grid view() const {
    lw_grid view{};
    with_cell_type(type_, [&]<class Cell>(Cell) { view = Grid<Cell>(whole_).part(rect_).raw(); });
    return view;
  }
  void copy(const lw_grid& from, const lw_grid& to) const {
    with_cell_type(type_, [&]<class Cell>(Cell) { Grid<Cell>(to).copy_from(Grid<const Cell>(from)); });
  }
  /// Of the cells inside `rect`, or of all the others.
  std::uint64_t hash(const Rect& rect, bool inside) const {
    std::uint64_t hash = 0;
    with_cell_type(type_, [&]<class Cell>(Cell) {
      Rect(whole_.rect).each([&](Point cell) {
        hash = rect.contains(cell) == inside ? hash * kGoldenStep + Grid<Cell>{whole_}[cell] + 1 : hash;
      });
    });
    return hash;
  }
  /// What an output may overwrite.
  Rect writable() const {
    return {rect_.x, rect_.y, round_up(rect_.width, LW_ROW_SLACK / cell_size(type_)), rect_.height};
  }

 private:
  LayerType type_;
  Rect rect_;
  std::vector<std::uint32_t> words_;
  lw_grid whole_{};
};

struct Trial {
  Coord same = 0;               ///< How much of the inputs' moats is the same in every trial.
  std::uint64_t input_key = 0;  ///< For the rest of them.
  std::uint64_t output_key = 0;
  bool real = false;  ///< Whether its results go to the engine.

  std::uint64_t result = 0;
  bool wrote_outside = false, changed_input = false;

  Trial& run(const Pass& pass, Auditor::Body body, const lw_call& original, std::size_t tile_count) {
    const std::span<const lw_port> ports = ports_of(*pass.declaration);
    std::vector<lw_binding> bindings(original.ports, original.ports + ports.size());
    std::map<std::size_t, Moated> inputs, outputs;
    for (std::size_t i = 0; i < ports.size(); ++i) {
      const auto type = static_cast<LayerType>(ports[i].type);
      if (const lw_grid in = bindings[i].in; in.data != nullptr) {
        const Moated& copy = inputs.try_emplace(i, in, type, tile_count, same, input_key).first->second;
        copy.copy(in, bindings[i].in = copy.view());
      }
      if (const lw_grid out = bindings[i].out; out.data != nullptr) {
        const bool modifies = ports[i].access == LW_MODIFIES;
        const Moated& copy = outputs
                                 .try_emplace(i, out, type, tile_count, modifies ? same : -kMoat - out.rect.width,
                                              modifies ? input_key : output_key)
                                 .first->second;
        bindings[i].out = copy.view();
        if (modifies) copy.copy(out, bindings[i].out);
      }
    }
    const auto guarded = [](const std::map<std::size_t, Moated>& grids, bool writable) {
      std::uint64_t hash = 0;
      for (const auto& [port, grid] : grids) hash = mix(hash, grid.hash(writable ? grid.writable() : Rect{}, false));
      return hash;
    };
    const std::pair before(guarded(inputs, false), guarded(outputs, true));

    lw_call call = original;
    lw_host quiet = *original.host;
    quiet.emit = [](const lw_call*, std::uint32_t, const lw_feature*, std::size_t) {};
    quiet.fail = [](const lw_call*, std::uint32_t, const char*, const lw_point*, std::size_t) {};
    std::vector<std::int64_t> metrics(original.metrics, original.metrics + pass.metric_count);
    call.ports = bindings.data();
    if (!real) call.host = &quiet, call.metrics = metrics.data();
    body(pass.state.get(), &call);

    changed_input = guarded(inputs, false) != before.first;
    wrote_outside = guarded(outputs, true) != before.second;
    for (const auto& [port, grid] : outputs) {
      result = mix(result, grid.hash(call.rect, true));
      if (real) grid.copy(grid.view(), original.ports[port].out);
    }
    return *this;
  }
};

Coord declared_halo(const Pass& pass, const lw_call& call) {
  Coord halo = 0;
  for (const lw_binding& binding : std::span(call.ports, pass.declaration->port_count)) {
    if (binding.in.data != nullptr) halo = std::max(halo, call.rect.x - binding.in.rect.x);
  }
  return halo;
}

}  // namespace

void Auditor::call(const Pass& pass, Body body, const lw_call& call) {
  if (pass.id != id_) return body(pass.state.get(), &call);
  const auto result = [&](Trial trial) { return trial.run(pass, body, call, tile_count_).result; };
  std::map<std::string, Coord> found;
  const std::uint64_t expected = result({});
  std::string unset;
  if (result({}) != expected) {
    found["it gives different cells when called twice with the same input; draw all randomness from region.random()"];
  } else {
    if (result({.output_key = kGoldenStep}) != expected) found[unset = "it leaves some cells of an output unset"];
    Coord more = 0;
    while (more < kMoat && result({more, kGoldenStep}) != expected) ++more;
    if (more > 0)
      found[fmt::format("it reads past its halo of {}", declared_halo(pass, call))] =
          more < kMoat ? declared_halo(pass, call) + more : limits::kHalo;
  }
  const Trial real = Trial{.real = true}.run(pass, body, call, tile_count_);
  if (real.wrote_outside) found["it writes outside its region"];
  if (real.changed_input) found["it writes to an input"];
  // A pass that gives up need not finish its output.
  const Call& context = *static_cast<const Call*>(call.context);
  if (context.verdict || context.error) found.erase(unset);

  const std::lock_guard lock(mutex_);
  called_ = true;
  for (const auto& [problem, halo] : found) problems_[problem] = std::max(problems_[problem], halo);
}

Names Auditor::problems() const {
  Names list;
  for (const auto& [problem, halo] : problems_) {
    list.push_back(halo == 0               ? problem
                   : halo == limits::kHalo ? fmt::format("{}, by {} cells or more", problem, kMoat)
                                           : fmt::format("{}; a halo of {} would do", problem, halo));
  }
  return list;
}

}  // namespace landweave
