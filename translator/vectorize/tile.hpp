// The form that the vectoriser's steps hand to each other: one lane's work, as scalar code with no
// pointers, aggregates, switches or returns.
//
// Memory is reached only by effects whose first operands are a byte pointer, the same for all
// lanes, and a byte offset: `t = load(base, offset)`, `store(base, offset, value)`, and atomics.
// A step that meets something it cannot handle throws ir::problem with the reason.
#pragma once

#include "analysis/points_to.hpp"

namespace cleat::vectorize {

struct tile {
    ir::function code;
    /// An int from 0 to lanes - 1. It is neither a parameter nor ever assigned.
    ir::variable lane;
    int lanes = 16;
};

inline bool is_load(const ir::stmt& s) { return s.kind == ir::action::effect && s.text == "load"; }
inline bool is_store(const ir::stmt& s) { return s.kind == ir::action::effect && s.text == "store"; }

/// Leaves only assignments of scalars, effects, branches, loops, scopes and their exits, with each
/// load in a statement of its own and nothing that can fault under `?:`, `&&` or `||`.
void normalize(ir::function& code);

/// Replaces pointers by offsets into the object that they point to, and gives each lane its own
/// part of the variables that live in memory. Needs normalize.
void use_offsets(tile& work, const analysis::array_parameters& arrays);

/// Gives each value that a variable holds in turn a variable of its own, and splits a running index
/// into its start and its progress, so that each can have its own shape.
void split_variables(ir::function& code);

/// Makes the code do the work of `count` values of the parameter `row`, counting up, while sharing
/// the loops and loads that do not depend on it. Returns false, and changes nothing, unless that
/// saves loading a vector in a loop.
bool jam_rows(tile& work, const ir::variable& row, int count);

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
};

/// All lanes at once, as OpenCL vectors. `row` may be null.
widened widen(const tile& work, const ir::variable& row);

} // namespace cleat::vectorize
