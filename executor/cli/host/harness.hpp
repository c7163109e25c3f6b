// `--device host`: the user's own file, built with a harness by the host's compiler, and run in a
// child process.
#pragma once

#include "cli/host/protocol.hpp"
#include "cli/user/options.hpp"
#include "os/files.hpp"
#include "plan/signature.hpp"

namespace cleat::cli {

struct harness {
    const metadata::module& description;
    const options& given;
    os::temporary_directory folder = {};
    std::filesystem::path executable = folder.path() / "kernels";
};

/// With $CXX, or else c++, and the flags that -p found. Throws build_error.
void compile(const harness& program, std::vector<std::string> build_flags);

/// Checks the call as a device would, runs it, and fills the arrays that it writes. These are
/// contiguous, and overlap only by starting at one address. Throws argument_error or kernel_error,
/// and then leaves them as they were.
void run(const harness& program, const metadata::kernel& kernel, const launch& overrides,
         std::span<const detail::argument> arguments);

/// Where <cleat/kernel.hpp> is: ../include from this executable, built or installed.
std::filesystem::path kernel_headers();

/// A call's arguments, as a request holds them. Arrays that start at one address share a block.
struct memory_image {
    /// The caller's memory where `borrowed` is set, otherwise `owned`.
    struct block : protocol::block {
        char* borrowed = nullptr;
        std::string owned;
    };

    std::vector<block> blocks;
    std::vector<protocol::link> links;
};

memory_image image_of(const detail::signature& signature, const detail::bound_call& call);

/// The place is the innermost one in the user's own code, or else the kernel's first line.
kernel_error explain_failure(const harness& program, const metadata::kernel& kernel, int rank,
                             const protocol::reply& reply);

} // namespace cleat::cli
