// Telling the files that cleat wrote from the user's, which no output may replace.
#pragma once

#include <filesystem>

namespace cleat::metadata {

/// The .cl and .json files of a module, the header that embeds it, the lists of what the
/// translator read, and a profile's trace.
enum class generated_file { opencl, description, header, depfile, inputs, trace };

/// Throws std::runtime_error if `path` holds anything but an earlier file of that kind.
void check_replaceable(const std::filesystem::path& path, generated_file kind);

/// Whether the name is that of C, C++ or OpenCL source.
bool is_source_name(const std::filesystem::path& path);

} // namespace cleat::metadata
