// The one place that includes OpenCL. Its C++ wrappers own the handles; every status is checked
// here.
#pragma once

#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_TARGET_OPENCL_VERSION 120
// clang-format off
#include "drivers/turns.hpp"
#include <CL/opencl.hpp>
// clang-format on

#include "profile/profile.hpp"

#include <cleat/error.hpp>

namespace cleat::detail {

/// Throws device_error, naming the OpenCL function and its status.
[[noreturn]] void throw_device_error(const char* operation, cl_int status);

inline void check(cl_int status, const char* operation) {
    if (status != CL_SUCCESS) throw_device_error(operation, status);
}

/// Gives what call(&status) returns, if it succeeds.
auto checked(const char* operation, const auto& call) {
    cl_int status = CL_SUCCESS;
    auto value = call(&status);
    check(status, operation);
    return value;
}

/// One of the clGet...Info calls: query<CL_DEVICE_NAME>(device, "clGetDeviceInfo").
template <cl_uint Name>
auto query(const auto& object, const char* operation) {
    return checked(operation,
                   [&](cl_int* status) { return object.template getInfo<Name>(status); });
}

/// One of the clCreate... calls: create<cl::Kernel>("clCreateKernel", program, name).
template <class Object>
Object create(const char* operation, const auto&... arguments) {
    return checked(operation, [&](cl_int* status) { return Object(arguments..., status); });
}

/// For destructors, which have nobody to tell. False if `action` threw.
template <class Action>
bool ignoring_failure(Action action) noexcept {
    try {
        action();
        return true;
    } catch (const std::exception&) {
        return false;
    }
}

/// From the start of a finished command to its end, by the device's clock.
double seconds_of(const cl::Event& command);

/// Empty for a null command. A launch of two passes lasts from the start of its first.
profile::command_probe probe_for(const cl::Event& command, const cl::Event& first_pass = {});

} // namespace cleat::detail
