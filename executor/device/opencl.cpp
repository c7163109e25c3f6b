#include "device/opencl.hpp"

namespace cleat::detail {
namespace {

std::string status_name(cl_int status) {
#define CLEAT_STATUS(name)                                                                         \
    case name: return #name;
    switch (status) {
        CLEAT_STATUS(CL_DEVICE_NOT_AVAILABLE)
        CLEAT_STATUS(CL_COMPILER_NOT_AVAILABLE)
        CLEAT_STATUS(CL_MEM_OBJECT_ALLOCATION_FAILURE)
        CLEAT_STATUS(CL_OUT_OF_RESOURCES)
        CLEAT_STATUS(CL_OUT_OF_HOST_MEMORY)
        CLEAT_STATUS(CL_PROFILING_INFO_NOT_AVAILABLE)
        CLEAT_STATUS(CL_BUILD_PROGRAM_FAILURE)
        CLEAT_STATUS(CL_MAP_FAILURE)
        CLEAT_STATUS(CL_MISALIGNED_SUB_BUFFER_OFFSET)
        CLEAT_STATUS(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
        CLEAT_STATUS(CL_KERNEL_ARG_INFO_NOT_AVAILABLE)
        CLEAT_STATUS(CL_INVALID_VALUE)
        CLEAT_STATUS(CL_INVALID_DEVICE)
        CLEAT_STATUS(CL_INVALID_CONTEXT)
        CLEAT_STATUS(CL_INVALID_COMMAND_QUEUE)
        CLEAT_STATUS(CL_INVALID_MEM_OBJECT)
        CLEAT_STATUS(CL_INVALID_BINARY)
        CLEAT_STATUS(CL_INVALID_BUILD_OPTIONS)
        CLEAT_STATUS(CL_INVALID_PROGRAM_EXECUTABLE)
        CLEAT_STATUS(CL_INVALID_KERNEL_NAME)
        CLEAT_STATUS(CL_INVALID_ARG_INDEX)
        CLEAT_STATUS(CL_INVALID_ARG_VALUE)
        CLEAT_STATUS(CL_INVALID_ARG_SIZE)
        CLEAT_STATUS(CL_INVALID_KERNEL_ARGS)
        CLEAT_STATUS(CL_INVALID_WORK_GROUP_SIZE)
        CLEAT_STATUS(CL_INVALID_WORK_ITEM_SIZE)
        CLEAT_STATUS(CL_INVALID_GLOBAL_OFFSET)
        CLEAT_STATUS(CL_INVALID_OPERATION)
        CLEAT_STATUS(CL_INVALID_BUFFER_SIZE)
        CLEAT_STATUS(CL_INVALID_GLOBAL_WORK_SIZE)
    default: return "an error";
    }
#undef CLEAT_STATUS
}

} // namespace

void throw_device_error(const char* operation, cl_int status) {
    throw device_error(std::string(operation) + " failed with " + status_name(status) + " (" +
                       std::to_string(status) + ")");
}

double seconds_of(const cl::Event& command) {
    cl_ulong start = 0;
    cl_ulong end = 0;
    check(command.getProfilingInfo(CL_PROFILING_COMMAND_START, &start), "clGetEventProfilingInfo");
    check(command.getProfilingInfo(CL_PROFILING_COMMAND_END, &end), "clGetEventProfilingInfo");
    return end > start ? static_cast<double>(end - start) * 1e-9 : 0;
}

profile::command_probe probe_for(const cl::Event& command, const cl::Event& first_pass) {
    if (!command()) return {};
    return [command, first = first_pass() ? first_pass
                                          : command]() -> std::optional<profile::command_times> {
        cl_int status = CL_COMPLETE;
        command.getInfo(CL_EVENT_COMMAND_EXECUTION_STATUS, &status);
        if (status > CL_COMPLETE) return std::nullopt;
        // A failed command has no times, and neither has one in an adopted queue without profiling.
        const auto time = [](const cl::Event& of, cl_profiling_info which) {
            cl_ulong value = 0;
            const bool is_known = of.getProfilingInfo(which, &value) == CL_SUCCESS;
            return is_known ? static_cast<profile::nanoseconds>(value) : 0;
        };
        return profile::command_times{time(first, CL_PROFILING_COMMAND_QUEUED),
                                      time(first, CL_PROFILING_COMMAND_START),
                                      time(command, CL_PROFILING_COMMAND_END)};
    };
}

} // namespace cleat::detail
