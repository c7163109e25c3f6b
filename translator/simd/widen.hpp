#pragma once

#include "simd/tile_plan.hpp"

namespace cleat::simd {

/// The tile's code for all lanes at once, as OpenCL vectors, with masks where they part ways.
ir::function widen(const tile_plan& plan);

} // namespace cleat::simd
