// Which variables must survive each call.
#pragma once

#include "analysis/usage.hpp"

namespace cleat::passes {

/// For each call in `code`, the variables whose present values may be read after it. It sees only
/// what names a variable, so it says nothing of one whose address is taken.
std::unordered_map<const ir::stmt*, analysis::variable_set>
live_across_calls(const ir::function& code);

} // namespace cleat::passes
