#pragma once

#include "ir/stmt.hpp"

#include <functional>

namespace cleat::passes {

/// Replaces each call of a function that `wanted` accepts by a copy of its body, one level deep.
/// Needs structured control. Returns whether there was any.
bool inline_calls(ir::function& code, const std::function<bool(const ir::function&)>& wanted);

/// Whether a reader would rather see this function's body than a call of it.
bool is_worth_inlining(const ir::function& callee);

} // namespace cleat::passes
