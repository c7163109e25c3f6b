// Structs of arrays, which the front end takes apart and the item puts together again. After these
// steps such a kernel is the one that takes each field as a parameter.
#pragma once

#include "analysis/points_to.hpp"
#include "ir/kernel.hpp"

namespace cleat::passes {

/// Drops the captures that the kernel does not use, and refuses the uses of what cannot be passed.
/// A value that it changes, or a large one, becomes an array. The item ends with its one call.
/// Returns whether nothing was refused.
bool settle_captures(ir::kernel& kernel, ir::function_pool& pool,
                     std::vector<ir::problem>& problems);

/// Refuses each change to the kernel's objects that the host would see, and each write to a vector
/// that the host would have copied. Marks the objects that nothing changes as frozen. Nothing may
/// have been inlined into the item yet, since a store to its own variable would then be dropped.
void freeze_objects(const ir::kernel& kernel, ir::function_pool& pool,
                    std::vector<ir::problem>& problems);

/// Replaces the loads from each frozen object by what was stored there, however large the object
/// is and wherever its address goes. Returns whether there were any.
bool forward_frozen_fields(ir::function& code);

/// Marks the fields that the kernel does not need, and lets the range come from one that it does.
/// `facts` are those of `item`, and `flat` is that with its calls inlined.
void describe_fields(ir::kernel& kernel, ir::function& item, const analysis::points_to& facts,
                     const ir::function& flat);

} // namespace cleat::passes
