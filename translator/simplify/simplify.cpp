#include "simplify/simplify.hpp"

namespace cleat::passes {

void simplify(ir::function& code, effort how) {
    // Each round peels one level of references to references. Stopping early is always safe.
    constexpr int most_rounds = 24;
    for (int round = 0; round < most_rounds; ++round) {
        bool changed = simplify_control(code, how);
        changed = propagate(code, how) || changed;
        changed = remove_dead_code(code) || changed;
        changed = split_aggregates(code, how) || changed;
        if (!changed) return;
    }
}

} // namespace cleat::passes
