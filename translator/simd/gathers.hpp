// Loads from a place of each lane's own. Offsets have 32 bits, which the entry's guard makes safe.
#pragma once

#include "simd/vector_writer.hpp"

namespace cleat::simd {

/// With the processor's gather, or from a small table with its permutes.
ir::expr gather(vector_writer& out, const ir::stmt& load);

/// One wide load for each lane, and shuffles. Gives a vector of unsigned integers for each of
/// `count` neighbouring elements, which lie within 16 bytes.
std::vector<ir::expr> gather_fields(vector_writer& out, const ir::stmt& first, std::int64_t count);

/// The number of the lowest lane in a uint of bits_of.
ir::expr lowest_lane(const ir::expr& bits);

} // namespace cleat::simd
