// One cycle of calls as a loop with a stack of its own.
#pragma once

#include "ir/walk.hpp"

namespace cleat::passes {

/// Of each work-item's scratch memory, and of each stack in it.
inline constexpr std::int64_t scratch_alignment = 128;

struct stack_machine {
    ir::function* code = nullptr;
    std::int64_t stack_bytes = 0;
};

/// A function that does what `entry` does, without calling any of the `members` of its cycle. Its
/// stack lies `start` bytes into scratch memory, and it traps past `max_depth` recursive calls.
///
/// Variables stay variables: a call saves those that are needed after it, and jumps to its callee.
/// Only one whose address is taken, or that is large, lives on the stack all the time.
stack_machine make_stack_machine(const ir::function& entry,
                                 const std::vector<const ir::function*>& members,
                                 std::int64_t start, std::int64_t max_depth,
                                 ir::function_pool& pool);

} // namespace cleat::passes
