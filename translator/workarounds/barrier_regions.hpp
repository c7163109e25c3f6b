#pragma once

#include "ir/validate.hpp"

namespace cleat::passes {

/// Unless an entry's barriers lie only in straight code and plain loops, moves the code between
/// them into opaque functions. All the control that is left is then the same across the group.
///
/// PoCL 3.1 adds barriers of its own around one that is conditional, and puts some of them where
/// only a part of the group goes, as into a case of a switch.
void outline_between_barriers(ir::function& root, ir::function_pool& pool);
inline constexpr ir::contract outline_between_barriers_contract{
    "outline_between_barriers",
    ir::form::structured | ir::form::direct_calls | ir::form::no_failures};

} // namespace cleat::passes
