#pragma once

#include "simd/tile_plan.hpp"

namespace cleat::simd {

struct estimate {
    /// The time of the scalar code over that of the vector code.
    double gain = 0;
    /// The statement that costs the vector code most.
    ir::location costliest;
};

estimate estimate_gain(const tile_plan& plan);

} // namespace cleat::simd
