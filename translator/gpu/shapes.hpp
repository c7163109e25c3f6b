// Which points a work-item should take. Each function starts from the code of one point, and gives
// candidates that are jammed, in the order in which such forms ran on an H200.
#pragma once

#include "gpu/candidate.hpp"

namespace cleat::gpu {

/// Whether some access spans several elements of its array.
bool has_wide_accesses(const candidate& form);

/// Several points along a row, several rows, or a block of both, where that saves accesses.
std::vector<candidate> register_tiles(const candidate& point);

/// Groups that stage their loops' loads in local memory.
std::vector<candidate> staged_tiles(const candidate& point);

/// One point with wide accesses: along the rows that its loops walk, or to its structs.
std::vector<candidate> wide_points(const candidate& point);

} // namespace cleat::gpu
