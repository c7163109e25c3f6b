// A kernel's item, made ready to be the lane of a tile.
#pragma once

#include "ir/kernel.hpp"
#include "tile/edge_assumptions.hpp"

namespace cleat::tiling {

/// One way to cut a kernel's range into tiles.
struct tile_shape {
    int lanes = 16;
    /// Extents or strides among the item's parameters, and the value that they are taken to have.
    std::vector<std::size_t> known_inputs;
    int value = 0;
    /// The last axis has `value` points. Each lane takes them all, and lanes go along the axis
    /// before.
    bool takes_channels = false;
};

/// A tile without its borders, in which only loads, stores and atomics reach memory.
struct prepared_tile {
    tile work;
    int lane_axis = 0;
    /// On the parameters: where the tile may run.
    ir::expr is_interior;
    /// What a launch must meet.
    std::vector<passes::formula> needs;
};

class tiled_item {
public:
    /// `flat` is the kernel with this number, with all its calls inlined.
    tiled_item(ir::program& program, std::size_t number, const ir::function& flat,
               const ir::pass_runner& run);

    prepared_tile prepare(const tile_shape& shape) const;
    /// The first steps of `prepare`, which leave every edge and pointer.
    prepared_tile start(const tile_shape& shape) const;
    void separate_accesses(tile& work) const;
    analysis::kernel_inputs inputs(const ir::function& code) const { return {kernel, code}; }

    const ir::kernel& kernel;
    /// The scalar form, which also does the points that fill no tile.
    ir::function item;
    /// Running an item twice is the same as once, so the last tile can overlap the one before it.
    bool can_redo = false;

private:
    void report_own_failure(std::vector<metadata::failure_site>& sites);
    analysis::array_parameters arrays(const ir::function& code) const;
    bool is_idempotent();
    void repeat_for_channels(ir::function& code, int count) const;
    tile make_tile(const tile_shape& shape, int lane_axis) const;
    std::vector<passes::formula> guard(const tile_shape& shape) const;

    const ir::pass_runner& run_;
    int rank_;
};

} // namespace cleat::tiling
