#pragma once

#include "ir/stmt.hpp"

namespace cleat::passes {

/// Simplifies each function under `root`, and with that their parameters: an unused one goes, and
/// a small object that a function without effects only reads is passed by value, not by address.
/// `root` keeps its own parameters.
void simplify_call_tree(ir::function& root);

} // namespace cleat::passes
