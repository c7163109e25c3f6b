// The shapes of arrays that come with none: `out` arrays, `local` arrays and generated ones.
#pragma once

#include "job.hpp"

namespace cleat::cli {

/// Sets the extents of the arguments at the positions in `open`: from an array that they are
/// swapped with, from the equalities that the kernel requires, from the range, or else from the
/// first array given for a parameter of their rank. Throws usage_error if nothing says.
void size_open_arrays(stage& step, std::vector<int> open);

} // namespace cleat::cli
