// A lambda's captures as a kernel's parameters. Each thing that they hold is offered as one, and
// structs/captures.cpp keeps those that the kernel uses.
#pragma once

#include "frontend/item_builder.hpp"

namespace cleat::frontend {

/// A capture of a lambda, or a field of a class that holds one. A null `named` is `this`.
struct named_step {
    const clang::CXXRecordDecl* owner = nullptr;
    const clang::ValueDecl* named = nullptr;
};

/// How the host finds one parameter. Compilers lay closures out differently, so it goes by names
/// until no closure is left, and by offsets from there.
struct capture_route {
    /// Which of the kernel's function objects it starts from.
    std::size_t function = 0;
    std::vector<named_step> names;
    /// Of the last thing that is named, and of its elements if it is a view, a span or a vector.
    std::int64_t size = 0;
    std::int64_t element_size = 0;
    /// Between each two of these, a pointer is followed.
    std::vector<std::int64_t> offsets;
    /// The classes that must let the names be used.
    std::vector<const clang::CXXRecordDecl*> private_in;
    /// As in cleat::detail::captured_object.
    std::int64_t elements = 0;
};

/// The kernels that one call needs for its lambdas.
struct lambda_call {
    std::string name;
    clang::SourceLocation where;
    /// Of for_each, and not of an algorithm.
    bool is_loop = false;
    /// By parameter. All the call's kernels agree on them.
    std::map<std::string, capture_route> routes;
};

/// The class that a cleat::detail::function_reference refers to. Null for any other type.
const clang::CXXRecordDecl* referred_function(clang::QualType of);

/// Describes what such a parameter holds in `built.kernel` and `call`, and gives what the item
/// passes for it.
ir::expr read_captures(item_builder& built, const clang::FunctionDecl& kernel,
                       const clang::ParmVarDecl& parameter, lambda_call& call);

} // namespace cleat::frontend
