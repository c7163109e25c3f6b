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

/// About the most operations that an item takes, where a launch's arguments tell how often its
/// loops go round.
std::optional<passes::formula> work_of_point(const ir::function& item, const ir::kernel& kernel);

} // namespace cleat::simd
