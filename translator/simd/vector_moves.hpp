// Moves whole vectors to and from memory. `start` points to the first lane's element.
#pragma once

#include "simd/vector_writer.hpp"

namespace cleat::simd {

ir::expr load_run(vector_writer& out, const ir::expr& start, ir::type of);
void store_run(vector_writer& out, const ir::expr& start, const ir::expr& value);

/// Calls a helper that is told, after its first operand, where to put the vector that it loads.
ir::expr load_through(vector_writer& out, ir::builtin_id helper, ir::type of,
                      std::vector<ir::expr> operands);

/// From a short vector of 8 or 16 bytes for each lane, a vector for each of their elements.
std::vector<ir::expr> transpose_records(vector_writer& out, const std::vector<ir::expr>& records);

// These take `start` as a pointer to bytes.

/// Touch only the active lanes' elements.
ir::expr load_where_active(vector_writer& out, const ir::expr& start, ir::type of);
void store_where_active(vector_writer& out, const ir::expr& start, const ir::expr& value);

/// For structs and pixels: a vector for each element, of lanes that are `apart` elements apart.
/// Only the first `fields` of the last lane's are read.
std::vector<ir::expr> load_fields(vector_writer& out, const ir::expr& start, ir::type of,
                                  std::int64_t apart, std::int64_t fields);
void store_fields(vector_writer& out, const ir::expr& start, std::vector<ir::expr> fields);

} // namespace cleat::simd
