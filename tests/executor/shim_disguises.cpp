#include "shim_disguises.hpp"

#include "shim.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <thread>

namespace cleat::test {
namespace {

cl_icd_dispatch real;
/// By kernel and position.
std::map<cl_kernel, std::map<cl_uint, std::size_t>> argument_sizes;
/// What seconds_of made up for each launch.
std::map<cl_event, cl_ulong> nanoseconds;
/// The end of each pinned mapping, by its start. Executors may unmap theirs during exit.
auto& pinned = *new std::map<const char*, const char*>;

bool is_discrete() { return shim().pose == disguise::discrete_gpu; }

template <class T>
void overwrite(void* value, T replacement) {
    std::memcpy(value, &replacement, sizeof replacement);
}

/// Spoils a word of a string, which so keeps its length.
void spoil(void* value, const char* word) {
    if (char* found = std::strstr(static_cast<char*>(value), word)) *found = '_';
}

cl_int answer(std::string_view text, void* value, std::size_t* needed) {
    if (value) std::memcpy(value, text.data(), text.size() + 1);
    if (needed) *needed = text.size() + 1;
    return CL_SUCCESS;
}

cl_int platform_info(cl_platform_id platform, cl_platform_info name, std::size_t size, void* value,
                     std::size_t* needed) {
    if (shim().pose == disguise::rusticl && name == CL_PLATFORM_NAME)
        return answer("rusticl", value, needed);
    return real.clGetPlatformInfo(platform, name, size, value, needed);
}

void pose_as_discrete(cl_device_info name, void* value) {
    switch (name) {
    case CL_DEVICE_MAX_WORK_GROUP_SIZE: return overwrite<std::size_t>(value, shim().device_group);
    case CL_DEVICE_MAX_CONSTANT_ARGS: return overwrite<cl_uint>(value, shim().constant_arguments);
    case CL_DEVICE_LOCAL_MEM_SIZE:
    case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE: return overwrite<cl_ulong>(value, shim().fast_memory);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return overwrite<cl_ulong>(value, shim().largest_allocation);
    case CL_DEVICE_MAX_PARAMETER_SIZE: return overwrite<std::size_t>(value, shim().argument_bytes);
    case CL_DEVICE_SINGLE_FP_CONFIG: return overwrite<cl_device_fp_config>(value, CL_FP_INF_NAN);
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT: return overwrite<cl_uint>(value, 1);
    case CL_DEVICE_EXTENSIONS: return spoil(value, "cl_khr_fp64");
    }
}

std::string real_text(cl_device_id device, cl_device_info name) {
    std::array<char, 1 << 14> text{};
    real.clGetDeviceInfo(device, name, text.size(), text.data(), nullptr);
    return text.data();
}

void show_oddities(cl_device_info name, void* value) {
    const oddities& odd = shim().odd;
    if (name == CL_DEVICE_ADDRESS_BITS && odd.address_bits != 0)
        overwrite<cl_uint>(value, odd.address_bits);
    if (name == CL_DEVICE_MAX_COMPUTE_UNITS && odd.compute_units != 0)
        overwrite<cl_uint>(value, odd.compute_units);
    if ((name == CL_DEVICE_ENDIAN_LITTLE && odd.is_big_endian) ||
        (name == CL_DEVICE_COMPILER_AVAILABLE && odd.lacks_compiler))
        overwrite<cl_bool>(value, CL_FALSE);
    if (name == CL_DEVICE_SINGLE_FP_CONFIG && odd.is_embedded)
        overwrite<cl_device_fp_config>(
            value, (odd.rounds_to_zero ? CL_FP_ROUND_TO_ZERO : CL_FP_ROUND_TO_NEAREST) |
                       (odd.lacks_infinity ? 0 : CL_FP_INF_NAN));
}

cl_int disguised_info(cl_device_id device, cl_device_info name, std::size_t size, void* value,
                      std::size_t* needed) {
    const disguise pose = shim().pose;
    if (pose == disguise::rusticl && name == CL_DRIVER_VERSION)
        return answer(shim().mesa_version, value, needed);
    if (pose == disguise::rusticl && name == CL_DEVICE_NAME)
        return answer(shim().mesa_device, value, needed);
    const cl_int status = real.clGetDeviceInfo(device, name, size, value, needed);
    if (status != CL_SUCCESS || !value || pose == disguise::none) return status;
    if (pose == disguise::newer_driver) {
        // Not at the start, since workarounds go by the major version.
        if (auto* text = static_cast<char*>(value); name == CL_DRIVER_VERSION)
            text[std::strlen(text) - 1] = '_';
        return status;
    }
    if (name == CL_DEVICE_TYPE) overwrite<cl_device_type>(value, CL_DEVICE_TYPE_GPU);
    if (name == CL_DEVICE_HOST_UNIFIED_MEMORY)
        overwrite<cl_bool>(value, pose == disguise::integrated_gpu);
    if (is_discrete()) pose_as_discrete(name, value);
    return status;
}

cl_int device_info(cl_device_id device, cl_device_info name, std::size_t size, void* value,
                   std::size_t* needed) {
    if (!real_text(device, CL_DEVICE_NAME).starts_with(shim().posing_device))
        return real.clGetDeviceInfo(device, name, size, value, needed);
    const oddities& odd = shim().odd;
    if (odd.is_embedded && name == CL_DEVICE_PROFILE)
        return answer("EMBEDDED_PROFILE", value, needed);
    if (odd.is_embedded && name == CL_DEVICE_EXTENSIONS)
        return answer(odd.lacks_long ? "cl_khr_byte_addressable_store" : "cles_khr_int64", value,
                      needed);
    const cl_int status = disguised_info(device, name, size, value, needed);
    if (status == CL_SUCCESS && value) show_oddities(name, value);
    return status;
}

cl_int work_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                       std::size_t size, void* value, std::size_t* needed) {
    const cl_int status = real.clGetKernelWorkGroupInfo(kernel, device, name, size, value, needed);
    if (status != CL_SUCCESS || !value || !is_discrete()) return status;
    if (name == CL_KERNEL_WORK_GROUP_SIZE) overwrite<std::size_t>(value, shim().kernel_group);
    if (name == CL_KERNEL_LOCAL_MEM_SIZE)
        *static_cast<cl_ulong*>(value) += shim().reserved_local_bytes;
    return status;
}

cl_context create_context(const cl_context_properties* properties, cl_uint count,
                          const cl_device_id* devices,
                          void (*notify)(const char*, const void*, std::size_t, void*), void* data,
                          cl_int* status) {
    if (!is_discrete() || (properties && properties[0] == CL_CONTEXT_PLATFORM))
        return real.clCreateContext(properties, count, devices, notify, data, status);
    if (status) *status = CL_INVALID_PLATFORM;
    return nullptr;
}

cl_int build_program(cl_program program, cl_uint count, const cl_device_id* devices,
                     const char* options, void (*notify)(cl_program, void*), void* data) {
    if (is_discrete() && shim().posing_device.empty() &&
        (!options || !std::strstr(options, "-cl-std=CL1.2") ||
         std::strstr(options, "correctly-rounded")))
        return CL_INVALID_BUILD_OPTIONS;
    if (!shim().unbuildable.empty() && std::strstr(options, shim().unbuildable.c_str()))
        return CL_BUILD_PROGRAM_FAILURE;
    return real.clBuildProgram(program, count, devices, options, notify, data);
}

cl_kernel create_kernel(cl_program program, const char* name, cl_int* status) {
    cl_kernel kernel = real.clCreateKernel(program, name, status);
    const auto lock = lock_shim();
    if (is_discrete()) argument_sizes.erase(kernel);
    return kernel;
}

cl_int set_argument(cl_kernel kernel, cl_uint position, std::size_t size, const void* value) {
    if (is_discrete()) {
        const auto lock = lock_shim();
        auto& sizes = argument_sizes[kernel];
        sizes[position] = value ? size : sizeof(cl_mem);
        std::size_t total = 0;
        for (const auto& [place, bytes] : sizes) total += bytes;
        if (total > shim().argument_bytes) return CL_OUT_OF_RESOURCES;
    }
    return real.clSetKernelArg(kernel, position, size, value);
}

bool profiles(cl_command_queue queue) {
    cl_command_queue_properties properties = 0;
    real.clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, nullptr);
    return (properties & CL_QUEUE_PROFILING_ENABLE) != 0;
}

