// Questions about the whole translation unit.
#pragma once

#include "lower/clang.hpp"

namespace cleat::lower {

/// Visits every declaration that is not a template's pattern, instantiations included, in source
/// order. Skips, with all that they hold, the declarations that `enter` rejects.
void visit_declarations(const clang::DeclContext& context,
                        llvm::function_ref<bool(const clang::Decl&)> enter);

/// The variables with static storage that any code, the host's included, may write: it does more
/// with them than read them or bind them to something const.
llvm::DenseSet<const clang::VarDecl*> find_written_globals(const clang::ASTContext& ast);

} // namespace cleat::lower
