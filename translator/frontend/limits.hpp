#pragma once

#include "ast/source_map.hpp"
#include "ir/scratch.hpp"

namespace clang {
class Preprocessor;
} // namespace clang

namespace cleat::frontend {

/// The limits of scratch memory, as the macros stand at the end of the file.
ir::scratch_limits read_limits(clang::Preprocessor& preprocessor, lower::source_map& sources,
                               std::vector<ir::problem>& problems);

} // namespace cleat::frontend
