// Accesses by which each lane walks along a row of its own, an element or a few in each pass.
// Several passes' worth of them can be moved at once, through a buffer.
#pragma once

#include "tile/tile.hpp"

namespace cleat::tiling {

struct row_walk {
    /// A ulong: how many elements further the walk is sure to go.
    ir::expr elements_ahead;
    /// Loads of the same rows have the same number.
    std::size_t buffer;
    /// Something writes to the array, so what this loop has loaded is of no use to the next.
    bool is_written;
    /// Some other array is accessed in between, and one of the two is written.
    bool needs_separate_arrays;
    /// It goes from the end of the row towards its start.
    bool is_backward;
};

using row_walks = std::unordered_map<const ir::stmt*, row_walk>;

/// Also those whose rows turn out to be one and the same, or side by side.
row_walks find_row_walks(const tile& work);

} // namespace cleat::tiling
