// Where in its arrays a work-item of an indexed kernel can be, for splitting a launch.
#pragma once

#include "analysis/kernel_inputs.hpp"

namespace cleat::analysis {

/// Every access that `flat`, or what it still calls, can make to an array parameter. It assumes
/// that signed arithmetic does not overflow. A view's subscript that it cannot bound is cut to its
/// axis, in the form that metadata::with_stray_subscripts knows.
std::vector<metadata::array_access> array_accesses(const kernel_inputs& flat,
                                                   const points_to& pointers);

} // namespace cleat::analysis