/// `host` and `size` are those of a copy.
void note_command(cl_command_queue queue, const void* host = nullptr, std::size_t size = 0) {
    if (!is_discrete()) return;
    const auto lock = lock_shim();
    if (profiles(queue)) ++shim().profiled_commands;
    if (!host) ++shim().launches;
    const auto* start = static_cast<const char*>(host);
    const auto after = pinned.upper_bound(start);
    if (after == pinned.begin() || start + size > std::prev(after)->second)
        shim().pageable_bytes += size;
}

cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, std::size_t offset,
                    std::size_t size, const void* host, cl_uint count, const cl_event* awaited,
                    cl_event* done) {
    note_command(queue, host, size);
    return real.clEnqueueWriteBuffer(queue, buffer, blocks, offset, size, host, count, awaited,
                                     done);
}

cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, std::size_t offset,
                   std::size_t size, void* host, cl_uint count, const cl_event* awaited,
                   cl_event* done) {
    note_command(queue, host, size);
    if (blocks && is_discrete()) {
        const auto lock = lock_shim();
        ++shim().blocking_reads;
    }
    return real.clEnqueueReadBuffer(queue, buffer, blocks, offset, size, host, count, awaited,
                                    done);
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, std::size_t size, void* host,
                     cl_int* status) {
    if (is_discrete() && shim().posing_device.empty() && !(flags & CL_MEM_ALLOC_HOST_PTR) &&
        size > shim().largest_allocation) {
        if (status) *status = CL_INVALID_BUFFER_SIZE;
        return nullptr;
    }
    if (shim().can_pin || !(flags & CL_MEM_ALLOC_HOST_PTR))
        return real.clCreateBuffer(context, flags, size, host, status);
    if (status) *status = CL_OUT_OF_HOST_MEMORY;
    return nullptr;
}

