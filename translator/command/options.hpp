// cleat-translate's command line.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace cleat::frontend {

struct options {
    std::string source;
    std::string output_folder = ".";
    std::string build_folder;
    std::string flags_to_write;
    std::string flags_to_read;
    std::string depfile;
    std::string inputs_file;
    std::vector<std::string> clang_flags;
    /// What follows --offload.
    std::vector<std::string> compiler_command;
    bool offloads_only_marked = false;
    bool color = false;
    bool uses_cache = true;
    bool dump_ir = false;
    bool wants_help = false;
    bool wants_version = false;
};

struct usage_error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

extern const char* const usage;

options parse_options(std::span<const char* const> arguments);

} // namespace cleat::frontend
