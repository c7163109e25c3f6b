// Room for the atomic operations on 8 and 16 bits, which most devices do on the word around them.
#pragma once

#include "ir/validate.hpp"

namespace cleat::passes {

/// If `root` reaches such an operation, makes each of its local variables fill whole words and
/// returns true. The host must then do the same for the arrays that it passes.
bool pad_for_narrow_atomics(ir::function& root);
inline constexpr ir::contract pad_for_narrow_atomics_contract{
    "pad_for_narrow_atomics", ir::form::structured | ir::form::direct_calls};

} // namespace cleat::passes
