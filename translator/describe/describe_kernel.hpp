#pragma once

#include "analysis/points_to.hpp"
#include "ir/kernel.hpp"

namespace cleat::passes {

/// Sets each array's mode, and the array that gives the range. A write to an `in` array or to a
/// constant is a problem. `item` is the kernel's call tree.
void infer_modes(ir::kernel& kernel, ir::function& item, const analysis::points_to& facts,
                 std::vector<ir::problem>& problems, bool casts_away_const = true);

/// Sets the requirements, stated and implied, and marks the covered arrays. `flat` is the kernel
/// with its calls inlined.
void describe_launch(ir::kernel& kernel, ir::function& flat, std::vector<ir::problem>& problems);

} // namespace cleat::passes
