// Stand-ins for the math functions that a driver gets wrong.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cleat::detail {

enum class math_faults : std::uint8_t { none, pocl, intel, oclgrind, rusticl };

/// OpenCL C to go before a module: the stand-ins for the functions that it calls.
std::string math_repairs_for(math_faults faults, std::string_view source);

} // namespace cleat::detail
