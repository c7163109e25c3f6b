#pragma once

#include "ir/expr.hpp"

namespace cleat::analysis {

/// Whether a driver may fuse `e` with a sum that it is an operand of. Passes must neither create
/// nor break such a pair, or the variants of a kernel would round differently.
inline bool is_product(const ir::expr& e) {
    if (e->kind == ir::op::negate) return is_product(e->operands[0]);
    return e->kind == ir::op::multiply && ir::is_floating(ir::scalar_of(e->of));
}

} // namespace cleat::analysis
