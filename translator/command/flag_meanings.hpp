// Which of a compiler's flags change what a source file means.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace cleat::frontend {

/// Those of `words` that do, each in one spelling, with paths resolved against `folder`. The
/// others may be another compiler's, or switch headers to the host's vector instructions.
std::vector<std::string> meaningful_flags(std::span<const std::string> words,
                                          const std::filesystem::path& folder);

/// The same flags as Clang must be given them. Throws if they leave a setting of GCC's in force
/// that Clang lacks.
std::vector<std::string> spelled_for_clang(std::span<const std::string> flags);

} // namespace cleat::frontend
