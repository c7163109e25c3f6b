#pragma once

namespace clang {
class Sema;
} // namespace clang

namespace cleat::frontend {

/// C++ instantiates a class template only where its contents are needed, which an array's element
/// type is not if the kernel never touches the array. The metadata describes it all the same.
void complete_parameter_types(clang::Sema& sema);

} // namespace cleat::frontend
