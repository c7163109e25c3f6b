#pragma once

#include "analysis/points_to.hpp"
#include "ir/kernel.hpp"

namespace cleat::passes {

/// Inlines the library functions that hold something no device can run, since their arguments
/// often rule that branch out. `item` is a kernel's call tree.
void fold_library_refusals(ir::function& item);

/// Appends all that `item`, a kernel's call tree, can reach and no device can run.
void find_refusals(const ir::kernel& kernel, ir::function& item, const analysis::points_to& facts,
                   std::vector<ir::problem>& problems);

} // namespace cleat::passes
