// The calls of cleat::for_each and of the algorithms that run lambdas on a device.
#pragma once

#include "frontend/captures.hpp"

namespace clang {
class Sema;
}

namespace cleat::offload {

/// An instance of cleat::detail::offloaded.
struct call : frontend::lambda_call {
    /// Such as an instance of cleat::transform_kernels.
    const clang::ClassTemplateSpecializationDecl* family = nullptr;
    std::vector<clang::CXXMethodDecl*> kernels;
};

/// Also instantiates their kernels.
std::vector<call> find_calls(clang::Sema& sema);

/// Names the calls, and adds their kernels to the program.
void lower_calls(std::vector<call>& calls, lower::program_lowerer& lowerer, ir::program& program,
                 std::vector<ir::problem>& problems);

} // namespace cleat::offload
