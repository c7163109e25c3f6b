// Gives a kernel that recurses or allocates its stack and its heap, in scratch memory.
#pragma once

#include "analysis/points_to.hpp"
#include "ir/kernel.hpp"
#include "ir/validate.hpp"

namespace cleat::passes {

/// Whether anything under `item` allocates, frees or recurses.
bool needs_scratch(ir::function& item);

/// Makes each cycle of calls under `item` one function, a loop that keeps its own stack, and sets
/// `kernel.scratch`. Throws ir::problem if one work-item would need more than the budget.
void lay_out_scratch(ir::kernel& kernel, ir::function& item, const ir::scratch_limits& limits,
                     ir::function_pool& pool);
inline constexpr ir::contract lay_out_scratch_contract{
    "lay_out_scratch", ir::form::structured | ir::form::direct_calls};

/// Appends a problem for each store that would let another work-item, or the host, have an address
/// on the heap.
void find_escaping_addresses(const ir::kernel& kernel, ir::function& item,
                             std::vector<ir::problem>& problems);

/// For an entry whose work-items each take many points: each point starts with an empty heap, and
/// so without the statics that were built on it.
void start_each_point_afresh(ir::entry& entry);

/// For any other entry: it runs a few of the launch's groups at a time, as many as scratch memory
/// has room for, and answers OpenCL's work-item functions as if it ran them all.
void run_in_waves(ir::entry& entry);

} // namespace cleat::passes
