#pragma once

#include "analysis/points_to.hpp"
#include "ir/kernel.hpp"

namespace cleat::passes {

/// Inlines the library functions that hold something no device can run, since their arguments
/// often rule that branch out. `item` is a kernel's call tree.
void fold_library_refusals(ir::function& item);

/// The same for what allocates or recurses. Returns a copy of `item` that does neither, or null.
ir::function* without_scratch(const ir::function& item, ir::function_pool& pool);

/// Appends all that `item`, a kernel's call tree, can reach and no device can run.
void find_refusals(const ir::kernel& kernel, ir::function& item, const analysis::points_to& facts,
                   std::vector<ir::problem>& problems);

} // namespace cleat::passes
