#pragma once

#include "ir/validate.hpp"

namespace cleat::passes {

/// Removes every mark and jump. A forward jump out of statements becomes an exit from a scope; the
/// smallest block around any other becomes a loop over a switch, which every driver accepts.
void structure_gotos(ir::function& code);
inline constexpr ir::contract structure_gotos_contract{"structure_gotos", 0, ir::form::structured};

} // namespace cleat::passes
