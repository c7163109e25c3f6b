// What the generated code does only because some driver gets the plain form wrong. The executor's
// workarounds are in executor/runtime/workarounds.hpp, and docs/drivers.md lists both.
#pragma once

#include "analysis/points_to.hpp"
#include "ir/kernel.hpp"

namespace cleat::passes {

/// Rewrites statements of an entry, before its address spaces are known.
void avoid_faulty_copies(ir::function& root, const analysis::array_parameters& arrays);

/// Rewrites calls of an entry, once its address spaces are known.
void avoid_shared_arguments(ir::function& root);

/// Respells expressions of an entry, once its address spaces are known.
void avoid_driver_faults(ir::function& root);

/// Lines for the emitter to put before an entry's definition.
std::vector<std::string> entry_attributes(const ir::entry& entry, const metadata::kernel& kernel);

/// Whether every function that an entry calls needs always_inline.
bool must_inline_helpers(ir::function& root);

} // namespace cleat::passes
