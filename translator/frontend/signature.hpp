// A kernel's declaration, as metadata and as a function of plain pointers and integers.
#pragma once

#include "frontend/captures.hpp"

namespace cleat::frontend {

/// Appends to `problems`, and gives nothing, if the declaration is not a valid kernel. `number` is
/// its position in the module. `call` is for a kernel that runs lambdas.
std::optional<ir::kernel> read_kernel(const clang::FunctionDecl& decl, std::size_t number,
                                      lower::program_lowerer& lowerer, shared_types& types,
                                      std::vector<ir::problem>& problems,
                                      lambda_call* call = nullptr);

} // namespace cleat::frontend
