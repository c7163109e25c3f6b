// An OpenCL layer between cleat and the driver, which fails calls, counts references and poses as
// other devices. The ICD loader inserts it where OPENCL_LAYERS names it. A test may touch its
// state only while no other thread is calling OpenCL.
#pragma once

#include <functional>
#include <string>

namespace cleat::test {

enum class disguise {
    none,
    /// No shared memory, no double precision, no correct rounding, and the small limits below. It
    /// refuses whatever OpenCL 1.2 lets a driver refuse.
    discrete_gpu,
    /// Shares host memory, but is not known to be coherent.
    integrated_gpu,
    newer_driver,
    /// By its platform's name, and the version and device below.
    rusticl,
};

inline constexpr unsigned long small_group = 32;
inline constexpr unsigned long small_memory = 4096;
inline constexpr unsigned long small_allocation = 1 << 20;
inline constexpr unsigned long small_argument_list = 1024;

/// What sets a device apart whatever its disguise.
struct oddities {
    /// These two are the driver's own where they are 0.
    unsigned address_bits = 0;
    unsigned compute_units = 0;
    bool is_embedded = false;
    bool lacks_long = false;
    bool rounds_to_zero = false;
    bool lacks_infinity = false;
    bool lacks_compiler = false;
    bool is_big_endian = false;
};

/// CLEAT_SHIM sets some of this for a whole program. See shim_settings.cpp.
struct shim_state {
    disguise pose = disguise::none;
    oddities odd;
    /// Only the device whose name starts with this poses.
    std::string posing_device;
    std::string mesa_version;
    std::string mesa_device;
    /// A 32-bit program that runs each launch in place of the driver. See shim_narrow.cpp.
    std::string narrow_runner;
    /// The launches of entries whose names hold these do nothing, abort, and never return.
    std::string lost_entry;
    std::string crashing_entry;
    std::string hanging_entry;
    /// What the discrete GPU says of every kernel.
    unsigned long kernel_group = small_group;
    /// What it says of itself, and what its kernels really run with if that is more than it says.
    unsigned long device_group = small_group;
    unsigned long working_group = 0;
    unsigned constant_arguments = 8;
    /// Local and constant memory.
    unsigned long fast_memory = small_memory;
    unsigned long argument_bytes = small_argument_list;
    unsigned long reserved_local_bytes = 0;
    unsigned long largest_allocation = small_allocation;
    /// These two are given the name of an entry and the size of its group. The first makes up the
    /// time of a launch, and the second says whether the device lacks the resources for it.
    std::function<double(const std::string&, unsigned long)> seconds_of;
    std::function<bool(const std::string&, unsigned long)> is_too_demanding;
    /// Builds fail if their options hold this.
    std::string unbuildable;
    bool can_pin = true;
    /// Commands are queued, but their events end in an error.
    bool commands_fail = false;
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
    /// These are counted on the discrete GPU. Only launches and contiguous copies are commands.
    long launches = 0;
    long profiled_commands = 0;
    long blocking_reads = 0;
    /// Copied to or from host memory that is not pinned.
    unsigned long pageable_bytes = 0;
};

shim_state& shim();

/// Applies words such as "discrete group=1".
void apply_settings(const std::string& words, shim_state& state);

} // namespace cleat::test
