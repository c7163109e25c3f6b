// Whether two work-items of an indexed kernel can reach the same element of an array.
#pragma once

#include "analysis/integers/accesses.hpp"

namespace cleat::analysis {

/// What a launch must meet for no two work-items to meet in these accesses to one array, which is
/// mostly nothing. No result if that cannot be shown. A subscript is taken to stay on its axis, and
/// an index to fit any type of 32 bits or more that it is converted to.
std::optional<std::vector<metadata::expression>>
conditions_for_ownership(symbol_table& symbols, const metadata::parameter& array, int range_rank,
                         std::span<const traced_access* const> accesses);

/// A bit for each axis of the range along which neighbours certainly have the same position, as
/// they have along y in `totals[x]`. A condition such as `y == 0` takes its axis out.
unsigned axes_left_out(symbol_table& symbols, int range_rank, const traced_access& access);

} // namespace cleat::analysis
