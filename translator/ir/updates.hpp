// The associative and commutative operations that cleat knows, on scalars and on vectors.
#pragma once

#include "ir/build.hpp"

namespace cleat::ir {

/// Whether updates of one element by this operation may be regrouped.
inline bool can_regroup(atomic_op update) {
    return update != atomic_op::none && update != atomic_op::sub && update != atomic_op::xchg &&
           update != atomic_op::cmpxchg;
}

/// Integers wrap, since a partial sum may overflow where the whole does not.
expr combined(atomic_op update, const expr& left, const expr& right);

/// The scalar that changes nothing when it is combined with another.
expr identity_of(atomic_op update, type of);

/// The built-in function that makes this update where no other work-item can.
builtin_id exclusive_update(atomic_op update);

/// Writes each such update as a load and a store.
void lower_exclusive_updates(function& code);

} // namespace cleat::ir
