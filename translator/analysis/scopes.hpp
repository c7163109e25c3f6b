// Where each variable can be declared: the innermost block that holds all its uses and its value.
#pragma once

#include "ir/walk.hpp"

namespace cleat::analysis {

struct home {
    ir::variable named;
    const ir::block* block = nullptr;
    /// The first and last statements of that block that use it.
    std::size_t first = 0;
    std::size_t last = 0;
};

/// The function's own automatic variables, in order of first use. One that may carry a value from
/// one pass of a loop to the next has its home outside the loop.
std::vector<home> find_homes(const ir::function& code);

} // namespace cleat::analysis
