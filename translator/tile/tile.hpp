// A tile is the work of several points of the range, given as the scalar code of one lane. The
// steps that make it are the same for any target.
#pragma once

#include "analysis/uniformity.hpp"
#include "describe/formulas.hpp"
#include "ir/validate.hpp"

#include <cstdlib>

namespace cleat::tiling {

/// Thrown by a step that meets something that it cannot handle.
struct obstacle {
    ir::location where;
    std::string reason;
    /// A driver's own vectoriser would do no better.
    bool binds_drivers = false;
};

struct tile {
    ir::function code;
    /// An int from 0 to lanes - 1. It is neither a parameter nor ever assigned.
    ir::variable lane;
    int lanes = 16;
    /// The parameter with the last index of lane 0, an int.
    ir::variable first;
    /// The parameters that hold arrays' extents.
    analysis::variable_set extents;
    /// The arrays whose size a guard can test, as pointer parameters.
    analysis::variable_set bounded_arrays;
    /// For those of them that have one axis and are only read, the parameter with their length.
    std::unordered_map<const ir::variable_node*, ir::variable> tables;
    /// One lane may load what another has stored.
    bool lanes_communicate = false;

    analysis::uniformity uniformity() const {
        return {code, {{lane.get(), analysis::shape::formula}}};
    }
};

/// A counted loop that seldom runs, which drivers are asked not to spend time unrolling.
inline ir::block rare_loop(ir::function& owner, const ir::location& where,
                           const ir::variable& index, const ir::expr& count, ir::block body) {
    ir::block made = ir::counted_loop(owner, where, index, count, std::move(body));
    made.back().text = "clang loop unroll(disable) vectorize(disable)";
    made.back().vectorizing = ir::loop_vectorizing::declined;
    return made;
}

/// Of a load, a store or an atomic.
inline ir::type accessed_type(const ir::stmt& s) {
    return (s.kind == ir::action::load ? s.target : s.operands[2])->of;
}

/// The parameter that an access counts from, or null if its base is anything else.
inline const ir::variable_node* array_of_access(const ir::stmt& s) {
    const ir::expr& base = s.operands[0];
    return (base->kind == ir::op::convert ? base->operands[0] : base)->named.get();
}

/// The kernel's own object that an access with this base counts from, or null.
inline ir::expr own_object_at(const ir::expr& base) {
    const ir::expr& start = base->kind == ir::op::convert ? base->operands[0] : base;
    return start->kind == ir::op::address ? ir::root_of(start->operands[0]) : nullptr;
}

/// An offset without the literal that is added to it last, and that literal.
inline std::pair<ir::expr, std::int64_t> split_constant(const ir::expr& offset) {
    if (offset->kind == ir::op::add && offset->operands[1]->kind == ir::op::integer)
        return {offset->operands[0], offset->operands[1]->number};
    return {offset, 0};
}

/// Whether elements this far apart are cheaper to shuffle than to move one by one.
inline bool can_interleave(std::int64_t apart) { return apart <= 4 || apart == 6 || apart == 8; }

/// Whether to make every form of a kernel that can be made, as tests do, and not only those that
/// pay.
inline bool makes_every_form() {
    const char* setting = std::getenv("CLEAT_VECTORIZE");
    return setting && std::string_view(setting) == "always";
}

// The steps, in order. Those with results of their own have their own headers.

/// Puts the body in one scope, which its returns exit.
void exit_for_returns(ir::function& code);

/// Leaves only assignments of scalars, atomics, branches, loops, scopes and their exits. A loop
/// that may be waiting for another work-item is an obstacle, since lanes leave a loop together.
void normalize(ir::function& code);
inline constexpr ir::contract normalize_contract{
    "normalize", ir::form::structured | ir::form::no_failures, ir::form::flat};

/// Gives each value that a variable holds in turn a variable of its own, so that each can have its
/// own shape.
void split_variables(ir::function& code);
inline constexpr ir::contract split_variables_contract{"split_variables", ir::form::flat};

/// Gives each load a statement of its own, and leaves nothing that can fault under `?:`, `&&` or
/// `||`.
void hoist_loads(ir::function& code);

/// For each parameter that differs among a group's work-items, its value for a lane in some turn.
using group_indices =
    std::unordered_map<const ir::variable_node*, std::function<ir::expr(const ir::expr& turn)>>;

/// Makes each lane do the work of `turns` work-items of a group. What lies between two barriers
/// becomes a loop over the turns, and what outlives it is kept in an array. Lanes run in step, so
/// no barrier is left. It includes hoist_loads.
void cut_at_barriers(ir::function& code, const group_indices& indices, std::int64_t turns);
inline constexpr ir::contract cut_at_barriers_contract{"cut_at_barriers", ir::form::flat};

/// Replaces pointers by offsets into the object that they point to, and gives each lane its own
/// part of the variables that live in memory. Needs hoist_loads.
void use_offsets(tile& work, const analysis::array_parameters& arrays);
inline constexpr ir::contract use_offsets_contract{"use_offsets", ir::form::flat,
                                                   ir::form::offsets};

/// Keeps in variables the fields of a lane's own element, and an element that it stores in every
/// branch, with their loads next to each other and their stores likewise. Returns what a launch
/// must meet for that to be right.
std::vector<passes::formula> promote_records(tile& work, const analysis::kernel_inputs& inputs,
                                             int lane_axis);
inline constexpr ir::contract promote_records_contract{"promote_records",
                                                       ir::form::flat | ir::form::offsets};

/// Keeps what lanes agree on out of the indices that they step, so that those stay linear in the
/// lane. `v = start; v += step` becomes `v = start; progress = 0; progress += step`, and a loop
/// that lanes leave at different times gets its own copy of a counter that is read after it.
void split_counters(tile& work);
inline constexpr ir::contract split_counters_contract{"split_counters",
                                                      ir::form::flat | ir::form::offsets};

/// Loads nothing twice that is still at hand, takes the loads that stay the same out of loops, and
/// puts the gathers of neighbouring elements next to each other.
void economize_loads(tile& work);
inline constexpr ir::contract economize_loads_contract{"economize_loads",
                                                       ir::form::flat | ir::form::offsets};

/// Makes the code do the work of several tiles along the row, where a short loop would otherwise
/// wait for the result of each pass. Returns how many.
int jam_columns(tile& work);

/// Makes the code do the work of `count` values of the parameter `row`, counting up, while sharing
/// the loops and loads that do not depend on it. Returns false, and changes nothing, unless that
/// saves loading a vector in a loop.
bool jam_rows(tile& work, const ir::variable& row, int count);

/// Repeats each statement that depends on `lane` for each of these values of it, in turn.
void jam_statements(ir::function& code, const ir::variable& lane,
                    const std::vector<std::int64_t>& values);

/// After `jam_rows`: also does several tiles along the row, as many as keep their sums in 32
/// registers of a whole tile each. Returns how many.
int jam_block(tile& work);

} // namespace cleat::tiling
