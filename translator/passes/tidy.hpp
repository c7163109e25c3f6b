// The last passes, which change nothing but how the output reads.
#pragma once

#include "ir/kernel.hpp"

namespace cleat::passes {

/// Folds calls without effects, and structs built field by field, into the expressions that use
/// them. Needs address spaces assigned.
void tidy(ir::function& root);

/// Makes all entries share one copy of the functions that came out the same.
void merge_duplicates(std::vector<ir::entry>& entries);

} // namespace cleat::passes
