// Runs other programs, without a shell.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace cleat::detail {

struct process_result {
    /// Meaningful only where `signal` is 0.
    int exit_status = 0;
    int signal = 0;
    std::string output;
    std::string errors;

    bool succeeded() const { return signal == 0 && exit_status == 0; }
};

enum class process_streams {
    capture, ///< no standard input; output and errors are returned
    inherit,
};

/// Runs `command`, whose first word is looked up on PATH unless it holds a slash, and waits for it.
/// Throws cleat::error if it cannot be started.
process_result run_process(const std::vector<std::string>& command,
                           process_streams streams = process_streams::capture);

std::optional<std::filesystem::path> find_on_path(const std::string& name);

/// The folder of the executable or shared library that this code is in.
std::filesystem::path own_directory();

/// Empty where the variable is not set.
std::string environment(const char* name);

} // namespace cleat::detail
