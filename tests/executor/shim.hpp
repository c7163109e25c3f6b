// An OpenCL layer between cleat and the driver, which fails calls, counts references and poses as
// other devices. The ICD loader inserts it where OPENCL_LAYERS names it. For one thread only.
#pragma once

#include <string>

namespace cleat::test {

enum class disguise {
    none,
    /// No shared memory, no double precision, and the small limits below.
    discrete_gpu,
    /// Shares host memory, but is not known to be coherent.
    integrated_gpu,
    newer_driver,
};

inline constexpr unsigned long small_group = 32;
inline constexpr unsigned long small_memory = 4096;
inline constexpr unsigned long small_allocation = 1 << 20;

struct shim_state {
    disguise pose = disguise::none;
    /// Calls that may be failed, so far: all but retains and releases.
    long calls = 0;
    /// The call of that number fails, and its name is kept.
    long fail_at = -1;
    std::string failed;
    /// Objects created and retained, less those released.
    long references = 0;
    /// Whether a command has been queued that no wait has covered.
    bool unwaited = false;
    /// Waits made while that was so.
    long waits = 0;
    long maps = 0;
    long buffers = 0;
};

shim_state& shim();

} // namespace cleat::test
