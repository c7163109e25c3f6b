// How much private memory a work-item needs for arrays and structs.
#pragma once

#include "ir/stmt.hpp"

namespace cleat::analysis {

/// What the variables of the deepest chain of calls take.
std::int64_t private_bytes_in_use(ir::function& item);

/// What a driver may set aside. It copies the structs that calls pass and return, and once it has
/// inlined two calls they no longer share their room.
std::int64_t private_bytes_reserved(ir::function& item);

} // namespace cleat::analysis
