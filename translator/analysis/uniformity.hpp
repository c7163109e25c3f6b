// Whether the work-items of a group keep in step.
#pragma once

#include "analysis/kernel_inputs.hpp"

namespace cleat::analysis {

/// Whether all the work-items of a group certainly pass the same barriers in the same order. They
/// are taken not to race, so that they all see the same at one address of shared memory. A trap
/// does not count as a way apart.
///
/// `flat` is a copy of the kernel's item with its calls inlined. Any that is left counts against
/// it.
bool barriers_are_uniform(const ir::kernel& kernel, ir::function& flat);

} // namespace cleat::analysis
