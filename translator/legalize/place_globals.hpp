#pragma once

#include "ir/kernel.hpp"
#include "ir/validate.hpp"

namespace cleat::passes {

/// Leaves only the globals that OpenCL C has: a few small constants without pointers.
///
///   local statics              stay in the entry, which declares them
///   per-item variables         become variables of the entry
///   constants with pointers    become variables of the entry, which fills them
///   large tables               go to `tables`, and arrive as buffers
///   many small tables          become one struct
///
/// Every other function that needs one gets its address as a parameter. Returns the bytes of
/// local memory.
std::int64_t place_globals(ir::entry& entry, std::vector<std::string>& tables);
inline constexpr ir::contract place_globals_contract{"place_globals", ir::form::direct_calls |
                                                                          ir::form::no_printing};

} // namespace cleat::passes
