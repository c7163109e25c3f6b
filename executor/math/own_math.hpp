// cleat's own math functions for CPUs. They are inline, and give a vector's lane the bits that they
// give a scalar, which no driver's do.
#pragma once

#include <string>
#include <string_view>

namespace cleat::detail {

/// Whether this processor has the fused product that they need.
bool host_suits_own_math();

bool is_own_math(std::string_view function);

/// OpenCL C, for a driver that is built on Clang, that stands in for those of them that a module
/// calls.
std::string own_math_for(std::string_view source);

} // namespace cleat::detail
