// The OpenCL kernel function around a tile: which points each work-item takes, and which code
// computes them.
#pragma once

#include "ir/kernel.hpp"
#include "tile/tile.hpp"

namespace cleat::tiling {

/// A target's code for a whole tile, and when it may run.
struct tile_version {
    ir::function code;
    /// On the parameters of `code`.
    ir::expr holds;
    /// The points that it computes along the lanes' axis.
    int columns = 0;
};

struct tile_layout {
    /// The scalar form, for the points that no tile can take. Every tile has its parameters.
    const ir::function& item;
    /// The points that a tile computes along each axis but the lanes', in array order.
    std::vector<int> sizes;
    int lane_axis = 0;
    /// Running an item twice is the same as once, if the arrays do not overlap.
    bool can_redo = false;
    /// Some access is far apart from lane to lane, but next to that of the following row.
    bool runs_down_columns = false;
    /// The tile has loops of the kernel's own.
    bool has_loops = false;
    tile_version general;
    /// Faster, under stricter conditions, and perhaps several tiles wide.
    std::optional<tile_version> interior;
};

/// The entry still needs its guard.
ir::entry make_tile_entry(ir::program& program, std::size_t number, metadata::variant variant,
                          tile_layout tiles);

} // namespace cleat::tiling
