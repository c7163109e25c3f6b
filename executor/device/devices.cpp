#include "device/devices.hpp"

#include "common/text.hpp"
#include "drivers/host_process.hpp"
#include "metadata/types.hpp"
#include "os/process.hpp"

#include <cstring>
#include <mutex>

namespace cleat::detail {
namespace {

template <cl_uint Name>
auto ask(const cl::Device& device) {
    return query<Name>(device, "clGetDeviceInfo");
}

template <cl_uint Name>
std::int64_t ask_size(const cl::Device& device) {
    return static_cast<std::int64_t>(std::min<cl_ulong>(ask<Name>(device), INT64_MAX));
}

/// Drivers pad names with spaces and zeros.
std::string tidy(const std::string& name) {
    return join(split(name, std::string_view(" \0", 2)), " ");
}

device_type type_from(cl_device_type bits) {
    if (bits & CL_DEVICE_TYPE_CPU) return device_type::cpu;
    return bits & CL_DEVICE_TYPE_GPU ? device_type::gpu : device_type::accelerator;
}

transfer_policy policy_for(const device_traits& device) {
    const bool is_cpu = device.info.type == device_type::cpu;
    constexpr std::size_t page = 4096;
    return {.in_place = device.info.shares_host_memory && device.quirks.maps_host_memory &&
                        os::environment("CLEAT_ZERO_COPY") != "0",
            .coherent = device.quirks.runs_on_host_memory,
            // Intel's runtimes quietly copy memory that is not aligned, more slowly than our pool.
            .alignment = is_cpu ? device.sub_buffer_alignment : page};
}

std::optional<std::int64_t> forced_memory_limit() {
    const std::string given = os::environment("CLEAT_MEMORY_LIMIT");
    if (const auto size = parse_size(given); given.empty() || size > 0) return size;
    throw argument_error("CLEAT_MEMORY_LIMIT: expected a size such as 512M or 2G, given '" + given +
                         "'");
}

/// PoCL's sub-groups are left out: it runs each of their calls as a barrier of the whole group.
void add_sub_group_features(device_traits& device) {
    std::vector<std::string>& extensions = device.info.extensions;
    const auto has = [&](const char* name) { return std::ranges::count(extensions, name) != 0; };
    // A driver that does not answer leaves these as they are.
    cl_uint major = 0;
    std::vector<std::size_t> sizes;
    if (has("cl_nv_device_attribute_query"))
        device.handle.getInfo(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, &major);
    if (device.info.platform.starts_with("Intel") && has("cl_intel_subgroups") &&
        has("cl_intel_required_subgroup_size"))
        device.handle.getInfo(CL_DEVICE_SUB_GROUP_SIZES_INTEL, &sizes);
    if (major >= 3) extensions.emplace_back(metadata::warps_feature);
    if (major >= 3 || std::ranges::count(sizes, metadata::sub_group_size) != 0)
        extensions.emplace_back(metadata::sub_groups_feature);
}

void add_embedded_lacks(device_traits& device, cl_device_fp_config floats) {
    device.has_long_integers = std::ranges::count(device.info.extensions, "cles_khr_int64") != 0;
    if (!(floats & CL_FP_INF_NAN)) device.float_lack = "infinities and NaNs";
    if (!(floats & CL_FP_ROUND_TO_NEAREST)) device.float_lack = "rounding to nearest";
}

device_traits describe(const cl::Device& handle) {
    device_traits device;
    device.handle = handle;
    check(clGetDeviceInfo(handle(), CL_DEVICE_PLATFORM, sizeof(cl_platform_id),
                          static_cast<void*>(&device.platform), nullptr),
          "clGetDeviceInfo");
    const cl::Platform platform(device.platform);
    device.info = {.name = tidy(ask<CL_DEVICE_NAME>(handle)),
                   .vendor = tidy(ask<CL_DEVICE_VENDOR>(handle)),
                   .platform = tidy(query<CL_PLATFORM_NAME>(platform, "clGetPlatformInfo")),
                   .version = tidy(ask<CL_DEVICE_VERSION>(handle)),
                   .driver_version = tidy(ask<CL_DRIVER_VERSION>(handle)),
                   .type = type_from(ask<CL_DEVICE_TYPE>(handle)),
                   .compute_units =
                       std::max(static_cast<int>(ask<CL_DEVICE_MAX_COMPUTE_UNITS>(handle)), 1),
                   .global_memory = ask_size<CL_DEVICE_GLOBAL_MEM_SIZE>(handle),
                   .max_allocation = ask_size<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(handle),
                   .local_memory = ask_size<CL_DEVICE_LOCAL_MEM_SIZE>(handle),
                   .constant_memory = ask_size<CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE>(handle),
                   .max_group_size = ask_size<CL_DEVICE_MAX_WORK_GROUP_SIZE>(handle),
                   .shares_host_memory = ask<CL_DEVICE_HOST_UNIFIED_MEMORY>(handle) != CL_FALSE,
                   .extensions = split(tidy(ask<CL_DEVICE_EXTENSIONS>(handle)), " ")};
    const std::vector<std::size_t> sizes = ask<CL_DEVICE_MAX_WORK_ITEM_SIZES>(handle);
    std::copy_n(sizes.begin(), std::min(sizes.size(), device.max_group.size()),
                device.max_group.begin());
    device.max_constant_arguments = ask<CL_DEVICE_MAX_CONSTANT_ARGS>(handle);
    device.sub_buffer_alignment = std::max(ask<CL_DEVICE_MEM_BASE_ADDR_ALIGN>(handle) / 8, 1U);
    device.address_bits = static_cast<int>(ask<CL_DEVICE_ADDRESS_BITS>(handle));
    device.native_width =
        static_cast<int>(std::max(ask<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>(handle), 1U));
    if (device.address_bits < 64) {
        device.info.max_allocation = std::min(device.info.max_allocation, largest_narrow_array);
        device.info.global_memory = std::min<std::int64_t>(device.info.global_memory, UINT32_MAX);
    }
    device.largest_buffer = device.info.max_allocation;
    device.max_argument_bytes = ask<CL_DEVICE_MAX_PARAMETER_SIZE>(handle);
    const cl_device_fp_config floats = ask<CL_DEVICE_SINGLE_FP_CONFIG>(handle);
    device.rounds_correctly = (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
    device.is_embedded = ask<CL_DEVICE_PROFILE>(handle).starts_with("EMBEDDED");
    if (device.is_embedded) add_embedded_lacks(device, floats);
    add_sub_group_features(device);
    device.quirks = quirks_of(device.info);
    device.runs_cpu_variants = device.quirks.runs_cpu_variants;
    device.has_own_math = takes_own_math(device.info);
    device.starts_groups_slowly = device.quirks.starts_groups_slowly;
    device.group_private_bytes = device.quirks.group_private_bytes;
    device.transfers = policy_for(device);
    device.is_remote = contains(device.info.version, "pocl-remote");
    if (const std::optional<std::int64_t> limit = forced_memory_limit()) {
        device.has_forced_limit = true;
        device.info.global_memory = std::min(device.info.global_memory, *limit);
        device.info.max_allocation = std::min(device.info.max_allocation, *limit);
    }
    const device_info& info = device.info;
    device.identity =
        join({info.platform, query<CL_PLATFORM_VERSION>(platform, "clGetPlatformInfo"), info.vendor,
              info.name, info.version, info.driver_version},
             "\n");
    return device;
}

/// With the device's name. Empty if cleat can use it.
std::string why_unusable(const cl::Device& device) {
    const auto because = [&](const std::string& reason) {
        return tidy(ask<CL_DEVICE_NAME>(device)) + " " + reason;
    };
    const std::string version = ask<CL_DEVICE_VERSION>(device);
    if (version.starts_with("OpenCL 1.0") || version.starts_with("OpenCL 1.1"))
        return because("has only " + version.substr(0, std::strlen("OpenCL 1.x")));
    if (!ask<CL_DEVICE_AVAILABLE>(device)) return because("is not available");
    if (!ask<CL_DEVICE_COMPILER_AVAILABLE>(device))
        return because("has no compiler, and kernels are built from source");
    if (!ask<CL_DEVICE_ENDIAN_LITTLE>(device))
        return because("is big-endian, and kernels share little-endian data with the host");
    return {};
}

struct discovery {
    std::vector<device_traits> usable;
    /// For the end of a message: a line for each of the others.
    std::string left_out;
};

/// The address of PoCL-Remote's device of that number, or nothing.
std::string remote_server(int number) {
    return os::environment(("POCL_REMOTE" + std::to_string(number) + "_PARAMETERS").c_str());
}

void add_devices(const cl::Platform& platform, discovery& found) {
    std::vector<cl::Device> handles;
    const cl_int status = platform.getDevices(CL_DEVICE_TYPE_ALL, &handles);
    if (status == CL_DEVICE_NOT_FOUND) return;
    // PoCL gives no device at all if it cannot reach one of its servers.
    if (status == CL_INVALID_DEVICE && contains(os::environment("POCL_DEVICES"), "remote")) {
        std::vector<std::string> servers;
        for (int number = 0; !remote_server(number).empty(); ++number)
            servers.push_back(remote_server(number));
        throw device_error("a server of these remote devices does not answer: " +
                           join(servers, ", "));
    }
    check(status, "clGetDeviceIDs");
    int remote_devices = 0;
    for (const cl::Device& handle : handles) {
        if (const std::string reason = why_unusable(handle); !reason.empty()) {
            found.left_out += "\n  cannot be used: " + reason;
            continue;
        }
        device_traits& added = found.usable.emplace_back(describe(handle));
        added.info.index = static_cast<int>(found.usable.size()) - 1;
        if (added.is_remote) added.server = remote_server(remote_devices++);
    }
}

/// A device that gives wrong results answers only to its own name or index.
bool answers_to(const device_info& device, const std::string& spec) {
    if (spec.empty() || spec == "all") return !is_unsound(device);
    if (spec == "cpu" || spec == "gpu" || spec == "accelerator")
        return spec == name_of(device.type) && !is_unsound(device);
    if (spec.find_first_not_of("0123456789") == std::string::npos)
        return parse_integer<int>(spec) == device.index;
    return contains(lowercase(device.name), spec) || contains(lowercase(device.platform), spec) ||
           contains(lowercase(device.vendor), spec);
}

/// Less where it refuses modules that use floats, and least where it refuses all.
int fitness(const device_traits& device) {
    if (!device.has_long_integers) return 0;
    return device.float_lack.empty() ? 2 : 1;
}

/// Among the fittest: a GPU with memory of its own, then any GPU, then an accelerator, then a CPU.
std::pair<int, int> merit(const device_traits& device) {
    const device_info& info = device.info;
    if (is_unsound(info)) return {-1, 0};
    if (info.type == device_type::gpu) return {fitness(device), info.shares_host_memory ? 2 : 3};
    return {fitness(device), info.type == device_type::accelerator ? 1 : 0};
}

const device_traits& best_match(const discovery& found, const std::string& spec) {
    const device_traits* best = nullptr;
    std::string list;
    for (const device_traits& device : found.usable) {
        const device_info& info = device.info;
        if (answers_to(info, lowercase(spec)) && (!best || merit(device) > merit(*best)))
            best = &device;
        list += "\n  " + std::to_string(info.index) + ": " + info.name + " (" + name_of(info.type) +
                ")";
        if (is_unsound(info))
            list += ": " + info.platform + " " + info.driver_version +
                    " miscompiles ordinary code, so it is used only by name, as in CLEAT_DEVICE=" +
                    info.platform;
    }
    if (!best)
        throw device_error((spec.empty() ? "no device is fit to be the default"
                                         : "no device matches '" + spec + "'") +
                           "; the devices are:" + list + found.left_out);
    return *best;
}

discovery discover() {
    const profile::activity searching("finding devices");
    const driver_call guarded;
    // Loaders and drivers set themselves up at the first call, not all of them safely.
    static std::mutex first_call;
    const std::scoped_lock lock(first_call);
    static bool has_started = false;
    std::optional<startup_environment> variables;
    if (!std::exchange(has_started, true)) variables.emplace();
    cl_uint count = 0;
    const cl_int status = clGetPlatformIDs(0, nullptr, &count);
    if (status == CL_PLATFORM_NOT_FOUND_KHR || (status == CL_SUCCESS && count == 0)) return {};
    check(status, "clGetPlatformIDs");
    std::vector<cl::Platform> platforms;
    check(cl::Platform::get(&platforms), "clGetPlatformIDs");

    discovery found;
    std::exception_ptr failure;
    for (const cl::Platform& platform : platforms) {
        try {
            add_devices(platform, found);
        } catch (const device_error&) {
            failure = std::current_exception(); // One broken driver must not hide the others.
        }
    }
    if (failure && found.usable.empty()) std::rethrow_exception(failure);
    return found;
}

} // namespace

const char* name_of(device_type type) {
    return type == device_type::cpu ? "cpu" : type == device_type::gpu ? "gpu" : "accelerator";
}

std::vector<device_traits> discover_devices() { return discover().usable; }

std::vector<device_traits> choose_devices(std::string_view requested) {
    const std::string spec(requested);
    if (spec == "host")
        throw device_error("'host' is not an OpenCL device: use cleat run --device host, or "
                           "cleat::host::run from <cleat/host.hpp>");
    const discovery found = discover();
    if (found.usable.empty())
        throw device_error(
            "no OpenCL 1.2 device was found; install a driver for your GPU, or PoCL to "
            "run on the CPU (on Debian: apt-get install pocl-opencl-icd)" +
            found.left_out);
    // A name may hold a comma, so only indices form a list.
    const bool is_list = spec.find_first_not_of("0123456789, ") == std::string::npos;
    std::vector<device_traits> chosen;
    if (lowercase(spec) == "all") {
        const int best = fitness(best_match(found, spec));
        std::ranges::copy_if(found.usable, std::back_inserter(chosen),
                             [&](const device_traits& each) {
                                 return answers_to(each.info, "all") && fitness(each) == best;
                             });
    }
    if (is_list)
        for (const std::string& index : split(spec, ", "))
            chosen.push_back(best_match(found, index));
    if (chosen.empty()) chosen.push_back(best_match(found, spec));
    return chosen;
}

std::string label_of(const device_traits& device) {
    return (device.info.index < 0 ? "the adopted device"
                                  : "device " + std::to_string(device.info.index)) +
           " (" + device.info.name + (device.server.empty() ? "" : " at " + device.server) + ")";
}

named_device_error named_failure(const device_traits& device, const device_error& failure) {
    if (const auto* named = dynamic_cast<const named_device_error*>(&failure)) return *named;
    return named_device_error(label_of(device) + ": " + failure.what());
}

device_traits describe_adopted(const cl::Device& handle) {
    for (device_traits& device : discover_devices())
        if (device.handle() == handle()) return std::move(device);
    if (const std::string reason = why_unusable(handle); !reason.empty())
        throw device_error("adopt: " + reason);
    device_traits device = describe(handle);
    device.info.index = -1;
    return device;
}

} // namespace cleat::detail
