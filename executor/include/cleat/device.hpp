// The OpenCL devices of this machine.
#pragma once

#include <cleat/detail/export.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace cleat {

enum class device_type { cpu, gpu, accelerator };

/// Sizes of memory are in bytes.
struct device_info {
    /// The position in devices(), or -1 for an adopted device that is not there.
    int index = 0;
    std::string name;
    std::string vendor;
    std::string platform;
    std::string version;
    std::string driver_version;
    device_type type = device_type::cpu;
    int compute_units = 1;
    std::int64_t global_memory = 0;
    std::int64_t max_allocation = 0;
    std::int64_t local_memory = 0;
    std::int64_t constant_memory = 0;
    std::int64_t max_group_size = 1;
    bool shares_host_memory = false;
    std::vector<std::string> extensions;
};

/// Every usable device of every platform; none if OpenCL has no driver.
CLEAT_EXPORT std::vector<device_info> devices();

} // namespace cleat
