#pragma once

#include "ir/stmt.hpp"

namespace cleat::ir {

/// Throws internal_error unless types agree, targets are places and exits name a statement around
/// them.
void validate(const function& code);

} // namespace cleat::ir
