// What the generated code does only because some driver gets the plain form wrong. docs/drivers.md
// lists it, with the executor's workarounds.
#pragma once

#include "ir/kernel.hpp"
#include "ir/validate.hpp"

namespace cleat::passes {

/// Respells expressions of an entry, once its address spaces are known.
void avoid_driver_faults(ir::function& root);
inline constexpr ir::contract avoid_driver_faults_contract{"avoid_driver_faults",
                                                           ir::form::address_spaces};

/// Sets what the emitter puts before the definitions of an entry and its helpers. With
/// `declines_vectorizing`, drivers are asked not to run several work-items as one vector.
void add_attributes(ir::entry& entry, bool declines_vectorizing);

} // namespace cleat::passes
