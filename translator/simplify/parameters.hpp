#pragma once

#include "ir/validate.hpp"

namespace cleat::passes {

/// Simplifies each function under `root`, and with that their parameters: an unused one goes, and
/// a small object that a function without effects only reads is passed by value, not by address.
/// `root` keeps its own parameters.
void simplify_call_tree(ir::function& root);
inline constexpr ir::contract simplify_call_tree_contract{
    "simplify_call_tree", ir::form::structured | ir::form::direct_calls};

} // namespace cleat::passes
