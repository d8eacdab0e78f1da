#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "landweave/sdk/region.hpp"
#include "landweave/sdk/setup.hpp"

namespace landweave {

/// All that the host, the help and the schema know of a pass. The pass is a struct with
///
///     static void declare(Declaration<Pass>&);
///     void prepare(Setup&);      // optional
///     void plan(Region&) const;  // for a planned pass
///     void fill(Region&) const;
///
/// Name it and declare its ports and metrics first, then its parameters.
template <class Pass>
class Declaration : public Fields<Pass> {
 public:
  Declaration& named(const char* name, const char* summary, std::uint32_t revision = 1) {
    pass_.name = name;
    pass_.summary = summary;
    pass_.revision = revision;
    return *this;
  }
  /// It gets the whole of a finite map in one call.
  Declaration& global() {
    pass_.reach = LW_GLOBAL;
    return *this;
  }
  /// It only reads, and calls `Region::fail` if the world is not valid.
  Declaration& guarantee() {
    pass_.guarantee = 1;
    return *this;
  }

  /// The port's default layer has its name.
  template <class Cell, lw_access Access, class Owner>
  Declaration& port(Port<Cell, Access> Owner::*member, const char* name, const char* doc) {
    const auto index = static_cast<std::uint32_t>(ports_.size());
    ports_.push_back({name, doc, name, Port<Cell, Access>::kType, Access, 0});
    if (Access == LW_PLANS) pass_.reach = LW_PLANNED;
    handles_.emplace_back([=](Pass& pass, const lw_setup& setup) {
      pass.*member = {index, setup.ports[index].used != 0};
    });
    return *this;
  }
  /// Another default layer for the latest port. With "", the port is unused until the user names one.
  Declaration& layer(const char* name) {
    ports_.back().layer = name;
    return *this;
  }
  /// The latest port's default layer need not exist: a read is then unused, and a change starts from a blank layer.
  Declaration& optional() {
    ports_.back().optional = 1;
    return *this;
  }

  template <class Owner>
  Declaration& metric(Metric Owner::*member, const char* name, const char* doc, lw_combine combine = LW_SUM) {
    const Metric handle{static_cast<std::uint32_t>(metrics_.size()), combine};
    metrics_.push_back({name, doc, combine});
    handles_.emplace_back([=](Pass& pass, const lw_setup&) { pass.*member = handle; });
    return *this;
  }

  static const lw_pass* exported() { return &instance().pass_; }

 private:
  struct State {
    Pass pass{};
    bool global = false;
  };

  Declaration() {
    Pass::declare(*this);
    pass_.size = sizeof(lw_pass);
    pass_.ports = ports_.data();
    pass_.port_count = static_cast<std::uint32_t>(ports_.size());
    pass_.params = this->params().data();
    pass_.param_count = static_cast<std::uint32_t>(this->params().size());
    pass_.metrics = metrics_.data();
    pass_.metric_count = static_cast<std::uint32_t>(metrics_.size());
    pass_.prepare = prepare;
    pass_.release = [](void* state) { delete static_cast<State*>(state); };
    if constexpr (requires { &Pass::plan; }) pass_.plan = run<&Pass::plan, true>;
    if constexpr (requires { &Pass::fill; }) pass_.fill = run<&Pass::fill, false>;
  }

  static const Declaration& instance() {
    static const Declaration declaration;
    return declaration;
  }

  /// No exception may cross the C boundary.
  template <class Body, class Report>
  static void guarded(const Body& body, const Report& report) noexcept {
    try {
      body();
    } catch (const std::exception& error) {
      report(error.what());
    } catch (...) {
      report("an exception of an unknown type");
    }
  }

  static void* prepare(lw_setup* raw) noexcept {
    std::unique_ptr<State> state;
    guarded(
        [&] {
          state = std::make_unique<State>();
          detail::Binder binder{raw, {}};
          for (const auto& handle : instance().handles_) handle(state->pass, *raw);
          instance().bind(state->pass, *static_cast<const Value*>(raw->params), binder);
          Setup setup(*raw, binder);
          setup.port_count_ = instance().pass_.port_count;
          if constexpr (requires { state->pass.prepare(setup); }) {
            if (!setup.refused()) state->pass.prepare(setup);
          }
          state->global = raw->reach == LW_GLOBAL;
        },
        [&](const char* what) { raw->fault = 1, raw->host->refuse(raw, 0, what); });
    return state.release();
  }

  template <auto Body, bool Planning>
  static void run(const void* prepared, const lw_call* call) noexcept {
    const State& state = *static_cast<const State*>(prepared);
    guarded(
        [&] {
          Region region(*call, !Planning && !state.global);
          (state.pass.*Body)(region);
        },
        [&](const char* what) { call->host->fail(call, LW_FAULT, what, nullptr, 0); });
  }

  lw_pass pass_{};
  std::vector<lw_port> ports_;
  std::vector<lw_metric> metrics_;
  std::vector<std::function<void(Pass&, const lw_setup&)>> handles_;
};

}  // namespace landweave
