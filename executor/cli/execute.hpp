// Running a job, on an OpenCL device or as host C++.
#pragma once

#include "job.hpp"
#include "session.hpp"

#include <cleat/detail/device_memory.hpp>

namespace cleat::cli {

/// Copies of a job's arrays on a device, each made when a stage first needs it.
class device_arrays {
public:
    device_arrays(executor device, const job& work) : device_(std::move(device)), work_(work) {}

    /// Shared memory stays a host array.
    std::vector<detail::argument> arguments_for(const stage& step);

    /// Brings the host's copy up to date.
    void fetch(const array& data) const;

private:
    executor device_;
    const job& work_;
    std::map<const char*, detail::device_memory> copies_;
};

/// Afterwards `wanted` and shared memory hold their results. Other arrays may never have left the
/// device.
void run_on_device(session& source, const job& work, const std::vector<array>& wanted);

/// Afterwards every array holds its result.
void run_on_host(const session& source, const options& given, const job& work);

} // namespace cleat::cli
