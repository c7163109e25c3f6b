// -p BUILD_DIR for the host's compiler.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace cleat::cli {

/// The include paths, definitions and language standard that compile_commands.json gives for
/// `source`, or for the file nearest to it. Paths come back absolute. Throws build_error.
std::vector<std::string> flags_from_database(const std::filesystem::path& build_directory,
                                             const std::filesystem::path& source);

} // namespace cleat::cli
