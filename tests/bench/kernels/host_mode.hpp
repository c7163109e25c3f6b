// The host's results for the kernels that need groups or OpenCL's work-item functions.
#pragma once

#include "workload.hpp"

namespace bench {

/// Sets `on_host` to run the kernel of `file` through cleat::host::run.
workload in_host_mode(workload work);

} // namespace bench
