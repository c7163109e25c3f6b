#pragma once

#include "lower/program_lowerer.hpp"

namespace cleat::frontend {

/// Refuses the [[cleat::local]] variables that have initialisers.
void check_local_variables(lower::program_lowerer& lowerer, std::vector<ir::problem>& problems);

/// Finds the kernels of a file, reads their signatures, and lowers all that they reach. A kernel
/// whose signature is refused is left out, with the reasons in `problems`.
void lower_kernels(lower::program_lowerer& lowerer, ir::program& program,
                   std::vector<ir::problem>& problems);

} // namespace cleat::frontend
