#pragma once

#include "ir/stmt.hpp"

#include <set>
#include <string>

namespace cleat::emit {

/// The paragraphs of support/prelude.cl that define these helpers, and those that they use.
std::string prelude_for(std::set<std::string> helpers);

/// The name that a call of a built-in function is written with.
std::string function_for(const ir::stmt& s);

} // namespace cleat::emit
