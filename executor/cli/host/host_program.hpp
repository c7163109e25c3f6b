// `--device host`: the user's own file, built by the host's compiler and run in a child process.
#pragma once

#include "metadata/module.hpp"
#include "os/files.hpp"

#include <cleat/detail/argument.hpp>

#include <span>

namespace cleat::cli {

struct host_options {
    std::filesystem::path source;
    /// -I, -D, -std= and the like.
    std::vector<std::string> compiler_arguments;
    bool checked = false;
    /// Builds without optimising, keeps each launch, and prints the gdb command that repeats it.
    bool debug = false;
    bool sanitize = false;
    bool fast_math = false;
};

class host_program {
public:
    /// Compiles with $CXX, or else c++. Throws build_error. The module must outlive this.
    host_program(const metadata::module& description, host_options options);

    /// Checks the call as a device would, runs it, and fills the arrays that it writes. Throws
    /// argument_error or kernel_error, and then leaves them as they were.
    void run(const metadata::kernel& kernel, const launch& overrides,
             std::span<const detail::argument> arguments) const;

private:
    void keep_for_debugger(const metadata::kernel& kernel) const;

    const metadata::module* module_;
    host_options options_;
    os::temporary_directory folder_;
};

} // namespace cleat::cli
