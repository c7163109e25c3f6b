// Brings what a launch prints to standard output, whole, and in its place among the host's output.
#pragma once

#include "device/executor_state.hpp"

namespace cleat::detail {

/// Lives from before a kernel that prints is queued until its output is written. Such launches take
/// turns on an executor.
class printing_launch {
public:
    explicit printing_launch(executor_state& owner);

    /// An empty buffer for the records. Hand-written kernels, and those of older modules, use the
    /// driver's printf instead and never ask for it.
    cl_mem buffer();

    /// Waits for the launch, and writes. Throws device_error if not all of the output could be.
    void finish(std::span<const std::string> texts);

private:
    executor_state& owner_;
    std::scoped_lock<std::mutex> turn_;
    bool has_records_ = false;
};

} // namespace cleat::detail
