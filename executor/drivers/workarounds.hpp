// What the executor does only for particular drivers. The translator's workarounds are in
// translator/workarounds, and docs/drivers.md lists both.
#pragma once

#include "os/process.hpp"

#include <cleat/device.hpp>

namespace cleat::detail {

inline constexpr std::string_view pocl_platform = "Portable Computing Language";

struct driver_quirks {
    /// For every build, each after a space.
    std::string more_options;
    /// Likewise, for the builds whose binaries are saved.
    std::string_view options_for_saving;
    /// How many executors may run programs of the same source and options. See `source_claims`.
    std::size_t most_sharers = SIZE_MAX;
    /// Whether host memory that a buffer is bound to can be synchronised by mapping it.
    bool maps_host_memory = true;
    /// Whether kernels run on that very memory, so that it needs no synchronising or alignment.
    bool runs_on_host_memory = false;
    /// Whether its compiler is right only with the variables that prepare_build() sets.
    bool needs_safe_passes = false;
    /// Whether two threads may call it at once, even for different contexts.
    bool allows_threads = true;
    /// Whether its compiler's messages follow #line.
    bool follows_line_directives = true;
    /// Whether CL_KERNEL_WORK_GROUP_SIZE is true.
    bool knows_kernel_limits = true;
    /// How many times CL_KERNEL_LOCAL_MEM_SIZE counts each variable.
    std::int64_t local_memory_counted = 1;
    /// Whether its first build loads a large library, and it compiles again to give a binary.
    bool builds_slowly = false;
    /// These three go into device_limits.
    bool starts_groups_slowly = false;
    bool runs_cpu_variants = true;
    std::size_t group_private_bytes = SIZE_MAX;
};

/// The sources that one executor builds. PoCL before 6 loads a kernel again for each wider range,
/// counts the users of the wrong copy if several queues run it at once, and aborts.
class source_claims {
public:
    source_claims() = default;
    source_claims(const source_claims&) = delete;
    source_claims& operator=(const source_claims&) = delete;
    ~source_claims();

    /// What makes the program differ from those of other executors, where too many would share it.
    std::string option_for(const std::string& source_digest, const driver_quirks& quirks) const;
};

/// The environment that drivers need while they start. It lives through the first search for
/// devices, and leaves nothing changed.
class startup_environment {
public:
    startup_environment();

private:
    os::temporary_variable topology_plugins_;
    std::optional<os::temporary_variable> pocl_cache_;
};

driver_quirks quirks_of(const device_info& device);

/// Must come before each build.
void prepare_build(const driver_quirks& quirks);

/// Whether the device has faults that cleat can neither avoid nor detect.
bool is_unsound(const device_info& device);

/// Prints a line, once for the process, if it has.
void warn_if_unsound(const device_info& device);

/// Whether the algorithms must avoid their CPU form on this device.
bool mishandles_long_loops(const device_info& device);

/// Whether a shared library's file name is that of a known driver.
bool is_driver_library(std::string_view name);

/// Whether the preamble has the functions of math/own_math.hpp.
bool takes_own_math(const device_info& device);

/// OpenCL C to put before a translated module's source, which keeps its line numbers. It holds a
/// driver to cleat's numeric guarantees, and is not part of the module so that stored ones gain
/// too.
std::string preamble_for(const device_info& device, std::string_view source);

} // namespace cleat::detail
