// Reads the text that ir::print writes, so that a test can give a pass its input.
#pragma once

#include "ir/stmt.hpp"

namespace cleat::ir {

/// The functions, in order. A callee comes before its callers, and before all of them may come
/// lines such as `struct pair(first:int, second:float)`. Each statement's line is its location.
/// Throws std::runtime_error for anything else, vectors among it.
std::vector<function*> parse(std::string_view text, function_pool& pool);

} // namespace cleat::ir
