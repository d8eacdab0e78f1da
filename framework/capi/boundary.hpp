#pragma once

#include <cstring>
#include <string>
#include <vector>

#include "landweave/landweave.h"
#include "landweave/pipeline.hpp"

// Each handle starts with a tag, since a binding passes them all as plain pointers and may mix them up.

struct lw_pipeline {
  static constexpr std::uint64_t kTag = 0x6c77'7069'7065'6c6e;
  static constexpr const char* kName = "pipeline";

  explicit lw_pipeline(landweave::Pipeline loaded);

  std::uint64_t tag = kTag;
  landweave::Pipeline pipeline;
  std::vector<std::vector<const char*>> choices;
  std::vector<lw_knob> knobs;
};

struct lw_world {
  static constexpr std::uint64_t kTag = 0x6c77'776f'726c'6421;
  static constexpr const char* kName = "world";

  explicit lw_world(landweave::World made) : world(std::move(made)) {}
  explicit lw_world(landweave::Result made) : world(std::move(made.world)), report(std::move(made.report)) {}

  std::uint64_t tag = kTag;
  landweave::World world;
  landweave::Report report;
  std::string loot_state;
};

/// The checks and conversions that every function of the C API shares.
namespace landweave::capi {

/// Sets this thread's `lw_last_error`.
lw_status remember(Status status, const char* message) noexcept;
/// The same, for the exception that is being handled.
lw_status remember_exception() noexcept;
[[noreturn]] void refuse(const std::string& message);

template <class Work>
lw_status guarded(const Work& work) noexcept {
  try {
    work();
    return LW_OK;
  } catch (...) {
    return remember_exception();
  }
}

template <class Pointee>
Pointee* given(Pointee* pointer, const char* name) {
  if (pointer == nullptr) refuse(std::string("the argument \"") + name + "\" is null");
  return pointer;
}

/// Clears a result before anything else can fail.
template <class Result>
Result& cleared(Result* pointer, const char* name) {
  return *given(pointer, name) = Result{};
}

template <class Handle>
Handle& opened(Handle* handle) {
  std::uint64_t tag = 0;
  std::memcpy(&tag, static_cast<const void*>(given(handle, Handle::kName)), sizeof tag);
  if (tag != Handle::kTag) refuse(std::string("the handle is not a ") + Handle::kName);
  return *handle;
}

template <class Handle>
void release(Handle* handle) noexcept {
  if (handle != nullptr) guarded([&] { delete &opened(handle); });
}

/// The caller's options, or the defaults for null.
template <class Options>
Options options_or(const Options* options, const char* type, const Options& defaults = {}) {
  if (options == nullptr) return defaults;
  if (options->size != sizeof(Options)) {
    refuse(std::string("the size of the ") + type + " is " + std::to_string(options->size) + "; set it to sizeof(" +
           type + "), which in this library is " + std::to_string(sizeof(Options)));
  }
  return *options;
}

std::vector<std::string> texts(const char* const* list);
void copy_text(const std::string& text, char* to, const char* name);

}  // namespace landweave::capi
