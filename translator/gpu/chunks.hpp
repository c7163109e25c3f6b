#pragma once

#include "analysis/loops.hpp"

#include <functional>

namespace cleat::gpu {

/// Code that does a counted loop's passes `size` at a time, and then the loop itself for those that
/// are left. `chunk` makes the code for the passes from a value of the counter on. There must be
/// fewer than 2^31 passes.
ir::block in_chunks(ir::function& code, const ir::stmt& loop, std::int64_t size, const char* pragma,
                    const std::function<ir::block(const ir::expr& first)>& chunk);

/// One pass of a counted loop that only its count ends, with this value of the counter.
ir::block one_pass(ir::function& code, const ir::stmt& loop, const ir::expr& count);

/// Of a counted loop that only its count ends, and whose counter has at least 32 bits.
std::optional<analysis::loop_count> as_whole_loop(const ir::stmt& loop);

} // namespace cleat::gpu
