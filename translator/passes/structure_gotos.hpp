#pragma once

#include "ir/stmt.hpp"

namespace cleat::passes {

/// Removes every mark and jump. A forward jump out of statements becomes an exit from a scope; the
/// smallest block around any other becomes a loop over a switch, which every driver accepts.
void structure_gotos(ir::function& code);

} // namespace cleat::passes
