// Finds devices and asks for their limits.
#pragma once

#include "device/opencl.hpp"
#include "drivers/workarounds.hpp"
#include "plan/launch_plan.hpp"

namespace cleat::detail {

/// Where addresses have 32 bits, so that the difference of two pointers fits.
inline constexpr std::int64_t largest_narrow_array = INT32_MAX;

struct device_traits : device_limits {
    cl::Device handle;
    cl_platform_id platform = nullptr;
    std::size_t sub_buffer_alignment = 1;
    bool rounds_correctly = false;
    bool is_embedded = false;
    driver_quirks quirks;
    /// CLEAT_MEMORY_LIMIT has lowered its sizes of memory.
    bool has_forced_limit = false;
    /// Of PoCL-Remote; `server` is its address, where that is known.
    bool is_remote = false;
    std::string server;
    /// All that a compiled binary depends on.
    std::string identity;
};

/// Every usable one.
std::vector<device_traits> discover_devices();

/// The devices that a spec names, as executor(spec) takes it; the default one for "".
std::vector<device_traits> choose_devices(std::string_view requested);

const char* name_of(device_type type);

/// As in "device 1 (cpu-haswell at node7:11000)".
std::string label_of(const device_traits& device);

/// Its message has the label of the device that failed.
struct named_device_error : device_error {
    using device_error::device_error;
};

/// The same failure, with the device's label unless it has one already.
named_device_error named_failure(const device_traits& device, const device_error& failure);

/// Throws device_error if cleat cannot use it.
device_traits describe_adopted(const cl::Device& handle);

} // namespace cleat::detail
