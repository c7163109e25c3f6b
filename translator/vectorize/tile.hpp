// The form that the vectoriser's steps hand to each other: one lane's work, as scalar code with no
// pointers, aggregates, switches or returns.
//
// Memory is reached only by effects whose first operands are a byte pointer, the same for all
// lanes, and a byte offset: `t = load(base, offset)`, `store(base, offset, value)`, and atomics.
// A step that meets something it cannot handle throws ir::problem with the reason.
#pragma once

#include "analysis/points_to.hpp"
#include "analysis/usage.hpp"
#include "passes/formulas.hpp"

namespace cleat::vectorize {

struct tile {
    ir::function code;
    /// An int from 0 to lanes - 1. It is neither a parameter nor ever assigned.
    ir::variable lane;
    int lanes = 16;
    /// The parameter with the last index of lane 0, an int.
    ir::variable first;
};

/// A counted loop that seldom runs, which drivers are asked not to spend time unrolling.
inline ir::block rare_loop(ir::function& owner, const ir::location& where,
                           const ir::variable& index, const ir::expr& count, ir::block body) {
    ir::block made = ir::counted_loop(owner, where, index, count, std::move(body));
    made.back().text = "clang loop unroll(disable) vectorize(disable)";
    return made;
}

inline bool is_load(const ir::stmt& s) { return s.kind == ir::action::effect && s.text == "load"; }
inline bool is_store(const ir::stmt& s) {
    return s.kind == ir::action::effect && s.text == "store";
}

/// Of a load or a store.
inline ir::type accessed_type(const ir::stmt& s) {
    return is_load(s) ? s.target->of : s.operands[2]->of;
}

/// v = v + step, or v = v - step
inline bool is_step(const ir::stmt& s) {
    if (s.kind != ir::action::assign) return false;
    const ir::expr& value = s.operands[0];
    return (value->kind == ir::op::add || value->kind == ir::op::subtract) &&
           value->operands[0]->named == s.target->named;
}

/// An argument for a macro of the prelude, such as a type's name.
inline ir::expr word(std::string text) { return ir::verbatim(ir::ulong_type(), std::move(text)); }

/// Puts the body in one scope, which its returns exit.
void exit_for_returns(ir::function& code);

/// Throws if a loop may be waiting for another work-item. Needs exit_for_returns.
void refuse_waiting(const ir::function& code);

/// Leaves only assignments of scalars, effects, branches, loops, scopes and their exits.
void normalize(ir::function& code);

/// Decides the clamps and guards on the last index as they go away from the ends of a row. Returns
/// the condition, on the parameters, under which a tile may use the result.
ir::expr assume_interior(tile& work, const analysis::variable_set& extents);

/// Gives each load a statement of its own, and leaves nothing that can fault under `?:`, `&&` or
/// `||`.
void hoist_loads(ir::function& code);

/// Replaces pointers by offsets into the object that they point to, and gives each lane its own
/// part of the variables that live in memory. Needs hoist_loads.
void use_offsets(tile& work, const analysis::array_parameters& arrays);

/// Gives each value that a variable holds in turn a variable of its own, so that each can have its
/// own shape. Needs normalize.
void split_variables(ir::function& code);

/// v = start; ... v += step  becomes  v = start; progress = 0; ... progress += step, so that a
/// pointer that walks an array stays linear in the lane.
void split_running_indices(ir::function& code);

/// Gives a loop that lanes leave at different times its own copy of a counter that is read after
/// it. The lanes that are still in the loop agree on that copy, so it can be a scalar.
void split_loop_counters(tile& work);

/// Keeps in variables the fields of a lane's own element, and an element that it stores in every
/// branch, with their loads next to each other and their stores likewise. Returns what a launch
/// must meet for that to be right. Needs use_offsets.
std::vector<passes::formula> promote_records(tile& work, const analysis::kernel_inputs& inputs,
                                             int lane_axis);

/// Whether elements this far apart are cheaper to shuffle than to move one by one.
inline bool can_interleave(std::int64_t apart) { return apart <= 4 || apart == 6 || apart == 8; }

struct assumption {
    /// On the parameters.
    ir::expr holds;
    /// Something was saved in a loop, or a division.
    bool pays = false;
};

/// Takes every guard, clamp, wrap and loop bound on the last index to come out the same for all
/// lanes, and for all passes of the counted loops around it. Needs use_offsets.
assumption assume_steady(tile& work);

/// The same, but only for columns that wrap around at the ends of a row.
ir::expr assume_unwrapped_columns(tile& work);

/// Makes the code do the work of several tiles along the row, where a short loop would otherwise
/// wait for the result of each pass. Returns how many.
int jam_columns(tile& work);

/// Makes the code do the work of `count` values of the parameter `row`, counting up, while sharing
/// the loops and loads that do not depend on it. Returns false, and changes nothing, unless that
/// saves loading a vector in a loop.
bool jam_rows(tile& work, const ir::variable& row, int count);

/// After `jam_rows`: also does several tiles along the row, as many as keep their sums in 32
/// registers of a whole tile each. Returns how many.
int jam_block(tile& work);

/// What widen made, and what it expects of it.
struct widened {
    ir::function code;
    /// The estimated time of the scalar code over that of the vector code.
    double gain = 0;
    /// The statement that costs the vector code most.
    ir::location costliest;
    bool has_loops = false;
    /// The parameters that the distance between two lanes' elements depends on.
    std::vector<const ir::variable_node*> stride_factors;
    /// Some access is far apart from lane to lane, but next to that of the following row.
    bool runs_down_columns = false;
    /// Lanes walk rows of their own through buffers.
    bool buffers_rows = false;
    bool needs_separate_arrays = false;
};

/// All lanes at once, as OpenCL vectors. `row` may be null.
widened widen(const tile& work, const ir::variable& row);

} // namespace cleat::vectorize
