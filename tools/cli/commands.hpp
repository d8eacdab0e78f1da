#pragma once

#include "tools/cli/command.hpp"

/// Each command is one source file, which declares its arguments and runs it.
namespace landweave::cli {

void declare_run(const Command& program);
void declare_check(const Command& program);
void declare_graph(const Command& program);
void declare_explain(const Command& program);
void declare_studio(const Command& program);
void declare_passes(const Command& program);
void declare_sweep(const Command& program);
void declare_bake(const Command& program);
void declare_new(const Command& program);
void declare_plugin(const Command& program);

}  // namespace landweave::cli
