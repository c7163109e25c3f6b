#pragma once

#include "ir/stmt.hpp"

namespace cleat::passes {

/// Where code can only end in a trap, drops whatever on the way no device could run, such as
/// building a message. The functions must be in callees_first order.
void prune_doomed_code(const std::vector<ir::function*>& functions);

} // namespace cleat::passes
