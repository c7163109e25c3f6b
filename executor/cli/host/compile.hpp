// Builds a user's file and the harness into one executable.
#pragma once

#include "cli/host/host_program.hpp"

namespace cleat::cli {

/// Where <cleat/kernel.hpp> is: ../include from this executable, built or installed.
std::filesystem::path kernel_headers();

/// Writes `executable`, and the generated sources beside it. Throws build_error.
void compile_harness(const metadata::module& description, const host_options& options,
                     const std::filesystem::path& executable);

} // namespace cleat::cli
