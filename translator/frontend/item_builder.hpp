// The function that turns a launch's plain pointers and integers into a kernel's arguments.
#pragma once

#include "frontend/shared_types.hpp"
#include "lower/program_lowerer.hpp"

namespace cleat::frontend {

/// `of` as an instance of the class template cleat::name, or null.
const clang::ClassTemplateSpecializationDecl* as_cleat(clang::QualType of, llvm::StringRef name);

int rank_argument(const clang::ClassTemplateSpecializationDecl& instance, unsigned position);

/// A member of one of cleat's own classes.
ir::expr field_named(const ir::expr& object, std::string_view name);

/// Work-items share a launch's arguments on the host, so none may have a way to change them.
void refuse_changeable(clang::QualType written);

struct item_builder {
    lower::program_lowerer& lowerer;
    shared_types& types;
    std::vector<ir::problem>& problems;
    /// The kernel's position in its module.
    std::size_t number = 0;
    ir::kernel kernel;
    ir::function item;
    /// For each of the kernel's parameters, the declarations that lead to it.
    std::vector<std::vector<const clang::ValueDecl*>> paths;

    ir::location locate(const clang::Decl& at) const;
    /// Adds a parameter to the item.
    ir::expr input(std::string name, ir::type of, ir::launch_input source);
    void set(const ir::expr& target, const ir::expr& value);
    /// Sets each element of `axes` from an input of its own.
    void fill_axes(const ir::expr& axes, const std::string& name, ir::launch_input::role what);
    ir::expr new_object(const std::string& name, clang::QualType of) const;
    /// Turns what `read` refuses into a problem at `source`.
    void guarded(const clang::Decl& source, llvm::function_ref<void()> read);
};

} // namespace cleat::frontend
