// The passes that make lowered code small again. They keep the user's own variables and functions
// unless told to flatten, so that the output still reads like the input.
#pragma once

#include "ir/validate.hpp"
#include "ir/walk.hpp"

namespace cleat::passes {

enum class effort : std::uint8_t {
    readable,
    /// Nobody will read the result: dissolve every variable and small loop.
    flatten,
};

/// Replaces variables by their values where that costs nothing, folds single-use temporaries into
/// their use, takes constant branches and unrolls short constant loops.
bool propagate(ir::function& code, effort how);

/// Splits small aggregates whose address is not taken into a variable for each scalar.
bool split_aggregates(ir::function& code, effort how);

/// Removes stores that nothing reads.
bool remove_dead_code(ir::function& code);

/// Removes unreachable code and needless exits, and turns an `if` that picks a value into `?:`.
bool simplify_control(ir::function& code, effort how);

/// All of the above, until nothing changes.
void simplify(ir::function& code, effort how = effort::readable);
inline constexpr ir::contract simplify_contract{"simplify", ir::form::structured};

} // namespace cleat::passes
