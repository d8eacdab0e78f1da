#pragma once

#include "framework/engine/attempt.hpp"

namespace landweave {

/// Explains a failed attempt. For a guarantee, it runs the attempt again up to earlier and earlier passes, until it
/// finds one after which the guarantee held.
GenerationError explain_failure(Run& run, const Verdict& verdict, const std::vector<int>& rerolls,
                                const std::vector<char>& active, int attempt, int attempts);

}  // namespace landweave
