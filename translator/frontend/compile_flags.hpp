#pragma once

#include "frontend/options.hpp"

namespace cleat::frontend {

/// The command line of a Clang that parses the source as the user's own compiler does.
std::vector<std::string> clang_command(const options& given, const std::string& include_folder);

} // namespace cleat::frontend
