// Running a job, on an OpenCL device or as host C++.
#pragma once

#include "cli/job/job.hpp"
#include "cli/job/session.hpp"

#include <cleat/detail/device_memory.hpp>

namespace cleat::cli {

/// Copies of a job's arrays on a device, by their addresses on the host.
using device_copies = std::map<const char*, detail::device_memory>;

/// Makes the copies that are still missing. Shared memory stays a host array.
std::vector<detail::argument> device_arguments(const executor& device, const job& work,
                                               const stage& step, device_copies& copies);

/// Afterwards `wanted` and the write-backs hold their results. Others may still be on the device.
void run_on_device(session& source, const job& work, std::vector<array> wanted);

/// Throws usage_error unless every launch is from a C++ file.
void check_host_can_run(const job& work);

/// Afterwards every array holds its result.
void run_on_host(const job& work);

} // namespace cleat::cli
