// One load or store for several neighbouring scalars of one size.
#pragma once

#include "ir/build.hpp"

namespace cleat::gpu {

/// The type that moves `bytes` of scalars like this one. Bytes travel in words.
ir::type carrier_for(ir::type scalar, std::int64_t bytes);

/// Scalar number `position` of a carrier.
ir::expr unpack(const ir::expr& carrier, std::int64_t position, ir::type of);

ir::expr pack(ir::type carrier, const std::vector<ir::expr>& scalars);

} // namespace cleat::gpu
