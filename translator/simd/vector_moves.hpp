// Moves whole vectors to and from memory. `start` points to the first lane's element.
#pragma once

#include "simd/vector_writer.hpp"

namespace cleat::simd {

ir::expr load_run(vector_writer& out, const ir::expr& start, ir::type of);
void store_run(vector_writer& out, const ir::expr& start, const ir::expr& value);

// These take `start` as a pointer to bytes.

/// Touch only the active lanes' elements, eight 32-bit words at a time.
ir::expr load_where_active(vector_writer& out, const ir::expr& start, ir::type of);
void store_where_active(vector_writer& out, const ir::expr& start, const ir::expr& value);

/// For structs and pixels: a vector for each element, of lanes that are `apart` elements apart.
/// Only the first `fields` of the last lane's are read.
std::vector<ir::expr> load_fields(vector_writer& out, const ir::expr& start, ir::type of,
                                  std::int64_t apart, std::int64_t fields);
void store_fields(vector_writer& out, const ir::expr& start, std::vector<ir::expr> fields);

} // namespace cleat::simd
