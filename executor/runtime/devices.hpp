// Finds devices and asks for their limits.
#pragma once

#include "runtime/geometry.hpp"
#include "runtime/opencl.hpp"
#include "runtime/transfers.hpp"
#include "runtime/workarounds.hpp"

#include <cleat/device.hpp>

namespace cleat::detail {

struct device_traits {
    cl::Device handle;
    cl_platform_id platform = nullptr;
    device_info info;
    work_size max_group = {1, 1, 1};
    std::size_t max_constant_arguments = 0;
    std::size_t sub_buffer_alignment = 1;
    int address_bits = 64;
    /// The floats that a vector register holds.
    int native_width = 1;
    bool rounds_correctly = false;
    driver_quirks quirks;
    transfer_policy transfers;
    /// CLEAT_MEMORY_LIMIT has lowered its sizes of memory.
    bool has_forced_limit = false;
    /// Of PoCL-Remote; `server` is its address, where that is known.
    bool is_remote = false;
    std::string server;
    /// All that a compiled binary depends on.
    std::string identity;
};

/// The devices that a spec names, as executor(spec) takes it; the default one for "".
std::vector<device_traits> choose_devices(std::string_view spec);

/// As in "device 1 (cpu-haswell at node7:11000)".
std::string label_of(const device_traits& device);

/// The same failure, with the device's label in it.
device_error named_failure(const device_traits& device, const device_error& failure);

device_traits describe_adopted(const cl::Device& handle);

} // namespace cleat::detail
