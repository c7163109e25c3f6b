// One way to run a kernel on a GPU, and the steps that make it. It is the scalar code of one point
// until `jam` repeats that for the work-item's other points.
#pragma once

#include "tile/tiled_item.hpp"

namespace cleat::gpu {

/// The guard keeps every index, extent and stride within this, so that the sum of two is an int.
inline constexpr std::int64_t largest_input = (1 << 30) - (1 << 20);
/// Drivers take long to build a heavier candidate, and run out of registers.
inline constexpr int heaviest_candidate = 16'000;
/// A driver unrolls a loop of this many passes or fewer, once it knows the number.
inline constexpr std::int64_t short_loop = 32;
/// The widest access that a GPU has, in bytes.
inline constexpr std::int64_t widest_access = 16;

struct candidate {
    const ir::kernel* kernel;
    /// Its first parameters are the kernel's inputs, with indices, extents and strides as ints.
    ir::function code;
    /// What a launch must meet.
    std::vector<passes::formula> needs;
    /// The points that one work-item computes along each axis.
    std::vector<int> sizes;
    /// The axis along which neighbouring work-items lie.
    int row_axis = 0;
    /// On the parameters: where the code may run.
    ir::expr holds = ir::boolean(true);

    /// The variables that `jam` gives each of their values, in that order.
    struct lane {
        ir::variable named;
        std::vector<std::int64_t> values;
    };
    std::vector<lane> lanes = {};
    /// What parameters are known to be multiples of; for a pointer, its address.
    std::unordered_map<const ir::variable_node*, std::int64_t> multiples = {};
    /// Whether the launch may be asked to have its arrays aligned.
    bool may_need_alignment = true;
    /// Some array's rows run across the work-items' rows, as in a transpose.
    bool turns = false;

    /// If the work-items share local memory: the size of their group along each axis. The indices
    /// are then those of the group's first point, and after the item's own parameters come each
    /// axis's `local_id` and `own_start`, and then the panels.
    std::vector<int> group = {};
    std::vector<ir::variable> panels = {};
    /// Some panel has a part for each point along an axis.
    bool walks_rows = false;

    analysis::kernel_inputs inputs() const { return {*kernel, code}; }
    /// Null for any variable but a parameter that points to an array of the launch.
    const metadata::parameter* launch_array(const ir::variable_node* named) const;
    /// With variables of its own. Only before it has lanes.
    candidate copy() const;
    int points() const;
    /// Of the code once it is jammed, in the unit of `weight_of`.
    int weight() const { return weight_of(code.body) * points(); }
    /// Asks that the range have at least this many points along an axis, or in all.
    void want_points(std::optional<int> axis, std::int64_t count);
};

/// The code of one point, or of one pixel, with its edges. With `loops_run`, it may need its loops
/// to have a pass.
candidate one_point(const tiling::tiled_item& tiled, const tiling::tile_shape& shape,
                    bool loops_run = false);

/// Gives the work-item this many points along each of the first axes, and removes the clamps, wraps
/// and tests that do nothing away from their ends.
void add_points(candidate& form, const std::vector<int>& counts);

/// Does several passes at a time of the loops that walk along a row, so that their accesses can
/// merge. Returns whether there were any.
bool unroll_walks(candidate& form);

/// Makes a group of work-items with `count` points on each of its axes copy what their loops read
/// into local memory, a part at a time. Returns false, leaving `form` spoilt, if it cannot.
bool stage_loops(candidate& form, int count);

/// Repeats the code for each of its lanes' values. Then loads each element only once, and makes
/// neighbouring accesses one, as far as they can be shown or required to be aligned.
void jam(candidate& form);

/// Turns loads, stores and atomics back into pointers, with 32-bit indices.
void write_pointers(candidate& form);
inline constexpr ir::contract write_pointers_contract{"write_pointers", ir::form::flat};

} // namespace cleat::gpu
