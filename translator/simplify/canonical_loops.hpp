#pragma once

#include "ir/validate.hpp"

namespace cleat::passes {

/// Gives each loop whose passes can be counted before it starts the form that
/// analysis::as_counted_loop knows, however it was written: with `!=`, `while` or `do`, counting
/// down, in strides, or on pointers. Whatever else grows by a fixed step in each pass becomes a
/// function of the count.
void canonicalize_loops(ir::function& code);
inline constexpr ir::contract canonicalize_loops_contract{"canonicalize_loops",
                                                          ir::form::structured};

} // namespace cleat::passes
