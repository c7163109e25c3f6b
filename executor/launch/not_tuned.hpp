// Explains, for a profile, why a launch runs in the form that it does.
#pragma once

#include "launch/kernel_state.hpp"

namespace cleat::detail {

/// Empty where it runs in the best form that cleat has: vectorised on a CPU, or else the winner of
/// its measurements. The kernel's mutex must be held.
std::string why_not_tuned(const kernel_state& kernel, const bound_call& call,
                          const ready_launch& ready);

} // namespace cleat::detail