void* map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags access,
                 std::size_t offset, std::size_t size, cl_uint count, const cl_event* awaited,
                 cl_event* done, cl_int* status) {
    auto* host = static_cast<char*>(real.clEnqueueMapBuffer(queue, buffer, blocks, access, offset,
                                                            size, count, awaited, done, status));
    cl_mem_flags flags = 0;
    real.clGetMemObjectInfo(buffer, CL_MEM_FLAGS, sizeof flags, &flags, nullptr);
    const auto lock = lock_shim();
    if (host && (flags & CL_MEM_ALLOC_HOST_PTR)) pinned[host] = host + size;
    return host;
}

cl_int unmap(cl_command_queue queue, cl_mem buffer, void* host, cl_uint count,
             const cl_event* awaited, cl_event* done) {
    {
        const auto lock = lock_shim();
        pinned.erase(static_cast<char*>(host));
    }
    return real.clEnqueueUnmapMemObject(queue, buffer, host, count, awaited, done);
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
              const std::size_t* offset, const std::size_t* global, const std::size_t* group,
              cl_uint count, const cl_event* awaited, cl_event* done) {
    std::size_t items = 1;
    for (cl_uint at = 0; is_discrete() && at < dimensions; ++at) {
        if (global[at] == 0) return CL_INVALID_GLOBAL_WORK_SIZE;
        if (!group) continue;
        items *= group[at];
        if (items > std::max(shim().kernel_group, shim().working_group) ||
            global[at] % group[at] != 0)
            return CL_INVALID_WORK_GROUP_SIZE;
    }
    std::array<char, 256> name{};
    real.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size(), name.data(), nullptr);
    if (shim().is_too_demanding && shim().is_too_demanding(name.data(), items))
        return CL_OUT_OF_RESOURCES;
    const auto is_named = [&](const std::string& part) {
        return !part.empty() && std::strstr(name.data(), part.c_str());
    };
    if (is_named(shim().lost_entry))
        return real.clEnqueueMarkerWithWaitList(queue, count, awaited, done);
    if (is_named(shim().crashing_entry)) {
        std::fputs("cannot go on in /home/some one/kernel.cl: out of luck\n", stderr);
        std::abort();
    }
    while (is_named(shim().hanging_entry)) std::this_thread::sleep_for(std::chrono::seconds(1));
    cl_ulong local_bytes = 0;
    if (is_discrete())
        real.clGetKernelWorkGroupInfo(kernel, nullptr, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes,
                                      &local_bytes, nullptr);
    if (shim().odd.is_embedded && local_bytes > shim().fast_memory) return CL_OUT_OF_RESOURCES;
    note_command(queue);
    const cl_int status = real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global,
                                                      group, count, awaited, done);
    const auto lock = lock_shim();
    if (status == CL_SUCCESS && done && shim().seconds_of)
        nanoseconds[*done] = static_cast<cl_ulong>(shim().seconds_of(name.data(), items) * 1e9);
    return status;
}

