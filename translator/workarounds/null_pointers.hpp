// Stores null into the pointers that GPU compilers need to see set. Both passes need address
// spaces.
#pragma once

#include "ir/stmt.hpp"

namespace cleat::passes {

/// Afterwards a zeroed aggregate holds null in the private and local pointers of its unions too.
/// A union is zeroed as bytes, and on AMD's GPUs those nulls have all their bits set.
void set_nulls_in_unions(ir::function& code);

/// Afterwards no pointer that could live in a register starts without a value. Intel's GPU compiler
/// 1.0.12504 follows such a pointer round a loop until its stack overflows. Compilers drop the
/// stores that nothing reads.
void start_pointers_as_null(ir::function& code);

} // namespace cleat::passes
