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

struct compile_command {
    /// The first words name the compiler, and perhaps a launcher such as ccache before it.
    std::ptrdiff_t compiler_words = 0;
    /// The positions of the C++ files.
    std::vector<std::size_t> sources;
    /// These two are empty unless the command gives them.
    std::filesystem::path output;
    std::filesystem::path depfile;
    bool writes_depfile = false;
    bool wants_color = false;
    /// Those that choose the processor's instructions, as far as Clang knows them.
    std::vector<std::string> processor_flags;
    /// Those that make the compiler define macros which Clang would not.
    std::vector<std::string> macro_flags;
};

/// A command that only preprocesses has no sources.
compile_command take_apart(std::span<const std::string> words);

/// The same flags as Clang must be given them. Throws if they leave a setting of GCC's in force
/// that Clang lacks.
std::vector<std::string> spelled_for_clang(std::span<const std::string> flags);

} // namespace cleat::frontend
