// Writing the translator's results, and naming files to Make and Ninja.
#pragma once

#include <filesystem>
#include <string>

namespace cleat::frontend {

/// Replaces the file whole or not at all. "-" is the standard output.
void write_file(const std::filesystem::path& path, const std::string& text);

std::string escaped_for_make(const std::string& path);

/// The folder that holds cleat/kernel.hpp.
std::filesystem::path include_folder_of(const std::filesystem::path& translator);

} // namespace cleat::frontend
