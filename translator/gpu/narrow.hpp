// A GPU has no 64-bit integer instructions, so each such operation takes it two or more.
#pragma once

#include "ir/validate.hpp"

#include <unordered_map>

namespace cleat::gpu {

/// Both ends are values of an int.
struct bounds {
    std::int64_t low;
    std::int64_t high;
};
using known_bounds = std::unordered_map<const ir::variable_node*, bounds>;

/// Does in ints all that is certain to fit them, and decides the comparisons that bounds can.
void narrow_integers(ir::function& code, known_bounds given);
inline constexpr ir::contract narrow_integers_contract{"narrow_integers", ir::form::structured};

} // namespace cleat::gpu
