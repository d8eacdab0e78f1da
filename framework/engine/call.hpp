#pragma once

#include <exception>

#include "framework/engine/attempt.hpp"

namespace landweave {

/// The host's side of one call into a plugin; `lw_call::context` points at it.
struct Call {
  const Run& run;
  const Task& task;
  Workspace& workspace;
  std::span<const std::int64_t> metrics;  ///< The whole pipeline's, for expressions.
  Threads* threads;                       ///< Null where the other threads have tiles of their own.
  std::optional<Verdict> verdict{};
  std::exception_ptr error{};  ///< What a service threw, to go on once the plugin has returned.
  std::byte* registers = nullptr;
  std::size_t register_bytes = 0;

  /// Throws if the expression reads cells that the pass did not declare.
  expression::Inputs inputs_for(const lw_expression* expression, const Rect& rect, const Rect& over);
};

/// The functions that plugins call.
const lw_host& host_services();

}  // namespace landweave
