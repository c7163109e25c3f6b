// The OpenCL extensions that code needs.
#pragma once

#include "ir/kernel.hpp"

namespace cleat::analysis {

/// Whether the type, or what it points to, has a floating-point part of this size.
bool involves_floating(ir::type of, std::int64_t size);

/// What `code` and its callees need, each with the first line that needs it.
std::vector<metadata::feature> features_of(ir::function& code);

} // namespace cleat::analysis
