#include "shim_disguises.hpp"

#include "shim.hpp"

#include <algorithm>
#include <cstring>
#include <map>

namespace cleat::test {
namespace {

cl_icd_dispatch real;
/// By kernel and position.
std::map<cl_kernel, std::map<cl_uint, std::size_t>> argument_sizes;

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
    if (shim().pose == disguise::old_rusticl && name == CL_PLATFORM_NAME)
        return answer("rusticl", value, needed);
    return real.clGetPlatformInfo(platform, name, size, value, needed);
}

void pose_as_discrete(cl_device_info name, void* value) {
    switch (name) {
    case CL_DEVICE_MAX_WORK_GROUP_SIZE: return overwrite<std::size_t>(value, shim().device_group);
    case CL_DEVICE_MAX_CONSTANT_ARGS: return overwrite<cl_uint>(value, shim().constant_arguments);
    case CL_DEVICE_LOCAL_MEM_SIZE:
    case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE: return overwrite<cl_ulong>(value, small_memory);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return overwrite<cl_ulong>(value, small_allocation);
    case CL_DEVICE_MAX_PARAMETER_SIZE: return overwrite<std::size_t>(value, small_argument_list);
    case CL_DEVICE_SINGLE_FP_CONFIG: return overwrite<cl_device_fp_config>(value, CL_FP_INF_NAN);
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT: return overwrite<cl_uint>(value, 1);
    case CL_DEVICE_EXTENSIONS: return spoil(value, "cl_khr_fp64");
    }
}

cl_int device_info(cl_device_id device, cl_device_info name, std::size_t size, void* value,
                   std::size_t* needed) {
    const disguise pose = shim().pose;
    if (pose == disguise::old_rusticl && name == CL_DRIVER_VERSION)
        return answer("22.3.6", value, needed);
    const cl_int status = real.clGetDeviceInfo(device, name, size, value, needed);
    if (status != CL_SUCCESS || !value || pose == disguise::none) return status;
    if (pose == disguise::newer_driver) {
        if (name == CL_DRIVER_VERSION) spoil(value, "");
        return status;
    }
    if (name == CL_DEVICE_TYPE) overwrite<cl_device_type>(value, CL_DEVICE_TYPE_GPU);
    if (name == CL_DEVICE_HOST_UNIFIED_MEMORY)
        overwrite<cl_bool>(value, pose == disguise::integrated_gpu);
    if (is_discrete()) pose_as_discrete(name, value);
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
    if (is_discrete() && (!options || !std::strstr(options, "-cl-std=CL1.2") ||
                          std::strstr(options, "correctly-rounded")))
        return CL_INVALID_BUILD_OPTIONS;
    return real.clBuildProgram(program, count, devices, options, notify, data);
}

cl_kernel create_kernel(cl_program program, const char* name, cl_int* status) {
    cl_kernel kernel = real.clCreateKernel(program, name, status);
    if (is_discrete()) argument_sizes.erase(kernel);
    return kernel;
}

cl_int set_argument(cl_kernel kernel, cl_uint position, std::size_t size, const void* value) {
    if (is_discrete()) {
        auto& sizes = argument_sizes[kernel];
        sizes[position] = value ? size : sizeof(cl_mem);
        std::size_t total = 0;
        for (const auto& [place, bytes] : sizes) total += bytes;
        if (total > small_argument_list) return CL_OUT_OF_RESOURCES;
    }
    return real.clSetKernelArg(kernel, position, size, value);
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
    return real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, group, count,
                                       awaited, done);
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
    changed.clWaitForEvents = wait_for_events;
    changed.clGetEventInfo = event_info;
    return changed;
}

} // namespace cleat::test
