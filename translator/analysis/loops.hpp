// The parts of a loop that passes look for.
#pragma once

#include "analysis/usage.hpp"

namespace cleat::analysis {

/// The condition of `if (condition) break;`, where that is all of `s` and leaves this loop.
ir::expr exit_condition(const ir::stmt& s, int loop_label);

inline bool starts_with_exit_test(const ir::stmt& loop) {
    return !loop.blocks[0].empty() && exit_condition(loop.blocks[0][0], loop.label);
}

/// For `v = v + step`, or the same with a minus or on a pointer: the step, with its sign.
ir::expr step_of(const ir::stmt& s);

/// The one form of a counted loop, as canonicalize_loops leaves it:
/// for (; counter < bound; ++counter), where the body changes neither.
struct loop_count {
    ir::variable counter;
    /// The counter in the type of the bound.
    ir::expr count;
    ir::expr bound;
};
std::optional<loop_count> as_counted_loop(const ir::stmt& loop);

} // namespace cleat::analysis
