#pragma once

#include "frontend/options.hpp"

#include <llvm/Support/VirtualFileSystem.h>

namespace cleat::frontend {

/// The flags in the build folder's database that change what the source means. Whatever decides
/// them is read through `files`.
std::vector<std::string>
flags_from_database(const options& given,
                    const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>& files);

/// The command line of a Clang that parses the source as the user's own compiler does.
std::vector<std::string> clang_command(const options& given,
                                       const std::vector<std::string>& build_flags,
                                       const std::string& include_folder);

} // namespace cleat::frontend
