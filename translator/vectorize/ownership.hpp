// Whether each work-item has a record to itself, so that storing an old value again harms no other.
#pragma once

#include "passes/formulas.hpp"
#include "vectorize/affine.hpp"

namespace cleat::vectorize {

/// What a launch must meet for no two items to share a record of `stride` bytes, where a tile's
/// first is at the offset `start`. Nothing if they are likely to.
std::optional<std::vector<passes::formula>>
conditions_for_own_records(const affine& start, std::int64_t stride,
                           const analysis::kernel_inputs& inputs, int lane_axis);

} // namespace cleat::vectorize