cl_int profiling_info(cl_event event, cl_profiling_info name, std::size_t size, void* value,
                      std::size_t* needed) {
    cl_command_queue queue = nullptr;
    real.clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue),
                        static_cast<void*>(&queue), nullptr);
    if (is_discrete() && !profiles(queue)) return CL_PROFILING_INFO_NOT_AVAILABLE;
    const cl_int status = real.clGetEventProfilingInfo(event, name, size, value, needed);
    const auto lock = lock_shim();
    if (status == CL_SUCCESS && shim().seconds_of)
        overwrite<cl_ulong>(value, name == CL_PROFILING_COMMAND_END ? nanoseconds[event] : 0);
    return status;
}

cl_int wait_for_events(cl_uint count, const cl_event* events) {
    const cl_int status = real.clWaitForEvents(count, events);
    return shim().commands_fail ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : status;
}

cl_int event_info(cl_event event, cl_event_info name, std::size_t size, void* value,
                  std::size_t* needed) {
    const cl_int status = real.clGetEventInfo(event, name, size, value, needed);
    if (shim().commands_fail && value && name == CL_EVENT_COMMAND_EXECUTION_STATUS)
        overwrite<cl_int>(value, CL_OUT_OF_RESOURCES);
    return status;
}

} // namespace

cl_icd_dispatch disguised(const cl_icd_dispatch& target) {
    cl_icd_dispatch changed = real = target;
    changed.clGetPlatformInfo = platform_info;
    changed.clGetDeviceInfo = device_info;
    changed.clGetKernelWorkGroupInfo = work_group_info;
    changed.clCreateContext = create_context;
    changed.clBuildProgram = build_program;
    changed.clCreateKernel = create_kernel;
    changed.clSetKernelArg = set_argument;
    changed.clEnqueueNDRangeKernel = launch;
    changed.clEnqueueWriteBuffer = write_buffer;
    changed.clEnqueueReadBuffer = read_buffer;
    changed.clCreateBuffer = create_buffer;
    changed.clEnqueueMapBuffer = map_buffer;
    changed.clEnqueueUnmapMemObject = unmap;
    changed.clGetEventProfilingInfo = profiling_info;
    changed.clWaitForEvents = wait_for_events;
    changed.clGetEventInfo = event_info;
    return changed;
}

} // namespace cleat::test
