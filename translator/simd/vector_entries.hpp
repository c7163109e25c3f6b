// The variants for CPUs, in which one work-item computes a tile of the range as OpenCL vectors.
#pragma once

#include "ir/kernel.hpp"
#include "tile/tile.hpp"

namespace cleat::simd {

/// The entries, best first, with their address spaces still to be assigned. Throws tiling::obstacle
/// where there are none. `flat` is the kernel with all calls inlined.
///
/// With CLEAT_VECTORIZE=always in the environment the cost estimate is ignored, for testing.
std::vector<ir::entry> vector_entries(ir::program& program, std::size_t number,
                                      const ir::function& flat, const ir::pass_runner& run);

} // namespace cleat::simd
