// Vector code computes some values that no work-item would. Where C leaves one undefined, a
// compiler may take all that depends on it for undefined too, even a blend that does not choose it.
#pragma once

#include "ir/stmt.hpp"

namespace cleat::tiling {

/// A conversion of a real number to an integer.
bool truncates(const ir::expr& e);

/// Signed arithmetic on scalars. That on vectors wraps.
bool may_overflow(const ir::expr& e);

/// `?:`, `&&` or `||`, whose later operands C evaluates only if the first asks for them.
bool is_lazy(const ir::expr& e);

/// The same wherever `e` is defined, but its scalars never overflow or convert out of range.
ir::expr always_defined(const ir::expr& e);
ir::block always_defined(ir::block body);

/// For bounds on indices, whose longs are tested for range and which drivers gain by reading.
ir::expr defined_but_for_longs(const ir::expr& e);

} // namespace cleat::tiling
