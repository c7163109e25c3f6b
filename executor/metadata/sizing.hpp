// The shapes of arrays that come with none, such as an `out` array that the caller leaves out.
#pragma once

#include "metadata/module.hpp"

namespace cleat::metadata {

using extents = std::vector<std::int64_t>;

/// What is known of a call, with an entry for each parameter. An array of any shape may stand for
/// one of rank 1.
struct partial_call {
    std::vector<extents> shapes;
    /// A value's bytes, or null while it is not known.
    std::vector<const void*> values;
    /// Empty where the launch does not give them.
    extents range;
    extents offset;
    /// Positions of arrays that must have one shape.
    std::vector<std::pair<int, int>> alike;
};

/// Sets the shapes at the positions in `open`: from an array that must be alike, from the
/// equalities that the kernel requires, from the range, or else from the first array given for a
/// parameter of their rank. Returns a position that nothing gives a shape, or -1. Throws
/// formula_error if the range and the offset overflow.
int size_open_arrays(const kernel& callee, partial_call& call, std::vector<int> open);

} // namespace cleat::metadata
