// The parts of a loop that passes look for.
#pragma once

#include "ir/stmt.hpp"

namespace cleat::analysis {

/// Whether each pass starts with `if (test) break;`, and nothing else in that branch.
inline bool starts_with_exit_test(const ir::stmt& loop) {
    const ir::block& body = loop.blocks[0];
    if (body.empty() || body[0].kind != ir::action::branch) return false;
    const ir::block& taken = body[0].blocks[0];
    return body[0].blocks[1].empty() && taken.size() == 1 && taken[0].kind == ir::action::exit &&
           taken[0].label == loop.label;
}

} // namespace cleat::analysis
