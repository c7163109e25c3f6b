// cleat-translate --offload: runs a compiler's command on sources whose lambdas have become
// kernels.
#pragma once

#include "command/options.hpp"

#include <filesystem>

namespace cleat::frontend {

/// Gives the compiler's exit status, or 1 if a source was refused. `translator` is this program.
int compile_offloaded(const options& given, const std::filesystem::path& translator);

} // namespace cleat::frontend
