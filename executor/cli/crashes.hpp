// On a CPU device a kernel runs in this process, so one that leaves its arrays crashes the command.
// It then says so, and what to try, and ends with status 1.
#pragma once

#include "options.hpp"

#include <cleat/executor.hpp>

namespace cleat::cli {

void choose_crash_advice(const options& given);

/// From now on, since damage to the heap may show long after the launch.
void blame_crashes_on(const std::string& kernel, const executor& device);

/// Other devices survive such a kernel, and fail the wait for it. Adds the advice to that message.
std::string with_crash_advice(const std::string& device_failure);

} // namespace cleat::cli
