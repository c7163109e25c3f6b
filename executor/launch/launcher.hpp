// Sets an entry's arguments, and queues it.
#pragma once

#include "launch/kernel_state.hpp"

namespace cleat::detail {

/// Checks the call's device arrays, and tells it where they lie. False if that changed nothing. It
/// comes before place_host_arrays().
bool place_device_arrays(const kernel_state& kernel, bound_call& call);

/// The regions of a call's host arrays, and a buffer for each.
struct region_buffers {
    std::span<const region> regions;
    std::span<const sized_buffer> buffers;
};

inline cl_mem_flags access_flags(const region& shared) {
    return shared.written ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY;
}

/// Thrown where the driver lacks the resources for a candidate that may be dropped. Nothing has
/// run, and the launch is to be prepared again.
struct candidate_dropped : std::exception {};

/// What the caller needs of a launch's event.
enum class watch { nothing, completion, time };

/// Where a variant has two passes, is given the first one's event before the second is queued.
using between_passes = std::function<void(const cl::Event&)>;

/// The kernel's mutex must be held. `failure` is used if the variant may fail. The result may be
/// null if nothing is wanted. If the kernel prints, this waits for it and writes its output.
cl::Event enqueue(const kernel_state& kernel, const device_queue& queue, const bound_call& call,
                  const ready_launch& ready, region_buffers host, cl_mem failure, watch wanted,
                  const between_passes& between);

} // namespace cleat::detail
