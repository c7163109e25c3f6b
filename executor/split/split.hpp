// Runs a launch in chunks, on one device or on several.
#pragma once

#include "launch/kernel_state.hpp"

namespace cleat::detail {

/// False where the call, which has a host array, surely runs whole. Quick.
bool may_need_split(const kernel_state& kernel, const bound_call& call);

/// Returns when the results are in host memory, or at once with false if the launch had better run
/// whole. The kernel's mutex must not be held. A work-item's failure is thrown after all have run.
/// A trial stops once the cuts are planned.
bool run_split(kernel_state& kernel, const launch& overrides, std::span<const argument> arguments,
               bool is_trial = false);

} // namespace cleat::detail
