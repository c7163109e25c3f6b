// Turns a harness's report of a failure into the error that a device would give.
#pragma once

#include "cli/host/host_program.hpp"
#include "cli/host/protocol.hpp"

namespace cleat::cli {

struct failed_launch {
    const metadata::kernel& kernel;
    int rank;
    /// For a bad index, the parameter indexed, if it was one.
    const metadata::parameter* array;
    const std::filesystem::path& executable;
    const host_options& options;
};

/// The place is the innermost one in the user's own code, or else the kernel's first line.
kernel_error explain_failure(const protocol::reply& reply, const failed_launch& launch);

} // namespace cleat::cli
