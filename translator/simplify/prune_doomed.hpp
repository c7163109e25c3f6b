#pragma once

#include "ir/stmt.hpp"

namespace cleat::passes {

/// Where code can only end in a trap, drops whatever on the way no device could run, and what
/// would allocate or recurse, such as building a message. The conditions that choose among several
/// traps stay; where they depend on what is dropped, one trap names all that may have been reached.
///
/// The functions must be in callees_first order. The operands of a `refuse` point to what the
/// refused code may write, and are gone afterwards.
void prune_doomed_code(const std::vector<ir::function*>& functions);

} // namespace cleat::passes
