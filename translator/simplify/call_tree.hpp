// A kernel's own copy of all that it calls, which later passes may change freely.
#pragma once

#include "analysis/points_to.hpp"
#include "ir/validate.hpp"

#include <functional>

namespace cleat::passes {

/// Copies `root` and its callees: once for each call where pointers are involved, otherwise once.
/// A cycle stays a cycle. Throws ir::problem if the tree is past all reason.
ir::function* copy_call_tree(const ir::function& root, ir::function_pool& pool);

/// Turns each call through a pointer or a virtual table into a choice among direct calls of what
/// it can reach. That may close cycles. A call that can reach nothing becomes a trap, or a refusal
/// if its pointer comes from the host.
void resolve_indirect_calls(ir::function& root, const analysis::array_parameters& arrays,
                            ir::function_pool& pool);
inline constexpr ir::contract resolve_indirect_calls_contract{
    "resolve_indirect_calls", ir::form::structured, ir::form::direct_calls};

/// Every statement that `root` can reach, each with its location extended by the calls that lead
/// there. A function with several callers is visited once.
void visit_reachable(ir::function& root,
                     const std::function<void(ir::stmt&, const ir::location& call_chain)>& visit);

} // namespace cleat::passes
