// Makes threads take turns at OpenCL, once a driver is in use that cannot serve two at a time. It
// goes before OpenCL's C++ wrappers, so that their calls take turns too.
#pragma once

#include <CL/cl.h>

#include <atomic>
#include <mutex>

namespace cleat::detail {

/// Lives through one call.
class driver_turn {
public:
    /// For the rest of the process.
    static void require() { is_required_ = true; }

    driver_turn() {
        if (!is_required_.load(std::memory_order_relaxed)) return;
        // Never destroyed, since static destructors may call the driver.
        static auto& only = *new std::recursive_mutex;
        lock_ = std::unique_lock(only);
    }

    auto* at(auto* function) const { return function; }

private:
    static inline std::atomic<bool> is_required_ = false;
    std::unique_lock<std::recursive_mutex> lock_;
};

} // namespace cleat::detail

// The functions that cleat uses, but for those that only read. A turn lasts for the whole
// expression that names one.
// NOLINTBEGIN(readability-identifier-naming)
#define CLEAT_IN_TURN(name) cleat::detail::driver_turn().at(name)
#define clBuildProgram CLEAT_IN_TURN(clBuildProgram)
#define clCreateBuffer CLEAT_IN_TURN(clCreateBuffer)
#define clCreateCommandQueue CLEAT_IN_TURN(clCreateCommandQueue)
#define clCreateContext CLEAT_IN_TURN(clCreateContext)
#define clCreateKernel CLEAT_IN_TURN(clCreateKernel)
#define clCreateProgramWithBinary CLEAT_IN_TURN(clCreateProgramWithBinary)
#define clCreateProgramWithSource CLEAT_IN_TURN(clCreateProgramWithSource)
#define clCreateSubBuffer CLEAT_IN_TURN(clCreateSubBuffer)
#define clEnqueueBarrierWithWaitList CLEAT_IN_TURN(clEnqueueBarrierWithWaitList)
#define clEnqueueCopyBuffer CLEAT_IN_TURN(clEnqueueCopyBuffer)
#define clEnqueueFillBuffer CLEAT_IN_TURN(clEnqueueFillBuffer)
#define clEnqueueMapBuffer CLEAT_IN_TURN(clEnqueueMapBuffer)
#define clEnqueueMarkerWithWaitList CLEAT_IN_TURN(clEnqueueMarkerWithWaitList)
#define clEnqueueNDRangeKernel CLEAT_IN_TURN(clEnqueueNDRangeKernel)
#define clEnqueueReadBuffer CLEAT_IN_TURN(clEnqueueReadBuffer)
#define clEnqueueReadBufferRect CLEAT_IN_TURN(clEnqueueReadBufferRect)
#define clEnqueueUnmapMemObject CLEAT_IN_TURN(clEnqueueUnmapMemObject)
#define clEnqueueWriteBuffer CLEAT_IN_TURN(clEnqueueWriteBuffer)
#define clEnqueueWriteBufferRect CLEAT_IN_TURN(clEnqueueWriteBufferRect)
#define clFinish CLEAT_IN_TURN(clFinish)
#define clFlush CLEAT_IN_TURN(clFlush)
#define clReleaseCommandQueue CLEAT_IN_TURN(clReleaseCommandQueue)
#define clReleaseContext CLEAT_IN_TURN(clReleaseContext)
#define clReleaseEvent CLEAT_IN_TURN(clReleaseEvent)
#define clReleaseKernel CLEAT_IN_TURN(clReleaseKernel)
#define clReleaseMemObject CLEAT_IN_TURN(clReleaseMemObject)
#define clReleaseProgram CLEAT_IN_TURN(clReleaseProgram)
#define clRetainCommandQueue CLEAT_IN_TURN(clRetainCommandQueue)
#define clRetainContext CLEAT_IN_TURN(clRetainContext)
#define clRetainEvent CLEAT_IN_TURN(clRetainEvent)
#define clRetainMemObject CLEAT_IN_TURN(clRetainMemObject)
#define clRetainProgram CLEAT_IN_TURN(clRetainProgram)
#define clSetEventCallback CLEAT_IN_TURN(clSetEventCallback)
#define clSetKernelArg CLEAT_IN_TURN(clSetKernelArg)
#define clWaitForEvents CLEAT_IN_TURN(clWaitForEvents)
// NOLINTEND(readability-identifier-naming)
