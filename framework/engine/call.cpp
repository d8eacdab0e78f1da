#include "framework/engine/call.hpp"

#include <fmt/format.h>

#include "framework/pipeline/prepare.hpp"
#include "framework/platform/files.hpp"

namespace landweave {
namespace {

Call& call_of(const lw_call* call) { return *static_cast<Call*>(call->context); }

/// No exception may cross the C boundary.
template <class Service>
void serve(const lw_call* call, const Service& service) noexcept {
  try {
    service(call_of(call));
  } catch (...) {
    if (!call_of(call).error) call_of(call).error = std::current_exception();
  }
}

void evaluate_field(const lw_call* raw, const lw_expression* formula, const lw_grid* out) {
  serve(raw, [&](Call& call) {
    evaluate(formula->program, call.inputs_for(formula, raw->rect, out->rect), Grid<float>(*out));
  });
}

void test_cells(const lw_call* raw, const lw_expression* formula, const lw_grid* out) {
  serve(raw, [&](Call& call) {
    test(formula->program, call.inputs_for(formula, raw->rect, out->rect), Grid<std::uint8_t>(*out));
  });
}

void sample_cells(const lw_call* raw, const lw_expression* formula, const lw_point* cells, std::size_t count,
                  double* out) {
  std::fill_n(out, count, 0.0);
  serve(raw, [&](Call& call) {
    Rect over;
    for (const Point cell : std::span(cells, count)) over = over.joined(Rect::of(cell));
    sample(formula->program, call.inputs_for(formula, raw->rect, over), {cells, count}, out);
  });
}

/// A feature that strays would appear in some chunks and not in others.
void require_in_reach(const Call& call, const Rect& rect, const lw_feature& feature) {
  const Pass& pass = call.run.graph.passes[call.task.pass];
  if (call.task.reach == Reach::global || (call.task.reach == Reach::planned && pass.plan_cell == 0)) return;
  const bool local = call.task.reach == Reach::local;
  if (local && !rect.contains(feature.anchor))
    throw std::invalid_argument("it emitted a feature whose anchor is outside its rectangle");
  const Rect origin = local ? Rect::of(feature.anchor) : Rect(rect.x, rect.y, pass.plan_cell, pass.plan_cell);
  if (!origin.grown(pass.spread).covers(feature.bounds)) {
    throw std::invalid_argument(
        fmt::format("it emitted a feature that reaches past its declared spread of {}", pass.spread));
  }
}

void emit(const lw_call* raw, std::uint32_t port, const lw_feature* features, std::size_t count) {
  serve(raw, [&](Call& call) {
    const auto output = std::find_if(call.task.outputs.begin(), call.task.outputs.end(),
                                     [&](const Output& own) { return own.port == static_cast<int>(port); });
    FeatureStore* store = output != call.task.outputs.end() ? call.workspace.features[output->slot].get() : nullptr;
    if (store == nullptr)
      throw std::invalid_argument("it emitted to a port that is unused, or is not a features output of this call");
    for (const lw_feature& feature : std::span(features, count)) {
      require_in_reach(call, raw->rect, feature);
      store->add(feature);
    }
  });
}

void* scratch(const lw_call* raw, std::size_t bytes) {
  void* memory = nullptr;
  serve(raw, [&](Call& call) { memory = call.workspace.scratch(bytes); });
  return memory;
}

void parallel(const lw_call* raw, std::size_t count, void (*task)(void*, std::size_t), void* user) {
  serve(raw, [&](Call& call) {
    if (call.threads != nullptr) return call.threads->each(count, [&](std::size_t index) { task(user, index); });
    for (std::size_t index = 0; index < count; ++index) task(user, index);
  });
}

void fail(const lw_call* raw, std::uint32_t failure, const char* message, const lw_point* cells, std::size_t count) {
  serve(raw, [&](Call& call) {
    if (failure >= LW_FAULT) throw std::runtime_error(platform::decode_text(message).text);
    Verdict::merge(call.verdict, {static_cast<int>(&call.task - call.run.graph.tasks.data()),
                                  static_cast<lw_failure>(failure),
                                  message,
                                  {cells, cells + count}});
  });
}

}  // namespace

expression::Inputs Call::inputs_for(const lw_expression* expression, const Rect& rect, const Rect& over) {
  for (const expression::Instruction& step : expression->program.code()) {
    const auto covers = [&](const Input& input) {
      return input.port == kNone && input.slots[0] == step.input && rect.grown(input.halo).covers(over);
    };
    if (expression::loads_layer(step.op) && !over.empty() &&
        std::none_of(task.inputs.begin(), task.inputs.end(), covers)) {
      throw std::invalid_argument("it evaluated an expression outside its rectangle and expression halo");
    }
  }
  if (const std::size_t needed = scratch_bytes(expression->program); needed > register_bytes) {
    registers = static_cast<std::byte*>(workspace.scratch(register_bytes = needed));
  }
  return {workspace.grids, metrics, registers};
}

const lw_host& host_services() {
  static const lw_host services = [] {
    lw_host host{sizeof(lw_host),
                 nullptr,
                 nullptr,
                 nullptr,
                 evaluate_field,
                 test_cells,
                 sample_cells,
                 emit,
                 scratch,
                 parallel,
                 fail,
                 [](const lw_call* call) { return call_of(call).run.request.stop.stop_requested() ? 1 : 0; }};
    offer_setup_services(host);
    return host;
  }();
  return services;
}

}  // namespace landweave
